import { linesNamed } from "../../formats/notices.ts";
import { DEFAULT_READING } from "../../formats/reading.ts";
import { InputError } from "../../input-error.ts";
import { checkLimit } from "../../limits.ts";
import { forEachLine } from "../../notation-error.ts";
import { stressMarkOf } from "../../phonology/stress.ts";
import type { Segment } from "../../phonology/word.ts";
import { isMark } from "../../phonology/word.ts";
import { printRule } from "../print.ts";
import type { Rule } from "../rule.ts";
import type { RuleFile, Stage } from "../rule-file.ts";
import { printSettings } from "../settings.ts";
import { soundsInVariants } from "../variants.ts";
import { exactly } from "./classes.ts";
import type { Phones } from "./features.ts";
import { DEFAULT_PHONES, segmentOfSymbol } from "./features.ts";
import { parseShift, symbolsIn } from "./syntax.ts";
import { ShiftTranslator } from "./translation.ts";

export interface ImportedCascade extends RuleFile {
  /** The rule file, with the cascade's comments and stages. */
  readonly text: string;
  /** Where the laws may not do just what the other tool does. */
  readonly notices: readonly string[];
}

const STAGE = /^\s*[~=]\s*(.*)/s;

/** The segments that the words can begin with, and a law that gives two symbols for one phone the usual one. */
function startingSegments(cascade: string, lexicon: readonly Segment[], phones: Phones) {
  const shifts = cascade.replace(/[$~=].*/g, "");
  const named = [...new Set(symbolsIn(shifts, phones.features))].map(segmentOfSymbol);
  checkLimit("inventory", named.length, "The cascade");
  const unknown = lexicon.filter((segment) => !isMark(segment) && phones.usual(segment) === undefined);
  if (unknown.length > 0)
    throw new InputError(`The table of symbols lacks ${unknown.join(" ")}, which the lexicon has.`);
  const hasStress = /[ˈˌ]|stres|prim/.test(shifts) || lexicon.some(stressMarkOf);
  const assumed = phones.assumed;
  const given = [
    ...new Set([...lexicon, ...assumed.filter((segment) => hasStress || !stressMarkOf(segment))]),
  ];
  const synonyms = given.filter((segment) => (phones.usual(segment) ?? segment) !== segment);
  const law: Rule = {
    target: [{ kind: "set", members: synonyms.map((segment) => exactly(segment, given)) }],
    change: [{ kind: "mapping", members: synonyms.map((segment) => [phones.usual(segment)!]) }],
    left: [],
    right: [],
  };
  const present = [...given, ...named].flatMap((segment) =>
    isMark(segment) ? [] : (phones.usual(segment) ?? []),
  );
  return { present: [...new Set(present)], laws: synonyms.length > 0 ? [law] : [] };
}

/**
 * Translates the text of a DiaSim cascade. A fault is an InputError, with its line and column.
 * `segments` are those of the lexicon, so that a class takes in its rare sounds just as DiaSim's does.
 */
export function importDiaSim(
  cascade: string,
  segments: readonly Segment[] = [],
  phones = DEFAULT_PHONES,
): ImportedCascade {
  const start = startingSegments(cascade, segments, phones);
  const reading = DEFAULT_READING;
  const rules = start.laws;
  const lines = [...printSettings({ reading, segments }), "", ...rules.map(printRule)];
  const stages: Stage[] = [];
  const divided: number[] = [];
  let { present } = start;
  let sounds = 0;
  forEachLine(cascade.trimEnd(), (line, number) => {
    checkLimit("ruleLength", line.length, `Line ${number}`);
    const [shift = "", ...comment] = line.split("$");
    const stage = STAGE.exec(shift);
    const name = stage?.[1]?.replace(/[;\s]+/gu, " ").trim();
    if (comment.length > 0) lines.push(`; ${comment.join("$").trim()}`.trim());
    if (name) {
      lines.push(`@stage ${name}`);
      stages.push({ name, after: rules.length });
    } else if (line.trim() === "" && lines.at(-1) !== "") lines.push("");
    if (stage || shift.trim() === "") return;
    const translator = new ShiftTranslator(shift, phones, present);
    const laws = translator.laws(parseShift(shift, phones.features));
    present = [...translator.after];
    checkLimit("rules", rules.push(...laws), "The cascade");
    for (const law of laws) sounds += soundsInVariants(law);
    checkLimit("ruleSounds", sounds, "The cascade");
    if (laws.length !== 1 || shift.includes("[")) lines.push(`; DiaSim: ${shift.trim()}`);
    lines.push(...laws.map(printRule));
    if (laws.length > 1) divided.push(number);
  });
  const notices =
    divided.length > 0 ? [`Wrote a shift as several laws, which apply in turn: ${linesNamed(divided)}.`] : [];
  return { rules, reading, stages, text: `${lines.join("\n")}\n`, notices };
}
