import type { Diagram, TreeDrawing } from "../document.ts";
import { columns } from "./columns.ts";

interface Lane {
  readonly from: number;
  readonly targets: readonly number[];
}

/** Each law's lines share one upright. Short uprights go nearest the laws, so that few lines cross. */
function lanesOf({ laws, arcs }: Diagram): Lane[][] {
  const uprights = laws
    .map((_, from) => ({ from, targets: arcs.filter((arc) => arc.from === from).map((arc) => arc.to) }))
    .filter(({ targets }) => targets.length > 0)
    .sort((a, b) => endOf(a) - a.from - (endOf(b) - b.from) || b.from - a.from);
  const tracks: Lane[][] = [];
  for (const lane of uprights) {
    const free = tracks.find((track) =>
      track.every((other) => endOf(other) < lane.from || other.from > endOf(lane)),
    );
    if (free) free.push(lane);
    else tracks.push([lane]);
  }
  return tracks.reverse();
}

const endOf = (lane: Lane) => Math.max(...lane.targets);

function margin(tracks: readonly Lane[][], row: number): string {
  let drawn = "";
  let [joined, arriving] = [false, false];
  for (const track of tracks) {
    const lane = track.find((candidate) => candidate.from <= row && row <= endOf(candidate));
    if (!lane) drawn += joined ? "─" : " ";
    else if (lane.from !== row && !lane.targets.includes(row)) drawn += "│";
    else {
      const [alone, onLine] = lane.from === row ? "╭┬" : endOf(lane) === row ? "╰┴" : "├┼";
      drawn += joined ? onLine : alone;
      joined = true;
      arriving ||= lane.from !== row;
    }
  }
  return `${drawn}─${arriving ? "▸" : "─"}`;
}

/** The diagram in box-drawing characters. */
export function diagramLines(diagram: Diagram): string[] {
  const tracks = lanesOf(diagram);
  const digits = String(diagram.laws.at(-1)!.number).length;
  const cells = diagram.laws.map(({ number, rule, note }) => [String(number).padStart(digits), rule, note]);
  return columns(cells).map((line, row) => `${margin(tracks, row)} ${line}`);
}

export function treeLines({ nodes }: TreeDrawing): string[] {
  const isLast = (node: number) =>
    nodes.findLastIndex(({ parent }) => parent === nodes[node]!.parent) === node;
  const indent = (node: number): string =>
    node <= 0 ? "" : indent(nodes[node]!.parent) + (isLast(node) ? "   " : "│  ");
  return nodes.map(({ label, parent }, at) =>
    at === 0 ? label : `${indent(parent)}${isLast(at) ? "└─" : "├─"} ${label}`,
  );
}
