import { useLayoutEffect, useRef } from "preact/hooks";

/** Keys that scroll whatever has the focus. A side panel keeps them, so that it can be read to its end. */
const SCROLLING = /^(Arrow|Page|Home$|End$)/;

/** Acts on keys anywhere in the page but a field, for as long as the component is shown. */
export function useKeys(actions: Record<string, () => void>) {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const action = latest.current[event.key];
      const within = (selector: string) => (event.target as Element).closest?.(selector);
      // AltGr, with which many keyboards type brackets, counts as Control and Alt together.
      if (!action || event.defaultPrevented || event.metaKey || event.ctrlKey !== event.altKey) return;
      if (within("input, textarea, select, dialog, [contenteditable]")) return;
      if (SCROLLING.test(event.key) && within("aside")) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
