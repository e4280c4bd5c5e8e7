import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { LawFault } from "../../src/rules/law-text.ts";
import { IPA_BY_KEY } from "../parts/symbols.tsx";

/** What stands at the end of a law's line, such as "12 words, strong". */
export interface LineNote {
  readonly line: number;
  readonly text: string;
  readonly tone: string;
}

interface Props {
  readonly text: string;
  readonly faults: readonly LawFault[];
  readonly notes: readonly LineNote[];
  readonly readOnly: boolean;
  readonly view: RefObject<EditorView | null>;
  readonly onEdit: (text: string, line: number) => void;
  readonly onLine: (line: number) => void;
}

const fromOutside = Annotation.define<boolean>();
const [noting, locking] = [new Compartment(), new Compartment()];

function ipaCompletions(context: CompletionContext) {
  const typed = context.matchBefore(/\\./);
  const letters = typed && IPA_BY_KEY[typed.text[1]!.toLowerCase()];
  return letters
    ? { from: typed.from, filter: false, options: [...letters].map((label) => ({ label })) }
    : null;
}

const comments = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    [...doc.toString().matchAll(/;.*/g)].map(({ 0: text, index }) =>
      Decoration.mark({ class: "quiet" }).range(index, index + text.length),
    ),
  ),
);

const lineAt = ({ doc, selection }: EditorState) => doc.lineAt(selection.main.head).number;

/** The laws in CodeMirror. Undo belongs to the whole project, so the editor keeps no history of its own. */
export function Editor(props: Props) {
  const { text, faults, notes, readOnly, view } = props;
  const box = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const extensions = [
      lineNumbers(),
      highlightActiveLine(),
      comments,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The laws, one on each line" }),
      placeholder("Type a law, such as  t > k / _ i,  or press Find laws."),
      autocompletion({ override: [ipaCompletions], icons: false, interactionDelay: 0 }),
      keymap.of(defaultKeymap),
      noting.of([]),
      locking.of([]),
      EditorView.updateListener.of(({ docChanged, selectionSet, state, transactions }) => {
        if (transactions.some((transaction) => transaction.annotation(fromOutside))) return;
        if (docChanged) latest.current.onEdit(state.doc.toString(), lineAt(state));
        if (docChanged || selectionSet) latest.current.onLine(lineAt(state));
      }),
    ];
    const made = new EditorView({ parent: box.current!, doc: text, extensions });
    view.current = made;
    return () => made.destroy();
  }, []);

  useLayoutEffect(() => {
    const { state } = view.current!;
    if (state.doc.toString() === text) return;
    const selection = { anchor: Math.min(state.selection.main.head, text.length) };
    view.current!.dispatch({
      changes: { from: 0, to: state.doc.length, insert: text },
      selection,
      annotations: fromOutside.of(true),
    });
  }, [text]);

  useEffect(() => {
    const { state } = view.current!;
    const marks = faults
      .filter(({ line }) => line <= state.doc.lines)
      .map(({ line, index, reason }) => {
        const { from, to } = state.doc.line(line);
        return {
          from: Math.max(from, Math.min(from + index, to - 1)),
          to,
          severity: "error" as const,
          message: reason,
        };
      });
    view.current!.dispatch(setDiagnostics(state, marks));
  }, [faults]);

  useEffect(() => {
    const decorations = EditorView.decorations.compute(["doc"], ({ doc }) =>
      Decoration.set(
        notes
          .filter(({ line }) => line <= doc.lines)
          .map(({ line, text, tone }) =>
            Decoration.line({ attributes: { "data-note": text, "data-tone": tone } }).range(
              doc.line(line).from,
            ),
          ),
      ),
    );
    view.current!.dispatch({
      effects: [noting.reconfigure(decorations), locking.reconfigure(EditorState.readOnly.of(readOnly))],
    });
  }, [notes, readOnly]);

  return <div class="editor" ref={box} />;
}
