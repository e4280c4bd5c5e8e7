import { stratumIn } from "../formats/stratum-names.ts";
import { InputError } from "../input-error.ts";
import { checkLimit } from "../limits.ts";
import { forEachLine, NotationError } from "../notation-error.ts";
import type { Segment, Word } from "../phonology/word.ts";
import { looksParallel } from "./misreadings.ts";
import { notationFor } from "./notation.ts";
import { parseLaw } from "./parse.ts";
import { printerFor } from "./print.ts";
import type { Rule } from "./rule.ts";
import { writtenBy } from "./rule.ts";
import type { Settings } from "./settings.ts";
import { printSettings, printValue, SettingsReader, valuesOf } from "./settings.ts";
import { INHERITED, inOrderOfEntry, type Stratum, stratumNamed } from "./stratum.ts";
import { memberCount, type TermBody, type WrittenLaw } from "./term.ts";
import { TermReader } from "./terms.ts";
import { soundsInVariants } from "./variants.ts";

/** The language as it was after some of the laws. */
export interface Stage {
  readonly name: string;
  /** How many laws come before it. */
  readonly after: number;
}

/** A cascade, with what must be done to a form before the cascade can be applied to it. */
export interface RuleFile extends Settings {
  readonly rules: readonly Rule[];
  readonly stages?: readonly Stage[];
  /** The layers of loans. `rules` are the laws of the inherited words. */
  readonly strata?: readonly Stratum[];
  /** Capitals that a law tests and that nothing in the file explains. Each is a fault unless a word has it. */
  readonly undeclared?: readonly { readonly segment: Segment; readonly fault: string }[];
  /** Laws such as `p t k > b d g` in a file that Verner did not write. `apply` refuses one if no word has the sequence. */
  readonly parallel?: readonly number[];
}

const STAGE = /^\s*@stage\b\s*([^;]*)/iu;
const STRATUM = /^\s*@stratum\b/iu;
const ADAPTATION = /^\s*@adapt\b/iu;
const SETTING = /^\s*@(?!(?:stage|stratum|adapt)\b)[a-z]/i;

/** No law begins with #, so such a line is a comment too, unless it looks like a mistaken law. */
const NO_LAW = /^[\s\p{Cf}]*(?:$|;|#[^>→]*$)/u;

/** The number before a law that was copied from a paper, or from Verner's own output. */
const NUMBER = /^\s*(?:\d+[.)]|\(\d+\))\s/;

/** `N = m n ŋ` */
const CLASS = /^\s*(\p{Lu}[A-Za-z]*)\s*=(?![^;]*[>→⟶⇒])/u;

const blanked = (line: string, start: RegExp) => line.replace(start, (written) => " ".repeat(written.length));

function capitalsIn({ target, environments, exceptions }: WrittenLaw): { segment: Segment; index: number }[] {
  return [...target, ...[...environments, ...exceptions].flatMap(({ left, right }) => [...left, ...right])]
    .flatMap((term) => (term.body.kind === "set" ? term.body.members.flat() : term))
    .flatMap(({ body, letters, index }) =>
      letters && body.kind === "segment" && /^\p{Lu}/u.test(body.segment)
        ? { segment: body.segment, index }
        : [],
    );
}

function nameOfStratum(line: string, earlier: readonly Stratum[]): string {
  const words = valuesOf(blanked(line, STRATUM));
  const name = stratumIn(words.map(({ text }) => text).join(" "));
  const fault = (reason: string) => new NotationError(reason, line, words[0]?.index ?? 0);
  if (!name) throw fault("a stratum needs a name: @stratum learned");
  if (name === INHERITED) throw fault("the inherited words go through every law, and need no @stratum");
  if (stratumNamed(earlier, name)) throw fault("a stratum of this name has entered already");
  return name;
}

