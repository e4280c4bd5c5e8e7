import type { WordListOptions } from "../../host/word-files.ts";
import { readForm, shownForm } from "../../src/formats/reading.ts";
import type { WordList } from "../../src/formats/word-list.ts";
import { InputError } from "../../src/input-error.ts";
import type { Word } from "../../src/phonology/word.ts";
import { count } from "../../src/reports/wording.ts";
import type { RuleFile } from "../../src/rules/rule-file.ts";
import type { WordSource } from "../review/materials.ts";
import { listAt } from "../review/materials.ts";

export interface WordOptions extends WordListOptions {
  /** Rows to ignore, each named by its protoform, its reflex or its gloss. */
  readonly leaveOut?: readonly string[];
}

function leavingOut(list: WordList, names: readonly string[]): WordList {
  const { pairs, reading } = list;
  const bare = (word: Word) => shownForm(word, { ...reading, ignoreStress: true }).join("");
  const left = new Set(
    names.flatMap((name) => {
      const form = bare(readForm(name, reading));
      const rows = pairs.filter(
        ({ protoform, reflex, gloss }) =>
          bare(protoform) === form || bare(reflex) === form || gloss === name.normalize("NFC"),
      );
      if (rows.length === 0) throw new InputError(`Cannot leave out ${name}: no row has that form or gloss.`);
      return rows;
    }),
  );
  if (left.size === pairs.length) throw new InputError("Every row is left out.");
  const lines = [...left].map(({ line }) => line!).sort((a, b) => a - b);
  const notice = `Left out ${count(left.size, "row")} (${left.size === 1 ? "line" : "lines"} ${lines.join(", ")}).`;
  return { ...list, pairs: pairs.filter((pair) => !left.has(pair)), notices: [...list.notices, notice] };
}

/** With a cascade to start from, forms are read as its rule file says. */
export async function wordsFrom(
  source: WordSource,
  options: WordOptions,
  start?: RuleFile,
): Promise<WordList> {
  const list = await listAt(source, start, options);
  return options.leaveOut?.length ? leavingOut(list, options.leaveOut) : list;
}
