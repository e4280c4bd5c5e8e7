import { useEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import { costText, rewardText } from "../../inspection/fate.ts";
import { bestOf, type Trace } from "../../reading/trace.ts";
import { useSize } from "../../ui/size.ts";
import { canvasFont, colour, isDark } from "../../ui/theme.ts";
import { visit } from "../route.ts";
import { routeTo, useViewer } from "../viewer.ts";

function dataOf({ steps }: Trace): uPlot.AlignedData {
  return [
    steps.map(({ number }) => number),
    steps.map(({ nodes }) => bestOf(nodes)?.cost ?? null),
    steps.map(({ best }) => best?.cost ?? null),
    steps.map(({ best }) => best?.reward ?? null),
  ];
}

function optionsOf(): Omit<uPlot.Options, "width" | "height"> {
  const grid = { stroke: colour("rule"), width: 1 };
  const axis = (ink: string) => ({
    stroke: colour(ink),
    font: canvasFont(11),
    ticks: { show: false },
    grid,
    gap: 3,
  });
  const line = (ink: string) => ({ stroke: colour(ink), width: 2, points: { show: false } });
  const dots = { show: true, size: 4, width: 0, fill: colour("dot") };
  return {
    legend: { show: false },
    padding: [10, 0, 0, 0],
    cursor: { y: false, drag: { x: false, y: false } },
    scales: { x: { time: false } },
    series: [
      {},
      { scale: "cost", stroke: colour("dot"), paths: () => null, points: dots },
      { scale: "cost", ...line("path") },
      { scale: "reward", ...line("good") },
    ],
    axes: [
      { ...axis("quiet"), size: 22, incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 1e5] },
      { ...axis("path"), scale: "cost", size: 50 },
      { ...axis("good"), scale: "reward", size: 36, side: 1, grid: { show: false } },
    ],
  };
}

/** The cost and reward of the best node by step, and as dots the cost of each step's own best. */
export function Plot() {
  const { trace, selected } = useViewer();
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const [plot, setPlot] = useState<uPlot>();
  const [pointed, setPointed] = useState<number | null>();

  useEffect(() => {
    if (size.width === 0) return;
    const hooks = { setCursor: [({ cursor }: uPlot) => setPointed(cursor.idx)], ready: [setPlot] };
    const made = new uPlot({ ...optionsOf(), ...size, hooks }, dataOf(trace), box.current!);
    made.over.addEventListener("click", () => {
      const step = trace.steps[made.cursor.idx ?? -1];
      const node = step && (bestOf(step.nodes) ?? step.selected[0]);
      if (node) visit(routeTo(node));
    });
    return () => made.destroy();
  }, [size, isDark.value]);

  const marked = selected.value.step;
  useEffect(() => {
    plot?.setSelect(
      { left: plot.valToPos(marked, "x"), width: 1, top: 0, height: plot.over.clientHeight },
      false,
    );
  }, [plot, marked]);

  const { number, best } = trace.steps[pointed ?? marked] ?? trace.steps.at(-1)!;
  return (
    <figure class="plot">
      <figcaption>
        <span title="The best node so far">Step {number}</span>
        <span class="key path">cost {best && costText(best.cost)}</span>
        <span class="key reward">reward {best && rewardText(best.reward)}</span>
      </figcaption>
      <div class="drawing" ref={box} />
    </figure>
  );
}
