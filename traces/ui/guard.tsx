import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";

/** Says what is wrong with one part of a damaged trace, and leaves the rest of the page at work. */
export function Guard({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary();
  return error ? <p class="empty bad">{String(error.message ?? error)}</p> : children;
}
