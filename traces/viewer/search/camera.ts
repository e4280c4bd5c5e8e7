import { select } from "d3-selection";
import { type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useSize } from "../../ui/size.ts";
import type { Place } from "./tree-layout.ts";

const MARGIN = 14;
/** Siblings are never drawn further apart than this, in pixels. */
const WIDEST_GAP = 24;

/**
 * Pans and zooms a canvas that shows the unit square. A tree is often far longer than it is broad, so it
 * stops growing in height once its `breadth` of nodes has room, and then grows in length alone.
 */
export function useCamera(canvas: RefObject<HTMLCanvasElement | null>, breadth: number) {
  const { width, height } = useSize(canvas);
  const [view, setView] = useState({ across: zoomIdentity, top: 0 });
  const zooming = useMemo(
    () => zoom<HTMLCanvasElement, unknown>().scaleExtent([1, 1000]).clickDistance(4),
    [],
  );
  const stretch = (k: number) => Math.min(k, Math.max((breadth * WIDEST_GAP) / (height || 1), 1));
  const bounded = (top: number, k: number) => Math.min(Math.max(top, height * (1 - stretch(k))), 0);

  useLayoutEffect(() => {
    const follow = (next: ZoomTransform) =>
      setView(({ across: last, top }) => {
        const ratio = next.k / last.k;
        const pivot = (next.y - last.y * ratio) / (1 - ratio);
        const moved =
          ratio === 1 ? top + next.y - last.y : pivot - ((pivot - top) * stretch(next.k)) / stretch(last.k);
        return { across: next, top: bounded(moved, next.k) };
      });
    zooming
      .translateExtent([
        [0, -Infinity],
        [width, Infinity],
      ])
      .on("zoom", ({ transform }) => follow(transform));
    select(canvas.current!).call(zooming);
  }, [width, height]);

  const { across, top } = view;
  const project = useMemo(
    () =>
      ([x, y]: Place): Place => [
        across.applyX(MARGIN + x * (width - 2 * MARGIN)),
        top + stretch(across.k) * (MARGIN + y * (height - 2 * MARGIN)),
      ],
    [view, width, height],
  );
  return {
    width,
    height,
    /** From the unit square to pixels. */
    project,
    zoomed: across.k > 1,
    zoomBy: (factor: number, about: Place) => zooming.scaleBy(select(canvas.current!), factor, [...about]),
    /** Brings a pixel that is out of view to the middle. */
    reveal([x, y]: Place) {
      if (x >= 0 && x <= width && y >= 0 && y <= height) return;
      zooming.translateBy(select(canvas.current!), (width / 2 - x) / across.k, (height / 2 - y) / across.k);
    },
  };
}
