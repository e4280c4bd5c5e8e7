import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** Each press shows this many more, so that a long list cannot stall the page. */
const MORE = 200;

interface Props<Item> {
  readonly items: readonly Item[];
  readonly first: number;
  readonly children: (items: readonly Item[]) => ComponentChildren;
}

/** The first few of a list, with a button for more. */
export function Shortened<Item>({ items, first, children }: Props<Item>) {
  const [limit, setLimit] = useState(first);
  const hidden = items.length - limit;
  if (hidden <= 1) return <>{children(items)}</>;
  return (
    <>
      {children(items.slice(0, limit))}
      <button type="button" class="more" onClick={() => setLimit(limit + MORE)}>
        {hidden > MORE ? `Show ${MORE} of the other ${hidden}` : `Show the other ${hidden}`}
      </button>
    </>
  );
}
