import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { SYMBOLS_BY_KEY } from "./symbols.ts";

// One way to type IPA into every field that is marked `data-ipa`, be it an input or the editor of laws.

/** The two characters before a field's cursor, the place under the cursor on screen, and the means to type there. */
function cursorIn(field: HTMLElement) {
  const editor = field.isContentEditable ? EditorView.findFromDOM(field) : null;
  if (editor) {
    const { from, to } = editor.state.selection.main;
    return {
      before: editor.state.sliceDoc(Math.max(from - 2, 0), from),
      box: () => editor.coordsAtPos(from) ?? field.getBoundingClientRect(),
      type(text: string, erased: number) {
        if (editor.state.readOnly) return;
        const changes = { from: from - erased, to, insert: text };
        editor.dispatch({ changes, selection: { anchor: changes.from + text.length }, scrollIntoView: true });
        editor.focus();
      },
    };
  }
  const input = field as HTMLInputElement;
  const [from, to] = [input.selectionStart!, input.selectionEnd!];
  return {
    before: input.value.slice(Math.max(from - 2, 0), from),
    box: () => input.getBoundingClientRect(),
    type(text: string, erased: number) {
      if (input.readOnly) return;
      input.focus();
      input.setRangeText(text, from - erased, to, "end");
      input.dispatchEvent(new Event("input", { bubbles: true }));
    },
  };
}

/** The symbols on offer after a backslash and a key. */
export const offer = signal<
  | { field: HTMLElement; symbols: string[]; chosen: number; left: number; top: number; bottom: number }
  | undefined
>(undefined);

export function accept(symbol: string) {
  const { field } = offer.value!;
  offer.value = undefined;
  cursorIn(field).type(symbol, 2);
}

/** To be called after each change of a field's text. A key with one symbol needs no choice. */
export function offerSymbols(field: HTMLElement) {
  const cursor = cursorIn(field);
  const symbols = [
    ...((cursor.before[0] === "\\" && SYMBOLS_BY_KEY[cursor.before[1]?.toLowerCase() ?? ""]) || ""),
  ];
  offer.value = undefined;
  if (symbols.length === 1) cursor.type(symbols[0]!, 2);
  if (symbols.length < 2) return;
  const { left, top, bottom } = cursor.box();
  offer.value = { field, symbols, chosen: 0, left, top, bottom };
}

const MOVES: Readonly<Record<string, number>> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** Typing on takes the marked symbol, so `\na` gives ŋa. */
function onKeyWhileOffering(event: KeyboardEvent) {
  const { key } = event;
  if (!offer.value || ["Shift", "Control", "Alt", "AltGraph", "Meta"].includes(key)) return;
  const { symbols, chosen } = offer.value;
  const [move, numbered] = [MOVES[key], /^\d$/.test(key) ? symbols[Number(key) - 1] : undefined];
  const isCommand = event.metaKey || (event.ctrlKey && !event.altKey);
  const isTaken = numbered !== undefined || key === "Enter" || key === "Tab";
  if (move) offer.value = { ...offer.value, chosen: (chosen + move + symbols.length) % symbols.length };
  else if (isTaken || (key.length === 1 && !isCommand)) accept(numbered ?? symbols[chosen]!);
  else offer.value = undefined;
  if (!move && !isTaken && key !== "Escape") return;
  event.preventDefault();
  event.stopPropagation();
}

let lastField: HTMLElement | undefined;

/** Types where the cursor last was. It gives false if no such field is on the page. */
export function typeSymbol(symbol: string): boolean {
  if (!lastField?.isConnected) return false;
  offer.value = undefined;
  cursorIn(lastField).type(symbol, 0);
  return true;
}

export function listenForSymbols() {
  const fieldOf = ({ target }: Event) => (target as Element).closest?.<HTMLElement>("[data-ipa]");
  addEventListener("focusin", (event) => {
    lastField = fieldOf(event) ?? lastField;
  });
  addEventListener("input", (event) => {
    const field = fieldOf(event);
    // The editor has not read its new text yet, and calls when it has.
    if (field && !field.isContentEditable) offerSymbols(field);
  });
  addEventListener("keydown", onKeyWhileOffering, { capture: true });
  for (const type of ["focusout", "pointerdown"])
    addEventListener(type, ({ target }) => {
      if (!(target as Element).closest?.(".offer")) offer.value = undefined;
    });
}
