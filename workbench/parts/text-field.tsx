import type { InputHTMLAttributes } from "preact";
import type { Project } from "../../src/formats/project.ts";
import { edit, running } from "../state.ts";

interface Props extends Omit<InputHTMLAttributes<HTMLInputElement>, "list" | "type" | "role"> {
  /** Names what it edits, such as one cell. Ctrl+Z here takes back only edits of that. */
  readonly field: string;
  /** What typing here is called, after "Undo". */
  readonly action: string;
  readonly value: string;
  readonly change: (before: Project, text: string) => Project;
}

/** A field whose text is a part of the project, so that each keystroke is kept. */
export const TextField = ({ field, action, change, ...rest }: Props) => (
  <input
    {...rest}
    data-field={field}
    spellcheck={false}
    autocapitalize="off"
    autocomplete="off"
    readOnly={running.value !== undefined}
    onInput={({ currentTarget: { value } }) =>
      edit({ label: action, field, run: field }, (before) => change(before, value))
    }
  />
);
