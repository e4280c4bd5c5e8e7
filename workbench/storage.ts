import { createStore, del, get, update, values } from "idb-keyval";
import type { Project } from "../src/formats/project.ts";
import type { FamilyFindings } from "./engine/searches.ts";

/** A project as the browser keeps it. */
export interface Kept {
  readonly id: string;
  readonly project: Project;
  /** A reconstruction, with a digest of the words that it was made from. */
  readonly family?: FamilyFindings & { readonly of: string };
  /** Counts the saves, by which a tab sees that another has saved since. */
  readonly revision: number;
  readonly time: number;
}

const store = createStore("verner-workbench", "projects");

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;

export const keptProject = (id: string) => get<Kept>(id, store);

export const keptProjects = async () => (await values<Kept>(store)).sort((a, b) => b.time - a.time);

export const forget = (id: string) => del(id, store);

/** Saves the next revision. It gives false, and saves nothing, if another tab has saved one first. */
export async function keep(kept: Kept): Promise<boolean> {
  let isNext = true;
  await update<Kept>(
    kept.id,
    (stored) => {
      isNext = !stored || stored.revision < kept.revision;
      return isNext ? kept : stored!;
    },
    store,
  );
  return isNext;
}
