import { WORD_LIST } from "../../host/option-names.ts";
import type { WordListOptions } from "../../host/word-files.ts";
import { Derivations } from "../../src/evidence/derivations.ts";
import { type Explanation, explanationOf } from "../../src/evidence/explanation.ts";
import { Notices } from "../../src/formats/notices.ts";
import { readForm } from "../../src/formats/reading.ts";
import { rowsFor } from "../../src/formats/row-lookup.ts";
import { isProjectFile } from "../../src/formats/source.ts";
import { InputError } from "../../src/input-error.ts";
import { checkOptions } from "../../src/option-check.ts";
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
