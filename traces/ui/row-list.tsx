import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { useKeys } from "./keys.ts";
import { useVirtualizer } from "./virtualizer.ts";

const ROW_HEIGHT = 28;
const PAGE = 15;

interface Props<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  /** The index of the selected row, or -1. */
  readonly selected: number;
  /** What tells a row from the others, wherever it stands in the list. */
  readonly keyOf: (row: Row) => string | number;
  readonly onSelect: (row: Row, by: "click" | "key") => void;
  /** Whether its keys, and j and k, also work while the focus is elsewhere. For the main list of a page. */
  readonly shortcuts?: boolean;
  readonly empty: string;
  readonly children: (row: Row) => ComponentChildren;
}

/** A list of any length, of which only the rows in view are drawn. The arrow keys move its selection. */
export function RowList<Row>(props: Props<Row>) {
  const { label, rows, selected, keyOf, onSelect, shortcuts, empty, children } = props;
  const id = useId();
  const { scroller, virtualizer } = useVirtualizer(rows.length, ROW_HEIGHT);
  useLayoutEffect(() => {
    if (selected < 0) return;
    // A step to the next row scrolls as little as it can, and a jump shows what is around its target.
    const near = virtualizer.getVirtualItems().some(({ index }) => index === selected);
    virtualizer.scrollToIndex(selected, { align: near ? "auto" : "center" });
  }, [rows[selected] === undefined ? undefined : keyOf(rows[selected])]);

  const moveBy = (by: number) => () => {
    const row = rows[Math.max(Math.min(selected + by, rows.length - 1), 0)];
    if (row !== undefined) onSelect(row, "key");
  };
  const moves: Record<string, () => void> = {
    ArrowDown: moveBy(1),
    ArrowUp: moveBy(-1),
    PageDown: moveBy(PAGE),
    PageUp: moveBy(-PAGE),
    End: moveBy(Infinity),
    Home: moveBy(-Infinity),
  };
  useKeys(shortcuts ? { ...moves, j: moveBy(1), k: moveBy(-1) } : {});
  const onKeyDown = (event: KeyboardEvent) => {
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    move();
  };

  return (
    <div
      class="rows"
      ref={scroller}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      onKeyDown={onKeyDown}
      aria-activedescendant={selected >= 0 ? `${id}-${selected}` : undefined}
    >
      {rows.length === 0 && <p class="empty">{empty}</p>}
      <div style={{ height: `${virtualizer.getTotalSize()}px` }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the list takes the keys
          // biome-ignore lint/a11y/useFocusableInteractive: a row can be scrolled away, so the list keeps the focus
          <div
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === selected}
            style={{ top: `${start}px`, height: `${ROW_HEIGHT}px` }}
            onClick={() => onSelect(rows[index]!, "click")}
          >
            {children(rows[index]!)}
          </div>
        ))}
      </div>
    </div>
  );
}
