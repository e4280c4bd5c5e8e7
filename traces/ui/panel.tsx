import type { ComponentChildren } from "preact";

/** Text that scrolls by itself. It takes the focus on a click, so that Page Down then scrolls it and not the list. */
export const Panel = ({ children }: { children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
  <div class="body" tabIndex={0}>
    {children}
  </div>
);
