import { useLayoutEffect, useRef } from "preact/hooks";

/** Acts on keys anywhere in the page but a field, for as long as the component is shown. */
export function useKeys(actions: Record<string, () => void>) {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const action = latest.current[event.key];
      const typing = (event.target as Element).closest?.("input, select, dialog");
      if (!action || typing || event.metaKey || event.ctrlKey !== event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
