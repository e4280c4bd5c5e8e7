import { DEFAULT_READING } from "../../formats/reading.ts";
import { checkLimit } from "../../limits.ts";
import { stressMarkOf } from "../../phonology/stress.ts";
import type { Segment } from "../../phonology/word.ts";
import { forEachLine } from "../notation-error.ts";
import { printRule } from "../print.ts";
import type { Rule } from "../rule.ts";
import type { RuleFile } from "../rule-file.ts";
import { printSettings } from "../settings.ts";
import { MatrixTranslator } from "./features.ts";
import { parseShift } from "./syntax.ts";
import { ShiftTranslator } from "./translation.ts";

export interface ImportedCascade extends RuleFile {
  /** The rule file, with the cascade's comments and stages. */
  readonly text: string;
  /** Where the laws may not do just what DiaSim does. */
  readonly notices: readonly string[];
}

const STAGE = /^\s*[~=]\s*(.*)/s;

/**
 * Translates the text of a DiaSim cascade. A fault is an InputError, with its line and column.
 * `segments` are those of the lexicon, so that a class takes in its rare sounds just as DiaSim's does.
 */
export function importDiaSim(cascade: string, segments: readonly Segment[] = []): ImportedCascade {
  const shifts = cascade.replace(/[$~=].*/g, "");
  const named = [...new Set(shifts.replace(/\[[^[\]]*\]/g, " ").match(/[^\s{};()>/_#@+*]+/g))];
  checkLimit("inventory", named.length, "The cascade");
  const stress = /[ˈˌ]|stres|prim/.test(shifts) || segments.some(stressMarkOf);
  const dialect = { matrices: new MatrixTranslator([...named, ...segments]), stress };
  const reading = DEFAULT_READING;
  const lines = [...printSettings({ reading }), ""];
  const rules: Rule[] = [];
  const divided: number[] = [];
  const approximate: number[] = [];

  forEachLine(cascade.trimEnd(), (line, number) => {
    checkLimit("ruleLength", line.length, `Line ${number}`);
    const [shift = "", ...comment] = line.split("$");
    const stage = STAGE.exec(shift);
    if (comment.length > 0) lines.push(`; ${comment.join("$").trim()}`.trim());
    if (stage) lines.push(`; Stage: ${stage[1]!.trim()}`);
    else if (line.trim() === "" && lines.at(-1) !== "") lines.push("");
    if (stage || shift.trim() === "") return;

    const translator = new ShiftTranslator(shift, dialect);
    const laws = translator.laws(parseShift(shift));
    checkLimit("rules", rules.push(...laws), "The cascade");
    if (laws.length > 1 || shift.includes("[")) lines.push(`; DiaSim: ${shift.trim()}`);
    lines.push(...laws.map(printRule));
    if (laws.length > 1) divided.push(number);
    if (translator.approximate) approximate.push(number);
  });

  const notice = (numbers: number[], what: string) =>
    numbers.length > 0 ? [`${what} (${numbers.length > 1 ? "lines" : "line"} ${numbers.join(", ")}).`] : [];
  const notices = [
    ...notice(
      divided,
      "Wrote a shift with variables or a choice of sequences as several laws, which apply in turn",
    ),
    ...notice(
      approximate,
      "A change of place, manner or vowel quality gives the nearest sound by Verner's features",
    ),
  ];
  return { rules, reading, text: `${lines.join("\n")}\n`, notices };
}
