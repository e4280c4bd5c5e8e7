import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Candidate, isNode } from "../../inspection/cascade.ts";
import { fateOf } from "../../inspection/fate.ts";
import type { TraceNode } from "../../reading/trace.ts";
import { isDark } from "../../ui/theme.ts";
import { Title } from "../candidate.tsx";
import { visit } from "../route.ts";
import { routeTo, useViewer } from "../viewer.ts";
import { useCamera } from "./camera.ts";
import { drawTree } from "./draw-tree.ts";
import { layOut, type Place } from "./tree-layout.ts";

/** How near the pointer must be to a node, in pixels. */
const REACH = 14;

const nodeOf = (candidate: Candidate) => (isNode(candidate) ? candidate : candidate.node);

function nearest(places: readonly Place[], { offsetX, offsetY }: MouseEvent): number {
  let [found, least] = [-1, REACH];
  for (const [id, [x, y]] of places.entries()) {
    const distance = Math.hypot(x - offsetX, y - offsetY);
    if (distance < least) [found, least] = [id, distance];
  }
  return found;
}

/** The whole tree at a glance. The wheel zooms, and laws appear once there is room for them. */
export function TreeMap() {
  const { trace, selected, matches } = useViewer();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pointed, setPointed] = useState<TraceNode>();
  const layout = useMemo(() => layOut(trace), [trace]);
  const camera = useCamera(canvas, layout.breadth);
  const { width, height } = camera;
  const places = useMemo(() => layout.places.map(camera.project), [camera.project]);
  const matching = useMemo(
    () => matches.value && new Set([...matches.value].filter(isNode)),
    [matches.value],
  );
  const current = nodeOf(selected.value);

  useEffect(() => {
    if (camera.zoomed) camera.reveal(places[current.id]!);
  }, [current]);

  useEffect(() => {
    if (width === 0) return;
    Object.assign(canvas.current!, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = canvas.current!.getContext("2d")!;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const stride = (places[1]?.[0] ?? width) - places[0]![0];
    drawTree(pen, { trace, places, stride, selected: current, matches: matching });
  }, [places, current, matching, isDark.value]);

  const zoomBy = (factor: number) => () => camera.zoomBy(factor, places[current.id]!);
  return (
    <figure class="map">
      <figcaption>
        <span class="key path">winning path</span>
        <span class="key backtrack">backtrack</span>
        {matching && <span class="key match">match</span>}
        <button type="button" aria-label="Zoom out" disabled={!camera.zoomed} onClick={zoomBy(0.4)}>
          −
        </button>
        <button type="button" aria-label="Zoom in" onClick={zoomBy(2.5)}>
          +
        </button>
      </figcaption>
      <div class="drawing">
        <canvas
          ref={canvas}
          role="img"
          aria-label="The search tree"
          style={{ cursor: pointed ? "pointer" : "grab" }}
          onPointerMove={(event) => setPointed(trace.nodes[nearest(places, event)])}
          onPointerLeave={() => setPointed(undefined)}
          onClick={(event) => {
            const node = trace.nodes[nearest(places, event)];
            if (node) visit(routeTo(node));
          }}
        />
        {pointed && (
          <div role="tooltip" class={places[pointed.id]![1] > height / 2 ? "above" : "below"}>
            <b>{pointed.id}</b> <Title candidate={pointed} />
            <div class="quiet">{fateOf(trace, pointed).reason}</div>
          </div>
        )}
      </div>
    </figure>
  );
}
