import type { Project } from "../../src/formats/project.ts";

const UNDO_STEPS = 200;

/** What is known of an edit, beside what it changes. */
export interface Action {
  /** As it follows "Undo", such as "the search". */
  readonly label: string;
  /** The text field in which Ctrl+Z may take it back. */
  readonly field?: string;
  /** Edits in a row with the same run, such as the keystrokes in one cell, are one step. */
  readonly run?: string;
}

/** `project` is the one that undoing or redoing the step leads to. */
export type Step<Extra> = Action & Extra & { readonly project: Project };

export interface History<Extra = unknown> {
  readonly project: Project;
  /** The project before the last step, undo or redo, against which its effect is shown. */
  readonly previous: Project;
  readonly past: readonly Step<Extra>[];
  readonly future: readonly Step<Extra>[];
  /** The run that the next edit may continue. */
  readonly run?: string;
}

export const historyOf = <Extra>(project: Project): History<Extra> => ({
  project,
  previous: project,
  past: [],
  future: [],
});

/** An edit that changes nothing is no step. */
export function committed<Extra>(
  history: History<Extra>,
  project: Project,
  action: Action & Extra,
): History<Extra> {
  if (project === history.project) return history;
  const { run } = action;
  if (run !== undefined && run === history.run) return { ...history, project };
  const past = [...history.past.slice(1 - UNDO_STEPS), { ...action, project: history.project }];
  return { project, previous: history.project, past, future: [], run };
}

export type Direction = "undo" | "redo";

export const nextStep = <Extra>({ past, future }: History<Extra>, direction: Direction) =>
  (direction === "undo" ? past : future).at(-1);

export function stepped<Extra>(history: History<Extra>, direction: Direction): History<Extra> {
  const step = nextStep(history, direction);
  if (!step) return history;
  const { project, past, future } = history;
  const inverse = { ...step, project };
  const stacks =
    direction === "undo"
      ? { past: past.slice(0, -1), future: [...future, inverse] }
      : { past: [...past, inverse], future: future.slice(0, -1) };
  return { project: step.project, previous: project, ...stacks };
}
