import { WORD_LIST } from "../../host/option-names.ts";
import type { WordListOptions } from "../../host/word-files.ts";
import { Derivations } from "../../src/evidence/derivations.ts";
import { type Explanation, explanationOf } from "../../src/evidence/explanation.ts";
import { Notices } from "../../src/formats/notices.ts";
import type { Pair } from "../../src/formats/pair.ts";
import { readForm, shownForm } from "../../src/formats/reading.ts";
import { isProjectFile } from "../../src/formats/source.ts";
import type { WordList } from "../../src/formats/word-list.ts";
import { InputError } from "../../src/input-error.ts";
import { checkOptions } from "../../src/option-check.ts";
import { spaced, type Word } from "../../src/phonology/word.ts";
import { lawsFor } from "../../src/rules/list-for-laws.ts";
import { withLettersOf } from "../../src/rules/own-letters.ts";
import type { RuleSource } from "../rule-source.ts";
import type { WordSource } from "./materials.ts";
import { cascadeAt, listOfRun, witnessesAt } from "./materials.ts";

export interface ExplainOptions extends WordListOptions {
  /** A word list or run folder in which to look the word up. */
  readonly in?: WordSource;
  /** What the word should become, in place of looking it up. */
  readonly reflex?: string;
}

export interface ExplainResult {
  readonly rules: readonly string[];
  /** One for each row of the list that has the word. */
  readonly words: readonly Explanation[];
  readonly notices: readonly string[];
}

/** The rows with this protoform, or else with this reflex, or else with this gloss. */
function rowsFor(text: string, { pairs, reading }: WordList): Pair[] {
  const plain = (word: Word) => spaced(shownForm(word, { ...reading, ignoreStress: true }));
  const wanted = plain(readForm(text, reading));
  const among = (first: Word, others: readonly Word[] = []) => [first, ...others].map(plain).includes(wanted);
  const tests = [
    (pair: Pair) => among(pair.protoform, pair.otherProtoforms),
    (pair: Pair) => among(pair.reflex, pair.otherReflexes),
    (pair: Pair) => pair.gloss?.toLowerCase() === text.normalize("NFC").toLowerCase(),
  ];
  return tests.map((test) => pairs.filter(test)).find((rows) => rows.length > 0) ?? [];
}

/** Derives one word law by law, and says why each other law leaves it alone. */
export async function explain(
  rules: RuleSource,
  word: string,
  options: ExplainOptions = {},
): Promise<ExplainResult> {
  checkOptions(options, [...WORD_LIST, "in", "reflex"]);
  const file = await cascadeAt(rules, options.to);
  const source = options.in ?? (typeof rules === "string" && isProjectFile(rules) ? rules : undefined);
  const list = source === undefined ? listOfRun(rules) : await witnessesAt(source, file, options);
  const notices = new Notices();
  const cascade = list
    ? { ...file, rules: lawsFor(file, list) }
    : withLettersOf(file, [word, options.reflex ?? ""], { name: "The word", notices });
  const reading = list?.reading ?? cascade.reading;
  const found = list && options.reflex === undefined ? rowsFor(word, list) : [];
  const given = { protoform: readForm(word, reading), reflex: readForm(options.reflex ?? "", reading) };
  if (found.length === 0 && given.protoform.length === 0) throw new InputError(`“${word}” is not a form.`);
  const attested = found.length > 0 || options.reflex !== undefined;
  const derivations = new Derivations(cascade.rules, found.length > 0 ? found : [given], reading);
  return {
    rules: cascade.rules.map((rule) => derivations.print(rule)),
    words: derivations.rows.map((row) => explanationOf(derivations, row, attested, cascade.stages)),
    notices: [
      ...(list?.notices ?? notices.sentences),
      ...(list && !attested ? [`The list has no ${word}, so it is derived as a new protoform.`] : []),
    ],
  };
}
