import type { InputHTMLAttributes, TextareaHTMLAttributes } from "preact";
import type { Project } from "../../src/formats/project.ts";
import { edit, running } from "../state.ts";

interface Binding {
  /** Names what it edits, such as one cell. Ctrl+Z here takes back only edits of that. */
  readonly field: string;
  /** What typing here is called, after "Undo". */
  readonly action: string;
  readonly value: string;
  readonly change: (before: Project, text: string) => Project;
}

const bound = ({ field, action, change }: Omit<Binding, "value">) =>
  ({
    "data-field": field,
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
    readOnly: running.value !== undefined,
    onInput: ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
      edit({ label: action, field, run: field }, (before) => change(before, value)),
  }) as const;

type Props<Attributes> = Binding & Omit<Attributes, "list" | "type" | "role" | "value">;

/** A field whose text is a part of the project, so that each keystroke is kept. */
export const TextField = ({
  field,
  action,
  change,
  ...rest
}: Props<InputHTMLAttributes<HTMLInputElement>>) => <input {...rest} {...bound({ field, action, change })} />;

/** The same, for many lines. */
export const TextArea = ({
  field,
  action,
  change,
  ...rest
}: Props<TextareaHTMLAttributes<HTMLTextAreaElement>>) => (
  <textarea {...rest} {...bound({ field, action, change })} />
);
