import { batch, computed, signal } from "@preact/signals";
import { digest } from "../src/digest.ts";
import type { Project } from "../src/formats/project.ts";
import { newId } from "../src/formats/project.ts";
import { printProject } from "../src/formats/project-file.ts";
import { PROJECT_ENDING } from "../src/formats/source.ts";
import { historyOf } from "./document/history.ts";
import { saveFile } from "./parts/save-file.ts";
import { history, message, project, running, show, status } from "./state.ts";
import type { Kept, SavedFile } from "./storage.ts";
import { inMemory, keep, keptProject, projectIn } from "./storage.ts";

// Keeps the open project in the browser, and knows when it was last saved to a file.

/** Where the open project is kept. */
interface Place {
  id: string;
  revision: number;
  isCopy?: boolean;
  /** The project as it was last handed to the browser. */
  project?: Project;
  /** What still waits to be written. */
  waiting?: Pick<Kept, "project" | "file">;
}

let place: Place | undefined;
let writing: Promise<unknown> = Promise.resolve();
let writes = 0;
/** Tells this page from others, which may be opened in the same tab or written to the same path. */
let pageId = "";

/** The time of the last file, and the project that it holds if that is known. */
const lastFile = signal<{ readonly time: number; readonly project?: Project } | undefined>(undefined);

export const savedFile = computed(
  (): SavedFile | undefined =>
    lastFile.value && { time: lastFile.value.time, isCurrent: lastFile.value.project === project.value },
);

export const browserKeepsIt = signal(true);

/** A tab remembers its project in its own entry of the browser's history, which outlasts a reload and needs no storage. */
const remember = (id: string | null) => window.history.replaceState({ pageId, id }, "");

async function write(own: Place) {
  const { waiting } = own;
  if (!waiting) return;
  own.waiting = undefined;
  const next = () =>
    keep({ ...waiting, id: own.id, revision: own.revision + 1, isCopy: own.isCopy, time: Date.now() });
  let outcome = await next();
  if (outcome === "overtaken") {
    Object.assign(own, { id: newId(), revision: 0, isCopy: true });
    outcome = await next();
    if (own === place) remember(own.id);
    message.value = "Another tab changed this project too. Both are kept: this tab now works on a copy.";
  }
  if (outcome === "stored") own.revision++;
  browserKeepsIt.value = outcome === "stored";
}

function save() {
  const own = place;
  if (!own || !project.peek()) return;
  own.project = project.peek()!;
  own.waiting = { project: own.project, file: savedFile.peek() };
  writes++;
  writing = writing.then(() => write(own)).finally(() => writes--);
}

let hasAskedToPersist = false;

project.subscribe((now) => {
  if (!now || !place || now === place.project) return;
  save();
  if (hasAskedToPersist) return;
  // Some browsers ask the user, so this waits for the first edit. One that refuses changes nothing.
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
});

function settle({ id, revision, isCopy, file }: Omit<Kept, "project" | "time">, opened: Project) {
  place = { id, revision, isCopy, project: opened };
  lastFile.value = file && { time: file.time, project: file.isCurrent ? opened : undefined };
  remember(id);
}

/** Opens a project that the browser does not have yet. `fileTime` is that of its file, if it came from one. */
export function begin(fresh: Project, { id = newId(), fileTime }: { id?: string; fileTime?: number } = {}) {
  batch(() => {
    settle(
      { id, revision: 0, file: fileTime === undefined ? undefined : { time: fileTime, isCurrent: true } },
      fresh,
    );
    show(fresh);
  });
  save();
}

export async function reopen(id: string): Promise<boolean> {
  const kept = await keptProject(id);
  if (!kept) return false;
  const opened = projectIn(kept);
  batch(() => {
    settle(kept, opened);
    show(opened);
  });
  browserKeepsIt.value = !inMemory.has(id);
  return true;
}

export async function close() {
  await writing;
  place = undefined;
  remember(null);
  show(undefined);
}

/** Opens what this tab had open before a reload, or else the page's own project as it was last left. */
export async function restore(embedded: Project | null) {
  pageId = `page-${digest(JSON.stringify(embedded))}`;
  const { state } = window.history;
  const id: string | null = state?.pageId === pageId ? state.id : embedded && pageId;
  if (id !== null && !(await reopen(id)) && embedded && !(await reopen(pageId)))
    begin(embedded, { id: pageId });
}

/** Takes up what another tab has saved since. The steps before it are dropped, since undoing one would undo that tab's work. */
export async function catchUp() {
  await writing;
  const own = place;
  const kept = own && (await keptProject(own.id));
  if (!kept || own !== place || writes > 0 || running.value || inMemory.has(own.id)) return;
  if (kept.revision <= own.revision) return;
  const theirs = projectIn(kept);
  // The other tab may only have saved a file.
  const isChanged = JSON.stringify(theirs) !== JSON.stringify(project.value);
  batch(() => {
    settle(kept, isChanged ? theirs : project.value!);
    if (!isChanged) return;
    history.value = historyOf(theirs);
    status.value = "Took up the changes from another tab. Undo starts from here.";
  });
}

export function saveToFile() {
  const open = project.value;
  if (!open) return;
  saveFile((open.name || "Untitled") + PROJECT_ENDING, printProject(open));
  lastFile.value = { time: Date.now(), project: open };
  save();
}

/** Whether closing the page now would lose work. */
export const hasUnkeptWork = () => writes > 0 || [...inMemory.values()].some(({ file }) => !file?.isCurrent);
