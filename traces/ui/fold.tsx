import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  readonly summary: ComponentChildren;
  readonly class?: string;
  readonly open?: boolean;
  /** Called only once it is open, since deriving words takes time. */
  readonly children: () => ComponentChildren;
}

export function Fold({ summary, open: atFirst = false, children, class: name }: Props) {
  const [open, setOpen] = useState(atFirst);
  return (
    <details class={name} open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {open && <div class="unfolded">{children()}</div>}
    </details>
  );
}
