import { dot, frame, gridY, lineY, plot, ruleX, ruleY, text } from "@observablehq/plot";
import { parseHTML } from "linkedom";

/** The log odds of consistent against inconsistent test words, by the number of words heard. */
export interface Curve {
  readonly name: string;
  readonly syllables: boolean;
  readonly points: readonly { readonly words: number; readonly mean: number; readonly deviation: number }[];
}

const SVG = "http://www.w3.org/2000/svg";
const COLUMNS = 3;
const PANEL = { width: 280, height: 210 };
/** Okabe and Ito's green and vermilion, which most colour-blind readers can tell apart. */
const COLOURS = { syllables: "#009e73", segments: "#d55e00" };

/** A panel for each name, with a bar of one standard deviation about each point. */
export function curvesSvg(curves: readonly Curve[]): string {
  const names = [...new Set(curves.map(({ name }) => name))];
  const panelOf = (name: string) => ({
    name,
    column: names.indexOf(name) % COLUMNS,
    row: Math.floor(names.indexOf(name) / COLUMNS),
  });
  const points = curves.flatMap(({ name, syllables, points }) =>
    points.map(({ words, mean, deviation }) => ({
      ...panelOf(name),
      unit: syllables ? "syllables" : "segments",
      words,
      mean,
      low: mean - deviation,
      high: mean + deviation,
    })),
  );
  const facets = { fx: "column", fy: "row" };
  const units = [...new Set(points.map(({ unit }) => unit))];
  const most = Math.max(...points.map(({ words }) => words));
  const { document } = parseHTML("<html></html>");
  const figure = plot({
    document,
    width: 70 + PANEL.width * Math.min(names.length, COLUMNS),
    height: 70 + PANEL.height * Math.ceil(names.length / COLUMNS),
    marginTop: 30,
    marginBottom: 40,
    style: { background: "white", color: "black", fontSize: "12px" },
    x: {
      label: "Words heard",
      labelAnchor: "center",
      ticks: Math.min(most, 8),
      interval: 1,
      type: "linear",
      inset: 10,
    },
    y: { label: "Log odds, consistent against inconsistent", insetTop: 22, insetBottom: 8, nice: true },
    fx: { axis: null, padding: 0.05 },
    fy: { axis: null, padding: 0.12 },
    color: { domain: Object.keys(COLOURS), range: Object.values(COLOURS) },
    marks: [
      gridY(),
      frame({ strokeOpacity: 0.3 }),
      ruleY([0], { strokeOpacity: 0.5 }),
      ruleX(points, { ...facets, x: "words", y1: "low", y2: "high", stroke: "unit" }),
      lineY(points, { ...facets, x: "words", y: "mean", stroke: "unit" }),
      dot(points, { ...facets, x: "words", y: "mean", fill: "unit", r: 2.5 }),
      text(names.map(panelOf), {
        ...facets,
        text: "name",
        frameAnchor: "top-left",
        dx: 6,
        dy: 6,
        fontWeight: "bold",
      }),
      // Plot's own legend is HTML, which an SVG file cannot hold.
      ...units.map((unit, at) =>
        text([panelOf(names[0]!)], {
          ...facets,
          text: () => `● copying ${unit}`,
          fill: () => unit,
          frameAnchor: "top-left",
          dx: 6,
          dy: 24 + 15 * at,
        }),
      ),
    ],
  });
  const title = document.createElementNS(SVG, "title");
  title.textContent = "Learning curves";
  figure.prepend(title);
  figure.setAttribute("xmlns", SVG);
  return `${figure.outerHTML}\n`;
}
