import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Panel } from "../../traces/ui/panel.tsx";

interface Props {
  readonly label: string;
  /** The id of what the user has chosen. On a narrow screen the panel rises from below, and only if there is one. */
  readonly chosen?: string;
  readonly isCurrent: boolean;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** The panel about the chosen law, word or set. */
export function Detail({ label, chosen, isCurrent, onClose, children }: Props) {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    // The panel may have risen over what was chosen.
    const view = panel.current!.parentElement!;
    (view.querySelector("[aria-selected=true]") ?? view.querySelector(".chosen"))?.scrollIntoView({
      block: "nearest",
    });
  }, [chosen === undefined]);
  return (
    <aside
      ref={panel}
      class={chosen === undefined ? "detail" : "detail open"}
      aria-label={label}
      aria-busy={!isCurrent}
      data-region
      tabIndex={-1}
    >
      <button type="button" class="close" onClick={onClose}>
        Close
      </button>
      <Panel key={chosen}>{children}</Panel>
    </aside>
  );
}
