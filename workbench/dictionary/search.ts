import { signal } from "@preact/signals";
import { cascadeKeyOf, linesOf, type Project } from "../../src/formats/project.ts";
import type { Reflexes } from "../engine/dictionary.ts";
import { engines } from "../engine/engine.ts";
import { whileRunning } from "../searching.ts";
import { opened, project, status } from "../state.ts";

/** The last search of a dictionary. It is no part of the project, since it is quickly made again. */
const last = signal<{ opened: number; searched: Project; found: Reflexes } | undefined>(undefined);

export const searchDictionary = () =>
  whileRunning(
    (controls, searched) => engines.searching.search("findReflexes", controls, searched),
    (found) => {
      if (found) last.value = { opened: opened.value, searched: project.value!, found };
      status.value = found ? "The dictionary has been searched." : "Stopped.";
    },
  );

/** What was found for this project's two languages, and whether its laws and lists are still as they were. */
export function reflexesIn(now: Project) {
  if (last.value?.opened !== opened.value) return undefined;
  const { searched, found } = last.value;
  if (searched.options.from !== now.options.from || searched.options.to !== now.options.to) return undefined;
  const key = cascadeKeyOf(now);
  const isCurrent =
    linesOf(searched, key) === linesOf(now, key) && searched.dictionaries === now.dictionaries;
  return { ...found, isCurrent };
}
