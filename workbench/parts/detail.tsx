import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Panel } from "../../traces/ui/panel.tsx";

interface Props {
  readonly label: string;
  /** The id of what it is about. */
  readonly shown?: string;
  /** Whether the user chose that. On a narrow screen the panel rises from below, and only then. */
  readonly isChosen: boolean;
  readonly isCurrent: boolean;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** The panel about the chosen law, word or set. */
export function Detail({ label, shown, isChosen, isCurrent, onClose, children }: Props) {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    // The panel may have risen over what was chosen.
    const view = panel.current!.parentElement!;
    (view.querySelector("[aria-selected=true]") ?? view.querySelector(".chosen"))?.scrollIntoView({
      block: "nearest",
    });
  }, [isChosen]);
  return (
    <aside
      ref={panel}
      class={isChosen ? "detail open" : "detail"}
      aria-label={label}
      aria-busy={!isCurrent}
      data-region
      tabIndex={-1}
    >
      <button type="button" class="close" onClick={onClose}>
        Close
      </button>
      <Panel key={shown}>{children}</Panel>
    </aside>
  );
}
