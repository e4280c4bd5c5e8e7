import { listenForSymbols } from "./ipa/typing.ts";
import { catchUp, hasUnkeptWork, saveToFile } from "./keeping.ts";
import { tryFiles } from "./opening.ts";
import { endRun, project, reporting, step } from "./state.ts";

function onShortcut(event: KeyboardEvent) {
  const key = event.key.toLowerCase();
  if (!project.value || !(event.ctrlKey || event.metaKey) || event.altKey || !["s", "y", "z"].includes(key))
    return;
  const text = (event.target as Element).closest?.<HTMLElement>("input, textarea, [contenteditable]");
  // A field that is no part of the project, such as a search box, keeps the browser's own undo.
  if (key !== "s" && text && text.dataset.field === undefined) return;
  event.preventDefault();
  if (key === "s") saveToFile();
  else step(key === "y" || event.shiftKey ? "redo" : "undo", text?.dataset.field);
}

/** The browser has one undo for the whole page, which from a search box would reach into the project's fields. */
function onBrowserUndo(event: InputEvent) {
  const { field } = (event.target as HTMLElement).dataset;
  if (field !== undefined && event.inputType.startsWith("history")) event.preventDefault();
}

function onDrag(event: DragEvent) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if ((event.target as Element).closest?.("[data-takes-files]")) return;
  event.stopPropagation();
  if (event.type === "drop") tryFiles([...event.dataTransfer.files]);
}

/** When the focused control is removed, the focus goes to the region that held it, or to the new view's main button. */
function keepFocus(page: HTMLElement) {
  let last: { readonly control: Element; readonly region: HTMLElement | null } | undefined;
  addEventListener("pointerdown", () => {
    last = undefined;
  });
  for (const type of ["focusin", "click"])
    addEventListener(
      type,
      () => {
        const control = document.activeElement;
        if (control && control !== document.body)
          last = { control, region: control.parentElement!.closest<HTMLElement>("[data-region]") };
      },
      { capture: true },
    );
  new MutationObserver(() => {
    if (!last || last.control.isConnected || document.activeElement !== document.body) return;
    const next = last.region?.isConnected ? last.region : page.querySelector<HTMLElement>("[data-landing]");
    next?.focus({ preventScroll: true });
  }).observe(page, { childList: true, subtree: true });
}

/** Undo and save anywhere, a file dropped anywhere, and what other tabs have saved while this one was behind. */
export function listen(page: HTMLElement) {
  addEventListener("keydown", onShortcut);
  addEventListener("beforeinput", onBrowserUndo, { capture: true });
  addEventListener("focusout", () => queueMicrotask(endRun));
  for (const type of ["dragover", "drop"] as const) addEventListener(type, onDrag, { capture: true });
  for (const type of ["focus", "visibilitychange"]) addEventListener(type, () => reporting(catchUp()));
  addEventListener("beforeunload", (event) => hasUnkeptWork() && event.preventDefault());
  keepFocus(page);
  listenForSymbols();
}
