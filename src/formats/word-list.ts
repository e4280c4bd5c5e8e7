import { affixesOf } from "./affixes.ts";
import { chosenIn, type LanguageChoice, type Lexicon } from "./lexicon.ts";
import { type PairOptions, type WordList, wordListOf } from "./pairs.ts";
import { parseLexicon } from "./parse-lexicon.ts";
import type { Source } from "./source.ts";
import type { TableOptions } from "./table.ts";
import { projectIn } from "./table.ts";

export type { WrittenPair } from "./lexicon.ts";
export { type PairOptions, type WordList, wordListOf } from "./pairs.ts";

export interface ListOptions extends LanguageChoice, TableOptions, PairOptions {}

/** Reads protoforms and reflexes from a table, a LingPy list or a CLDF dataset. */
export async function parseWordList(source: Source, given: ListOptions = {}): Promise<WordList> {
  const options = await withProjectOptions(source, given);
  return wordListIn(await parseLexicon(source, options), options);
}

/** A project of the workbench says how it is read, wherever an option does not say otherwise. */
export async function withProjectOptions<Options extends ListOptions>(
  source: Source,
  given: Options,
): Promise<Options> {
  const project = await projectIn(source);
  if (!project) return given;
  const set = Object.entries(given).filter(([, value]) => value !== undefined && value?.length !== 0);
  return { ...(await import("./project.ts")).optionsOf(project), ...Object.fromEntries(set) } as Options;
}

/** The pairs of one ancestor and one daughter. */
export function wordListIn(lexicon: Lexicon, options: ListOptions = {}): WordList {
  const [from, to] = chosenIn(lexicon, options);
  if (lexicon.languages.length > 2 && !(options.from && options.to) && to.role !== "daughter")
    lexicon.notices.add(`Paired ${from.name} with ${to.name}`);
  const isNamed = !/^(reflex|daughter|output|column \d|\d*$)/i.test(to.name);
  const declaredAffixes = affixesOf(options.declaredAffixes ?? [], isNamed ? to : undefined);
  if (options.declaredAffixes && declaredAffixes.length === 0)
    lexicon.notices.add(`No affixes are declared for ${to.name}`);
  const list = wordListOf(lexicon.pair(from, to), { ...options, declaredAffixes }, lexicon);
  return isNamed ? { ...list, languages: [from.name, to.name] } : list;
}
