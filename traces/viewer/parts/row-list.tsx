import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from "@tanstack/virtual-core";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { useKeys } from "../keys.ts";
import { adjust, type Route, visit } from "../route.ts";

const ROW_HEIGHT = 28;
const PAGE = 15;

interface Props<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  /** The index of the selected row, or -1. */
  readonly selected: number;
  readonly routeOf: (row: Row) => Route;
  readonly empty: string;
  readonly children: (row: Row) => ComponentChildren;
}

function useVirtualizer(count: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const [, redraw] = useReducer((turn: number) => turn + 1, 0);
  const [fixed] = useState(() => ({
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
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

/** A list of any length, of which only the rows in view are drawn. The arrow keys move its selection. */
export function RowList<Row>({ label, rows, selected, routeOf, empty, children }: Props<Row>) {
  const { scroller, virtualizer } = useVirtualizer(rows.length);
  useLayoutEffect(() => {
    if (selected < 0) return;
    // A step to the next row scrolls as little as it can, and a jump shows what is around its target.
    const near = virtualizer.getVirtualItems().some(({ index }) => index === selected);
    virtualizer.scrollToIndex(selected, { align: near ? "auto" : "center" });
  }, [rows[selected] && JSON.stringify(routeOf(rows[selected]))]);

  const moveBy = (by: number) => () => {
    const row = rows[Math.max(Math.min(selected + by, rows.length - 1), 0)];
    if (row !== undefined) adjust(routeOf(row));
  };
  useKeys({
    ArrowDown: moveBy(1),
    j: moveBy(1),
    ArrowUp: moveBy(-1),
    k: moveBy(-1),
    PageDown: moveBy(PAGE),
    PageUp: moveBy(-PAGE),
    End: moveBy(Infinity),
    Home: moveBy(-Infinity),
  });

  return (
    <div
      class="rows"
      ref={scroller}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={selected >= 0 ? `row-${selected}` : undefined}
    >
      {rows.length === 0 && <p class="empty">{empty}</p>}
      <div style={{ height: `${virtualizer.getTotalSize()}px` }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the list takes the keys
          <div
            key={index}
            id={`row-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === selected}
            style={{ top: `${start}px`, height: `${ROW_HEIGHT}px` }}
            onClick={() => visit(routeOf(rows[index]!))}
          >
            {children(rows[index]!)}
          </div>
        ))}
      </div>
    </div>
  );
}
