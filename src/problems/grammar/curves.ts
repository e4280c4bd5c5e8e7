import { groupBy } from "../../grouping.ts";
import { escaped } from "../../markup.ts";

/** The log odds of consistent against inconsistent test words, by the number of words heard. */
export interface Curve {
  readonly name: string;
  readonly syllables: boolean;
  readonly points: readonly { readonly words: number; readonly mean: number; readonly deviation: number }[];
}

const COLUMNS = 3;
const PANEL = { width: 280, height: 210 };
/** Okabe and Ito's green and vermilion, which most colour-blind readers can tell apart. */
const COLOURS = { syllables: "#009e73", segments: "#d55e00" };

const MARGIN = { left: 60, top: 20, bottom: 46, gap: 26 };

const label = (x: number, y: number, text: string | number, more = "") =>
  `<text x="${x}" y="${y}" ${more}>${escaped(String(text))}</text>`;

/** About five round numbers that span a range. */
function ticksFor(low: number, high: number): number[] {
  const rough = (high - low || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough)!;
  const [first, last] = [Math.floor(low / step), Math.max(Math.ceil(high / step), 1)];
  return Array.from({ length: last - first + 1 }, (_, at) => Number(((first + at) * step).toPrecision(6)));
}

/** A panel for each name, with a bar of one standard deviation about each point. */
export function curvesSvg(curves: readonly Curve[]): string {
  const panels = [...groupBy(curves, ({ name }) => name)];
  const all = curves.flatMap(({ points }) => points);
  const most = Math.max(...all.map(({ words }) => words));
  const ticks = ticksFor(
    Math.min(0, ...all.map(({ mean, deviation }) => mean - deviation)),
    Math.max(0, ...all.map(({ mean, deviation }) => mean + deviation)),
  );
  const [width, height] = [PANEL.width - MARGIN.gap, PANEL.height - MARGIN.gap];
  const x = (words: number) => Math.round(((words - 0.5) / most) * width);
  const y = (odds: number) =>
    Math.round(24 + ((ticks.at(-1)! - odds) / (ticks.at(-1)! - ticks[0]!)) * (height - 32));
  const unitOf = ({ syllables }: Curve) => (syllables ? "syllables" : "segments");

  const drawn = (curve: Curve) => [
    `<g stroke="${COLOURS[unitOf(curve)]}" fill="${COLOURS[unitOf(curve)]}">`,
    `<polyline fill="none" stroke-width="1.5" points="${curve.points.map(({ words, mean }) => `${x(words)},${y(mean)}`).join(" ")}"/>`,
    ...curve.points.map(
      ({ words, mean, deviation }) =>
        `<path d="M${x(words)} ${y(mean - deviation)}V${y(mean + deviation)}"/><circle cx="${x(words)}" cy="${y(mean)}" r="2"/>`,
    ),
    "</g>",
  ];
  const panel = ([name, own]: [string, Curve[]], at: number) => [
    `<g transform="translate(${MARGIN.left + (at % COLUMNS) * PANEL.width} ${MARGIN.top + Math.floor(at / COLUMNS) * PANEL.height})">`,
    `<rect width="${width}" height="${height}" fill="none" stroke="#aaa"/>`,
    ...ticks.map(
      (tick) =>
        `<path d="M0 ${y(tick)}H${width}" stroke="${tick === 0 ? "#888" : "#e8e8e8"}"/>${label(-4, y(tick) + 4, tick, 'text-anchor="end"')}`,
    ),
    ...own[0]!.points
      .filter(({ words }) => words % Math.ceil(most / 8) === 0)
      .map(({ words }) => label(x(words), height + 14, words, 'text-anchor="middle"')),
    ...own.flatMap(drawn),
    label(6, 16, name, 'font-weight="bold"'),
    ...(at > 0 ? [] : own).map((curve, nth) =>
      label(6, 34 + 15 * nth, `● copying ${unitOf(curve)}`, `fill="${COLOURS[unitOf(curve)]}"`),
    ),
    "</g>",
  ];
  const across = MARGIN.left + PANEL.width * Math.min(panels.length, COLUMNS);
  const down = MARGIN.bottom + PANEL.height * Math.ceil(panels.length / COLUMNS);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${across}" height="${down}" viewBox="0 0 ${across} ${down}" font-family="system-ui, sans-serif" font-size="12">`,
    '<title>Learning curves</title><rect width="100%" height="100%" fill="white"/>',
    ...panels.flatMap(panel),
    label(across / 2, down - 12, "Words heard", 'text-anchor="middle"'),
    label(
      -down / 2,
      16,
      "Log odds, consistent against inconsistent",
      'text-anchor="middle" transform="rotate(-90)"',
    ),
    "</svg>\n",
  ].join("\n");
}
