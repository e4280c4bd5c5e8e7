import { moveLineDown, moveLineUp } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import type { RefObject } from "preact";
import { isLocked, isSwitchedOff, withLockToggled, withSwitchToggled } from "../../src/rules/law-text.ts";
import { isLawLine } from "../../src/rules/rule-file.ts";
import { running } from "../state.ts";

interface Props {
  readonly view: RefObject<EditorView | null>;
  /** The text of the line that the cursor is in. */
  readonly line: string;
}

/** What can be done to the law under the cursor. */
export function LawTools({ view, line }: Props) {
  const isLaw = isLawLine(line);
  const button = (
    label: string,
    title: string,
    enabled: boolean,
    act: (editor: EditorView) => void,
    pressed?: boolean,
  ) => (
    <button
      type="button"
      title={title}
      aria-pressed={pressed}
      disabled={!enabled || running.value !== undefined}
      onClick={() => act(view.current!)}
    >
      {label}
    </button>
  );
  const rewrite = (change: (text: string) => string) => (editor: EditorView) => {
    const { from, to, text } = editor.state.doc.lineAt(editor.state.selection.main.head);
    editor.dispatch({ changes: { from, to, insert: change(text) }, selection: { anchor: from } });
  };
  return (
    <span class="tools">
      {button("Earlier", "Move this law up (Alt+↑)", line !== "", moveLineUp)}
      {button("Later", "Move this law down (Alt+↓)", line !== "", moveLineDown)}
      {button(
        "Off",
        "Leave this law out for now",
        isLaw || isSwitchedOff(line),
        rewrite(withSwitchToggled),
        isSwitchedOff(line),
      )}
      {button("Lock", "A search may not change this law", isLaw, rewrite(withLockToggled), isLocked(line))}
    </span>
  );
}
