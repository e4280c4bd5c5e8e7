import { createStore, del, get, update, values } from "idb-keyval";
import type { Project } from "../src/formats/project.ts";
import { projectOf } from "../src/formats/project-file.ts";
import type { FamilyTable } from "../src/problems/family/table.ts";
import type { FindingsWithLaws } from "../src/problems/project-reconstruction.ts";
import { withFindings } from "../src/problems/project-reconstruction.ts";

/** When a project was last saved to a file, and whether that file has it as it is now. */
export interface SavedFile {
  readonly time: number;
  readonly isCurrent: boolean;
}

/** A project as the browser keeps it. */
export interface Kept {
  readonly id: string;
  /** Counts the saves, by which a tab sees that another has saved since. */
  readonly revision: number;
  readonly time: number;
  readonly file?: SavedFile;
  /** Whether it began when two tabs changed one project. */
  readonly isCopy?: boolean;
  /** Of any version. `projectIn` reads it. */
  readonly project: Pick<Project, "name"> & { readonly table: { readonly rows: readonly unknown[] } };
  /** Version 1 kept a reconstruction beside the project. */
  readonly family?: {
    readonly table: FamilyTable;
    readonly found: FindingsWithLaws;
    readonly isPartial: boolean;
  };
}

export function projectIn({ project, family }: Kept): Project {
  const read = projectOf(project, project.name);
  return family ? withFindings(read, family.table, family.found, family.isPartial) : read;
}

const store = createStore("verner-workbench", "projects");

/** What the browser would not take, as where site data is blocked or full. It lasts until the page is closed. */
export const inMemory = new Map<string, Kept>();

/** Opening the database throws at once where site data is blocked. */
const orNothing = async <T>(read: () => Promise<T>) => {
  try {
    return await read();
  } catch {
    return undefined;
  }
};

export const keptProject = async (id: string) =>
  inMemory.get(id) ?? (await orNothing(() => get<Kept>(id, store)));

export async function keptProjects(): Promise<Kept[]> {
  const stored = (await orNothing(() => values<Kept>(store))) ?? [];
  return [...inMemory.values(), ...stored.filter(({ id }) => !inMemory.has(id))].sort(
    (a, b) => b.time - a.time,
  );
}

export async function forget(id: string) {
  inMemory.delete(id);
  await orNothing(() => del(id, store));
}

/** Saves the revision after `kept.revision - 1`. It is `overtaken`, and not saved, if another tab has saved one first. */
export async function keep(kept: Kept): Promise<"stored" | "overtaken" | "refused"> {
  let isOvertaken = false;
  const choose = (stored?: Kept) => {
    isOvertaken = stored !== undefined && stored.revision >= kept.revision;
    return isOvertaken ? stored! : kept;
  };
  const isWritten = await orNothing(() => update(kept.id, choose, store).then(() => true));
  if (!isWritten) {
    inMemory.set(kept.id, kept);
    return "refused";
  }
  inMemory.delete(kept.id);
  return isOvertaken ? "overtaken" : "stored";
}
