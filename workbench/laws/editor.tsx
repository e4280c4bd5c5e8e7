import { defaultKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Line } from "../../src/formats/project.ts";
import type { LawFault } from "../../src/rules/law-text.ts";
import { sharedEnds, textOf } from "../document/law-edits.ts";
import { offerSymbols } from "../ipa/typing.ts";

/** What stands at the end of a law's line, such as "12 words · strong". */
export interface LineNote {
  readonly text: string;
  readonly tone: string;
}

interface Props {
  /** Names the cascade, for undo. */
  readonly field: string;
  readonly hint: string;
  readonly lines: readonly Line[];
  /** The id of the chosen line. The cursor follows it, and it follows the cursor. */
  readonly chosen?: string;
  readonly faults?: readonly LawFault[];
  readonly notes: ReadonlyMap<string, LineNote>;
  readonly readOnly: boolean;
  /** Both are given the place of the cursor's line, from 0. */
  readonly onEdit: (text: string, at: number) => void;
  readonly onCursor: (at: number) => void;
}

const fromOutside = Annotation.define<boolean>();
const changing = new Compartment();

const comments = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    [...doc.toString().matchAll(/;.*/g)].map(({ 0: text, index }) =>
      Decoration.mark({ class: "quiet" }).range(index, index + text.length),
    ),
  ),
);

const cursorLine = ({ doc, selection }: EditorState) => doc.lineAt(selection.main.head).number - 1;

/** Changes only the stretch that differs, so that the cursor stays with its text. */
function showText(view: EditorView, text: string) {
  const shown = view.state.doc.toString();
  if (shown === text) return;
  const [start, end] = sharedEnds(shown, text);
  const changes = view.state.changes({
    from: start,
    to: shown.length - end,
    insert: text.slice(start, text.length - end),
  });
  view.dispatch({
    changes,
    selection: view.state.selection.map(changes, 1),
    annotations: fromOutside.of(true),
  });
}

function lineDecorations({ doc }: EditorState, { lines, chosen, notes }: Props) {
  return Decoration.set(
    lines.map(({ id, locked, off }, at) => {
      const classes = Object.entries({ chosen: id === chosen, locked, off }).flatMap(([name, is]) =>
        is ? name : [],
      );
      const note = off ? { text: "off", tone: "" } : notes.get(id);
      const attributes = {
        class: classes.join(" "),
        ...(note && { "data-note": note.text, "data-tone": note.tone }),
      };
      return Decoration.line({ attributes }).range(doc.line(at + 1).from);
    }),
  );
}

/** The laws in CodeMirror. Undo belongs to the whole project, so the editor keeps no history of its own. */
export function Editor(props: Props) {
  const { field, hint, lines, chosen, faults, notes, readOnly } = props;
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const extensions = [
      lineNumbers(),
      comments,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": "The laws, one on each line",
        "data-ipa": "",
        "data-field": field,
      }),
      placeholder(hint),
      keymap.of(defaultKeymap),
      changing.of([]),
      EditorView.domEventHandlers({ click: (_, { state }) => latest.current.onCursor(cursorLine(state)) }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state, transactions, view }) => {
        if (transactions.some((transaction) => transaction.annotation(fromOutside))) return;
        if (docChanged) latest.current.onEdit(state.doc.toString(), cursorLine(state));
        if (docChanged || selectionSet) latest.current.onCursor(cursorLine(state));
        if (docChanged) queueMicrotask(() => offerSymbols(view.contentDOM));
      }),
    ];
    const made = new EditorView({ parent: box.current!, doc: textOf(lines), extensions });
    editor.current = made;
    return () => made.destroy();
  }, []);

  useLayoutEffect(() => {
    const view = editor.current!;
    showText(view, textOf(lines));
    const { state } = view;
    const at = lines.findIndex(({ id }) => id === chosen);
    const isElsewhere = at >= 0 && at !== cursorLine(state);
    const decorations = EditorView.decorations.compute(["doc"], (now) =>
      now.doc.lines === lines.length ? lineDecorations(now, props) : Decoration.none,
    );
    view.dispatch({
      effects: changing.reconfigure([decorations, EditorState.readOnly.of(readOnly)]),
      ...(isElsewhere && { selection: { anchor: state.doc.line(at + 1).to }, scrollIntoView: true }),
      annotations: fromOutside.of(true),
    });
  }, [lines, chosen, notes, readOnly]);

  useLayoutEffect(() => {
    const { state } = editor.current!;
    const marks = (faults ?? []).flatMap(({ line, index, reason }) => {
      const at = lines.findIndex(({ id, text }) => id === line.id && text === line.text);
      if (at < 0) return [];
      const { from, to } = state.doc.line(at + 1);
      return {
        from: Math.max(from, Math.min(from + index, to - 1)),
        to,
        severity: "error" as const,
        message: reason,
      };
    });
    editor.current!.dispatch(setDiagnostics(state, marks));
  }, [faults]);

  return <div class="editor" ref={box} />;
}
