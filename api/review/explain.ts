import { WORD_LIST } from "../../host/option-names.ts";
import type { WordListOptions } from "../../host/word-files.ts";
import { Derivations } from "../../src/evidence/derivations.ts";
import { type Explanation, explanationOf } from "../../src/evidence/explanation.ts";
import { derivationsByLayer } from "../../src/evidence/strata.ts";
import { Notices } from "../../src/formats/notices.ts";
import { readForm } from "../../src/formats/reading.ts";
import { rowsFor } from "../../src/formats/row-lookup.ts";
import { isProjectFile } from "../../src/formats/source.ts";
import { InputError } from "../../src/input-error.ts";
import { checkOptions } from "../../src/option-check.ts";
import { type EnterOptions, layerCalled, strataWith } from "../../src/rules/entering.ts";
import { lawsFor, strataFor } from "../../src/rules/list-for-laws.ts";
import { withLettersOf } from "../../src/rules/own-letters.ts";
import { INHERITED } from "../../src/rules/stratum.ts";
import type { RuleSource } from "../rule-source.ts";
import type { WordSource } from "./materials.ts";
import { cascadeAt, listOfRun, witnessesAt } from "./materials.ts";

export interface ExplainOptions extends WordListOptions, EnterOptions {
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
  checkOptions(options, [...WORD_LIST, "in", "reflex", "enter"]);
  const file = await cascadeAt(rules, options.to);
  const source = options.in ?? (typeof rules === "string" && isProjectFile(rules) ? rules : undefined);
  const list = source === undefined ? listOfRun(rules) : await witnessesAt(source, file, options);
  const notices = new Notices();
  const cascade = list
    ? { ...file, rules: lawsFor(file, list), strata: strataFor(file, list) }
    : withLettersOf(file, [word, options.reflex ?? ""], { name: "The word", notices });
  const reading = list?.reading ?? cascade.reading;
  const found = list && options.reflex === undefined ? rowsFor(word, list) : [];
  const given = { protoform: readForm(word, reading), reflex: readForm(options.reflex ?? "", reading) };
  if (found.length === 0 && given.protoform.length === 0) throw new InputError(`“${word}” is not a form.`);
  const attested = found.length > 0 || options.reflex !== undefined;
  const { enter } = options;
  // With no reflex to go by, a word is inherited unless it is said to be a loan.
  const stratum =
    enter === undefined
      ? attested
        ? undefined
        : INHERITED
      : (layerCalled(cascade, enter)?.name ?? INHERITED);
  const asked = (found.length > 0 ? found : [given]).map((pair) =>
    stratum ? { ...pair, stratum, aside: undefined } : pair,
  );
  const strata = strataWith(cascade, [enter]);
  // Whether a row is cognate at all, and so has a layer, is judged from the whole list.
  const derivations =
    found.length > 0 && !stratum && strata.length > 0
      ? derivationsByLayer(cascade.rules, list!.pairs, reading, strata)
      : new Derivations(cascade.rules, asked, reading, strata);
  const rows = derivations.rows.filter(({ pair }) => asked.includes(pair));
  return {
    rules: cascade.rules.map((rule) => derivations.print(rule)),
    words: rows.map((row) => explanationOf(derivations, row, attested, cascade.stages)),
    notices: [
      ...(list?.notices ?? notices.sentences),
      ...(list && !attested ? [`The list has no ${word}, so it is derived as a new protoform.`] : []),
    ],
  };
}
