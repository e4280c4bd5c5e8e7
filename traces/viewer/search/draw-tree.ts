import { titleOf } from "../../inspection/changes.ts";
import type { Trace, TraceNode } from "../../reading/trace.ts";
import { ancestry } from "../../reading/trace.ts";
import { canvasFont, colour } from "../../ui/theme.ts";
import type { Place } from "./tree-layout.ts";

export interface Scene {
  readonly trace: Trace;
  /** In pixels, by node id. */
  readonly places: readonly Place[];
  /** The pixels from one depth to the next. */
  readonly stride: number;
  readonly selected: TraceNode;
  readonly matches?: ReadonlySet<TraceNode>;
}

/** The strides, in pixels, from which there is room for the laws of the winning path, and for all. */
const ROOM_FOR_LABELS = { winning: 40, all: 110 };
const LABEL_HEIGHT = 18;

type Pen = CanvasRenderingContext2D;

function drawEdges(pen: Pen, { places }: Scene, nodes: Iterable<TraceNode>, ink: string, width: number) {
  pen.beginPath();
  for (const { id, parent } of nodes) {
    if (!parent) continue;
    const [[x0, y0], [x1, y1]] = [places[parent.id]!, places[id]!];
    pen.moveTo(x0, y0);
    if (x1 - x0 < 6) pen.lineTo(x1, y1);
    else pen.bezierCurveTo((x0 + x1) / 2, y0, (x0 + x1) / 2, y1, x1, y1);
  }
  pen.strokeStyle = colour(ink);
  pen.lineWidth = width;
  pen.stroke();
}

function drawDots(pen: Pen, { places }: Scene, nodes: Iterable<TraceNode>, ink: string, radius: number) {
  pen.fillStyle = colour(ink);
  for (const { id } of nodes) {
    const [x, y] = places[id]!;
    // Squares are far quicker, and at this size look the same.
    if (radius < 1.5) pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    else {
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}

/** A dashed arrow from the node that was left to the one that was taken up. */
function drawBacktracks(pen: Pen, { trace, places, selected }: Scene) {
  pen.strokeStyle = pen.fillStyle = colour("backtrack");
  const usual = Math.max(Math.min(8 / trace.backtracks.length, 0.9), 0.2);
  for (const { from, to } of trace.backtracks) {
    const [[x0, y0], [x1, y1]] = [places[from.id]!, places[to.id]!];
    const [bendX, bendY] = [(x0 + x1) / 2 - (y1 - y0) / 5, (y0 + y1) / 2 + (x1 - x0) / 8];
    const own = from === selected || to === selected;
    pen.globalAlpha = own ? 1 : usual;
    pen.lineWidth = own ? 1.8 : 1.1;
    pen.setLineDash([4, 3]);
    pen.beginPath();
    pen.moveTo(x0, y0);
    pen.quadraticCurveTo(bendX, bendY, x1, y1);
    pen.stroke();
    const angle = Math.atan2(y1 - bendY, x1 - bendX);
    const back = (length: number, turn: number) =>
      [x1 - length * Math.cos(angle + turn), y1 - length * Math.sin(angle + turn)] as const;
    pen.beginPath();
    for (const corner of [back(2, 0), back(9, 0.4), back(9, -0.4)]) pen.lineTo(...corner);
    pen.fill();
  }
  pen.setLineDash([]);
  pen.globalAlpha = 1;
}

function drawLabel(pen: Pen, text: string, [x, y]: Place, room: number) {
  const [title, fits] = [text.replace(/^\+ /, ""), Math.floor(room / 6)];
  const label = title.length > fits ? `${title.slice(0, fits - 1)}…` : title;
  pen.strokeText(label, x, y);
  pen.fillText(label, x, y);
}

/** Laws stand over the edges that they make, and where those are short, over and under them by turns. */
function drawLabels(pen: Pen, { trace, places, stride }: Scene, nodes: readonly TraceNode[]) {
  Object.assign(pen, { font: canvasFont(11), lineWidth: 4, lineJoin: "round", strokeStyle: colour("panel") });
  const roomy = stride >= ROOM_FOR_LABELS.all;
  Object.assign(pen, { textAlign: "center", fillStyle: colour("text") });
  for (const [depth, node] of [...trace.winningPath].slice(1).entries()) {
    const [[x, y], [, parentY]] = [places[node.id]!, places[node.parent!.id]!];
    const line = roomy || depth % 2 === 0 ? Math.min(y, parentY) - 8 : Math.max(y, parentY) + 16;
    drawLabel(pen, titleOf(trace, node), [x - stride / 2, line], stride * (roomy ? 1 : 1.8));
  }
  if (!roomy) return;
  Object.assign(pen, { textAlign: "right", fillStyle: colour("quiet") });
  const byColumn = nodes.map((node) => ({ node, x: places[node.id]![0], y: places[node.id]![1] }));
  byColumn.sort((a, b) => a.x - b.x || a.y - b.y);
  for (const [at, { node, x, y }] of byColumn.entries()) {
    const crowded = [byColumn[at - 1], byColumn[at + 1]].some(
      (other) => other?.x === x && Math.abs(other.y - y) < LABEL_HEIGHT,
    );
    if (!crowded && !trace.winningPath.has(node))
      drawLabel(pen, titleOf(trace, node), [x - 7, y - 4], stride);
  }
}

export function drawTree(pen: Pen, scene: Scene) {
  const { trace, places, stride, selected, matches } = scene;
  const { clientWidth: width, clientHeight: height } = pen.canvas;
  const near = trace.nodes.filter(({ id }) => places[id]![0] > -stride && places[id]![0] < width + stride);
  const inView = near.filter(({ id }) => places[id]![1] > 0 && places[id]![1] < height);
  const radius = Math.min(Math.max(Math.sqrt((width * height) / inView.length) / 12, 0.8), 3.2);

  drawEdges(pen, scene, near, "edge", radius < 1.5 ? 0.5 : 1);
  drawDots(pen, scene, inView, "dot", radius);
  drawBacktracks(pen, scene);
  drawEdges(pen, scene, ancestry(selected), "text", 1.2);
  drawEdges(pen, scene, trace.winningPath, "path", 2.4);
  drawDots(pen, scene, trace.winningPath, "path", Math.min(radius + 0.8, stride / 3));
  drawDots(pen, scene, [trace.best], "best", 5);
  if (matches) drawDots(pen, scene, matches, "match", radius + 1);
  if (stride >= ROOM_FOR_LABELS.winning) drawLabels(pen, scene, inView);

  pen.beginPath();
  pen.arc(...places[selected.id]!, 8, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: colour("text"), lineWidth: 1.5 }).stroke();
}
