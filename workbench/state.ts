import { signal } from "@preact/signals";
import { digest } from "../src/digest.ts";
import type { Project } from "../src/formats/project.ts";
import { lawTextOf, withLawText } from "../src/formats/project.ts";
import type { TraceEvent } from "../traces/events.ts";
import type { Kept } from "./storage.ts";
import { keep, keptProject, keptProjects, newId } from "./storage.ts";

export type View = "words" | "laws" | "family" | "trace";

const UNDO_STEPS = 200;
const OPEN_IN_THIS_TAB = "verner-project";

export const project = signal<Project | undefined>(undefined);
export const family = signal<Kept["family"]>(undefined);
export const view = signal<View>("words");
export const events = signal<readonly TraceEvent[] | undefined>(undefined);
/** What the user should know now, until they dismiss it. */
export const message = signal<string | undefined>(undefined);
export const past = signal<readonly Project[]>([]);
export const future = signal<readonly Project[]>([]);
/** The search that is under way. Nothing can be edited meanwhile. */
export const running = signal<{ readonly status: string; readonly stop: () => void } | undefined>(undefined);

let place = { id: "", revision: 0 };
let lastEdit: string | undefined;
let saving: Promise<unknown> = Promise.resolve();
let isDirty = false;

async function saveNow() {
  if (!isDirty || !project.value) return;
  isDirty = false;
  const own = place;
  const kept = {
    ...own,
    revision: own.revision + 1,
    project: project.value,
    family: family.value,
    time: Date.now(),
  };
  if (await keep(kept)) {
    own.revision = kept.revision;
    return;
  }
  const copy = {
    ...kept,
    id: newId(),
    revision: 1,
    project: { ...kept.project, name: `${kept.project.name} (copy)` },
  };
  await keep(copy);
  if (own !== place) return;
  settleAt(copy);
  project.value = { ...project.value, name: copy.project.name };
  message.value = "Another tab changed this project too. Both are kept: this tab now works on a copy.";
}

export function save() {
  isDirty = true;
  saving = saving.then(saveNow).catch(() => {
    message.value = "This browser cannot keep your work. Download the project before you leave.";
  });
}

function settleAt({ id, revision }: Pick<Kept, "id" | "revision">) {
  place = { id, revision };
  sessionStorage.setItem(OPEN_IN_THIS_TAB, id);
}

export function show(kept: Omit<Kept, "time">) {
  settleAt(kept);
  [past.value, future.value, events.value, family.value, lastEdit] = [
    [],
    [],
    undefined,
    kept.family,
    undefined,
  ];
  project.value = kept.project;
  view.value = kept.family ? "family" : lawTextOf(kept.project) ? "laws" : "words";
}

export function begin(fresh: Project, id = newId()) {
  message.value = undefined;
  show({ id, revision: 0, project: fresh });
  save();
}

export async function close() {
  await saving;
  sessionStorage.setItem(OPEN_IN_THIS_TAB, "");
  project.value = undefined;
}

/** Opens what this tab had open, or else the page's own project as it was last left, or else the latest. */
export async function restore(embedded: Project | null) {
  const own = embedded ? `page-${digest(JSON.stringify(embedded))}` : undefined;
  const id = sessionStorage.getItem(OPEN_IN_THIS_TAB);
  if (id === "") return;
  const wanted = id ?? own;
  const kept = await (wanted ? keptProject(wanted) : keptProjects().then(([latest]) => latest)).catch(
    () => undefined,
  );
  if (kept) show(kept);
  else if (embedded) begin(embedded, own);
}

/** Takes up what another tab has saved since. */
export async function catchUp() {
  await saving;
  const kept =
    project.value && !running.value ? await keptProject(place.id).catch(() => undefined) : undefined;
  if (!kept || kept.revision <= place.revision || isDirty) return;
  past.value = [...past.value, project.value!];
  settleAt(kept);
  [project.value, family.value] = [kept.project, kept.family];
}

/** Changes the project. Edits in a row with the same `run`, such as the keystrokes in one line, are undone together. */
export function edit(change: (before: Project) => Project, run?: string) {
  const before = project.value!;
  if (run === undefined || run !== lastEdit) past.value = [...past.value.slice(-UNDO_STEPS), before];
  [lastEdit, future.value] = [run, []];
  project.value = change(before);
  save();
}

function travel(from: typeof past, to: typeof past) {
  if (from.value.length === 0 || running.value) return;
  to.value = [...to.value, project.value!];
  project.value = from.value.at(-1);
  [from.value, lastEdit] = [from.value.slice(0, -1), undefined];
  save();
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

export const editLaws = (text: string, run?: string) => edit((before) => withLawText(before, text), run);

export const withCell = (before: Project, row: number, column: number, text: string): Project => ({
  ...before,
  table: { ...before.table, rows: before.table.rows.with(row, before.table.rows[row]!.with(column, text)) },
});

/** The project with a column of this name, and that column's place. */
export function withColumn(before: Project, name: string): [Project, number] {
  const { header, rows } = before.table;
  if (header.includes(name)) return [before, header.indexOf(name)];
  return [
    { ...before, table: { header: [...header, name], rows: rows.map((cells) => [...cells, ""]) } },
    header.length,
  ];
}

/** Runs some work, and shows what goes wrong with it. */
export const reporting = (work: Promise<unknown>) =>
  work.catch((error) => {
    message.value = error.message;
  });
