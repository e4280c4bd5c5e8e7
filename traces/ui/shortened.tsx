import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** Each press shows this many more, so that a long list cannot stall the page. */
const MORE = 200;

interface Props<Item> {
  readonly items: readonly Item[];
  readonly first: number;
  readonly children: (items: readonly Item[]) => ComponentChildren;
}

function labelOf(hidden: number) {
  if (hidden <= 0) return "Show fewer";
  return hidden > MORE ? `Show ${MORE} of the other ${hidden}` : `Show the other ${hidden}`;
}

/** The first few of a list, with a button for more. The button stays, and so keeps the focus. */
export function Shortened<Item>({ items, first, children }: Props<Item>) {
  const [limit, setLimit] = useState(first);
  const hidden = items.length - limit;
  if (items.length <= first + 1) return <>{children(items)}</>;
  return (
    <>
      {children(items.slice(0, limit))}
      <button type="button" class="more" onClick={() => setLimit(hidden > 0 ? limit + MORE : first)}>
        {labelOf(hidden)}
      </button>
    </>
  );
}
