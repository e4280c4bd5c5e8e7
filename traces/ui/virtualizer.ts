import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from "@tanstack/virtual-core";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";

/** Says which of `count` rows of one height are in view in the element that is given `scroller`. */
export function useVirtualizer(count: number, rowHeight: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const [, redraw] = useReducer((turn: number) => turn + 1, 0);
  const [fixed] = useState(() => ({
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    onChange: () => redraw(undefined),
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
    overscan: 3,
  }));
  const [virtualizer] = useState(() => new Virtualizer<HTMLDivElement, Element>({ ...fixed, count }));
  virtualizer.setOptions({ ...fixed, count });
  useLayoutEffect(() => virtualizer._didMount(), []);
  useLayoutEffect(() => virtualizer._willUpdate());
  return { scroller, virtualizer };
}
