import { batch, computed, signal } from "@preact/signals";
import type { CascadeKey, Project } from "../src/formats/project.ts";
import { cascadeKeyOf, linesOf } from "../src/formats/project.ts";
import type { TraceEvent } from "../traces/events.ts";
import type { Action, Direction, History } from "./document/history.ts";
import { committed, historyOf, nextStep, stepped } from "./document/history.ts";
import type { WordRef } from "./document/word-ref.ts";
import type { CorrespondenceKey } from "./family/correspondences.ts";

export type View = "words" | "protoforms" | "sounds" | "laws" | "dictionary" | "trace";

/** What the user is looking at. It holds only ids, so it stays right whatever happens to the project. */
export interface Selection {
  readonly view: View;
  readonly row?: string;
  readonly column?: string;
  readonly branch?: CascadeKey;
  readonly line?: string;
  readonly word?: WordRef;
  readonly set?: string;
  readonly correspondence?: CorrespondenceKey;
}

/** A search that is under way. The project stays as it was until the search ends, and cannot be edited meanwhile. */
export interface Search {
  readonly status: string;
  readonly isStopping: boolean;
  /** The project with the laws so far. */
  readonly preview?: Project;
  readonly stop: () => void;
}

export const history = signal<History<{ readonly selection: Selection }> | undefined>(undefined);
export const project = computed(() => history.value?.project);
/** Counts the projects that were opened, so that no view carries anything over from one to the next. */
export const opened = signal(0);
export const selection = signal<Selection>({ view: "words" });
export const running = signal<Search | undefined>(undefined);
/** The trace of the last search. */
export const events = signal<readonly TraceEvent[] | undefined>(undefined);
/** What the user should know now, until they dismiss it. */
export const message = signal<string | undefined>(undefined);
/** What has just happened, until the next edit. */
export const status = signal("");

export function select(change: Partial<Selection>) {
  selection.value = { ...selection.value, ...change };
}

function firstView(open: Project): View {
  if (open.kind === "family") return open.reconstruction ? "protoforms" : "words";
  return linesOf(open, cascadeKeyOf(open)).some(({ text }) => text) ? "laws" : "words";
}

/** Shows another project, or none. */
export const show = (next?: Project) =>
  batch(() => {
    opened.value++;
    running.value?.stop();
    running.value &&= { ...running.value, preview: undefined };
    history.value = next && historyOf(next);
    selection.value = { view: next ? firstView(next) : "words" };
    [events.value, message.value, status.value] = [undefined, undefined, ""];
  });

/** The one way to change the project. */
export function edit(action: Action, change: (before: Project) => Project) {
  const before = history.value;
  if (!before || running.value) return;
  history.value = committed(before, change(before.project), { ...action, selection: selection.value });
  status.value = "";
}

/** The next keystroke begins a new step. */
export function endRun() {
  if (history.value?.run !== undefined) history.value = { ...history.value, run: undefined };
}

/** Undoes or redoes a step, and shows where it was made. From inside a text `field`, only a step that was made there. */
export function step(direction: Direction, field?: string) {
  const next = history.value && nextStep(history.value, direction);
  if (!next || running.value) return;
  if (field !== undefined && field !== next.field) {
    status.value = `Nothing to ${direction} in this field. The button ${direction}es ${next.label}.`;
    return;
  }
  batch(() => {
    history.value = stepped(history.value!, direction);
    selection.value = next.selection;
    status.value = `${direction === "undo" ? "Undid" : "Redid"} ${next.label}.`;
  });
}

/** Runs some work, and shows what goes wrong with it. */
export const reporting = (work: Promise<unknown>) =>
  work.catch((error) => {
    message.value = error.message;
  });