/** A fault is an InputError, with its line and column. */
export function parseRuleFile(text: string): RuleFile {
  const reader = new SettingsReader();
  const body = new Set<number>();
  forEachLine(text, (line, number) => {
    if (NO_LAW.test(line)) return;
    checkLimit("ruleLength", line.length, `Line ${number}`);
    if (SETTING.test(line)) reader.read(line);
    else checkLimit("rules", body.add(number).size, "The rule file");
  });
  const { settings, version } = reader;
  const classes = new Map<string, TermBody>();
  const notation = { ...notationFor(settings.reading, version), classes };
  const known = new Set([...(settings.segments ?? []), ...settings.reading.sounds]);
  const rules: Rule[] = [];
  const stages: Stage[] = [];
  const strata: (Stratum & { laws: Rule[] })[] = [];
  const undeclared: { segment: Segment; fault: string }[] = [];
  const parallel: number[] = [];
  const isByHand = !/^@version/imu.test(text);
  let sounds = 0;
  forEachLine(text, (line, number) => {
    if (!body.has(number)) return;
    const [stage, className] = [STAGE.exec(line)?.[1]?.trim(), CLASS.exec(line)?.[1]];
    if (stage === "") throw new NotationError("a stage needs a name: @stage Old French", line, 0);
    if (stage) stages.push({ name: stage, after: rules.length });
    else if (STRATUM.test(line))
      strata.push({ name: nameOfStratum(line, strata), entersAfter: rules.length, laws: [] });
    else if (className) {
      const members = new TermReader(blanked(line, CLASS), notation).members();
      checkLimit("classMembers", memberCount(members), `Class ${className}, on line ${number},`);
      sounds += memberCount(members);
      classes.set(className, members);
    } else {
      const laws = ADAPTATION.test(line) ? strata.at(-1)?.laws : rules;
      if (!laws)
        throw new NotationError("@adapt gives a law to the @stratum above it, and there is none", line, 0);
      const { rule, written } = parseLaw(blanked(line, laws === rules ? NUMBER : ADAPTATION), notation);
      for (const { segment, index } of notation.version > 1 && !settings.segments
        ? capitalsIn(written)
        : []) {
        const reason = `no word has ${segment}. If it is a class, declare it first, as in ${segment} = m n ŋ; if a sound, put it in quotes`;
        if (!known.has(segment))
          undeclared.push({ segment, fault: new NotationError(reason, line, index, number).message });
      }
      for (const segment of writtenBy(rule)) known.add(segment);
      if (isByHand && laws === rules && looksParallel(written)) parallel.push(rules.length);
      laws.push(rule);
      sounds += soundsInVariants(rule);
    }
    checkLimit("ruleSounds", sounds, "The rule file");
  });
  return {
    rules,
    ...settings,
    ...(stages.length > 0 && { stages }),
    ...(strata.length > 0 && { strata }),
    ...(undeclared.length > 0 && { undeclared }),
    ...(parallel.length > 0 && { parallel }),
  };
}

/** Refuses a file whose laws take a capital for a sound, where the words show that it is none. */
export function checkCapitals({ undeclared = [] }: RuleFile, words: readonly Word[]): void {
  const missing = undeclared.find(({ segment }) => !words.some((word) => word.includes(segment)));
  if (missing) throw new InputError(`The rule file, ${missing.fault}`);
}

/** The lines of a rule file below its settings. */
export function printCascade({ rules, reading, stages = [], strata = [] }: RuleFile): string[] {
  const print = printerFor(reading).rule;
  const lines = rules.map((rule) => print(rule));
  const marks = [
    ...stages.map(({ name, after }) => ({ after, lines: [`@stage ${name}`] })),
    ...inOrderOfEntry(strata).map(({ name, entersAfter, laws }) => ({
      after: entersAfter,
      lines: [stratumLine(name), ...laws.map((law) => adaptationLine(print(law)))],
    })),
  ];
  for (const mark of marks.sort((a, b) => a.after - b.after).toReversed())
    lines.splice(mark.after, 0, ...mark.lines);
  return lines;
}

export const stratumLine = (name: string): string => `@stratum ${name.split(" ").map(printValue).join(" ")}`;

export const adaptationLine = (law: string): string => `@adapt ${law}`;

export const printRuleFile = (file: RuleFile): string =>
  `${[...printSettings(file), "", ...printCascade(file)].join("\n")}\n`;

/** Whether a line of a rule file holds a law, and not a comment, a setting, a stage, a stratum or a class. */
export const isLawLine = (line: string): boolean =>
  ![NO_LAW, SETTING, STAGE, STRATUM, ADAPTATION, CLASS].some((kind) => kind.test(line));

export const isStratumLine = (line: string): boolean => STRATUM.test(line);

export const isAdaptationLine = (line: string): boolean => ADAPTATION.test(line);
