import type { ComponentChildren } from "preact";

interface Props {
  readonly onPress: () => void;
  readonly enabled?: boolean;
  readonly pressed?: boolean;
  readonly title?: string;
  readonly class?: string;
  readonly children: ComponentChildren;
}

/** A button that keeps the focus when pressing it has made it unusable, which a disabled one would not. */
export const Button = ({ onPress, enabled = true, pressed, children, ...rest }: Props) => (
  <button
    type="button"
    aria-disabled={!enabled}
    aria-pressed={pressed}
    onClick={() => enabled && onPress()}
    {...rest}
  >
    {children}
  </button>
);

export const Link = ({ onPress, title, children }: Pick<Props, "onPress" | "title" | "children">) => (
  <button type="button" class="word" title={title} onClick={onPress}>
    <bdi>{children}</bdi>
  </button>
);
