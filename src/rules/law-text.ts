import type { Line } from "../formats/project.ts";
import { newId } from "../formats/project.ts";
import type { Reading } from "../formats/reading.ts";
import { NotationError } from "../notation-error.ts";
import { printerFor } from "./print.ts";
import type { RuleFile } from "./rule-file.ts";
import {
  adaptationLine,
  isAdaptationLine,
  isLawLine,
  isStratumLine,
  parseRuleFile,
  stratumLine,
} from "./rule-file.ts";
import { printSettings } from "./settings.ts";
import { type Stratum, stratumNamed } from "./stratum.ts";

// The laws of a project as the user types them: a rule file without the settings, which come from the words.

export interface LawFault {
  readonly line: Line;
  /** The line's number from 1, and the index in it from 0. */
  readonly number: number;
  readonly index: number;
  readonly reason: string;
}

export interface TypedStratum {
  readonly name: string;
  readonly line: Line;
  /** The line of each of its own laws. */
  readonly laws: readonly Line[];
}

export interface TypedLaws {
  readonly file: RuleFile;
  /** The line of each of the file's rules. */
  readonly laws: readonly Line[];
  /** One for each of the file's strata. */
  readonly strata: readonly TypedStratum[];
  readonly faults: readonly LawFault[];
}

const FAULTS_AT_MOST = 30;

/** Reads the laws that can be read, and says what is wrong with the others. */
export function typedLaws(lines: readonly Line[], reading: Reading): TypedLaws {
  const settings = printSettings({ reading });
  const texts = lines.map(({ text, off }) => (off ? "" : text));
  const faults: LawFault[] = [];
  for (;;)
    try {
      const file = parseRuleFile([...settings, ...texts].join("\n"));
      const those = (is: (text: string) => boolean) => lines.filter((_, at) => is(texts[at]!));
      const adaptations = those(isAdaptationLine);
      const strata = those(isStratumLine).map((line, at) => {
        const { name, laws } = file.strata![at]!;
        return { name, line, laws: adaptations.splice(0, laws.length) };
      });
      return { file, laws: those(isLawLine), strata, faults };
    } catch (error) {
      if (!(error instanceof NotationError) || error.line! <= settings.length) throw error;
      const number = error.line! - settings.length;
      faults.push({ line: lines[number - 1]!, number, index: error.index, reason: error.reason });
      texts.fill("", number - 1, faults.length < FAULTS_AT_MOST ? number : undefined);
    }
}

const isDefinition = ({ text }: Line) => /^\s*(@(?!stage|stratum|adapt)|\p{Lu}\w*\s*=[^>]*$)/u.test(text);

/** The lines of a stratum. Those that say what they said before are kept as they were typed. */
function linesOfStratum({ name, laws }: Stratum, { file, strata }: TypedLaws): Line[] {
  const print = printerFor(file.reading).rule;
  const typed = stratumNamed(strata, name);
  const before = stratumNamed(file.strata ?? [], name)?.laws.map((law) => print(law)) ?? [];
  const own = laws.map((law) => {
    const at = before.indexOf(print(law));
    if (at < 0) return { id: newId(), text: adaptationLine(print(law)) };
    before[at] = "";
    return typed!.laws[at]!;
  });
  return [typed?.line ?? { id: newId(), text: stratumLine(name) }, ...own];
}

/**
 * The lines with other laws in place of those that were read from them. A law that stays is kept as it was typed, with
 * the comments and stages above it, and no line is lost but the laws that go. The typed strata stay like stages, unless
 * `strata` take their place.
 */
export function withLaws(
  given: readonly Line[],
  typed: TypedLaws,
  rules: readonly string[],
  strata?: readonly Stratum[],
): Line[] {
  const { file, laws } = typed;
  const replaced = strata ? typed.strata.flatMap(({ line, laws }) => [line, ...laws]) : [];
  const lines = given.filter((line) => !replaced.includes(line));
  const entering = (after: number) =>
    strata?.flatMap((stratum) => (stratum.entersAfter === after ? linesOfStratum(stratum, typed) : [])) ?? [];
  const print = printerFor(file.reading).rule;
  const unused = new Map(laws.map((line, at) => [line, print(file.rules[at]!)]));
  const placed = rules.map((rule) => {
    const same = [...unused.keys()].filter((line) => unused.get(line) === rule);
    const line = same.find(({ locked }) => locked) ?? same[0] ?? { id: newId(), text: rule };
    unused.delete(line);
    return line;
  });
  const above = new Map<Line, Line[]>();
  let waiting: Line[] = [];
  for (const line of lines.filter((line) => !unused.has(line) && !isDefinition(line)))
    if (laws.includes(line)) {
      above.set(line, waiting);
      waiting = [];
    } else waiting.push(line);
  const body = [
    ...entering(0),
    ...placed.flatMap((line, at) => [...(above.get(line) ?? []), line, ...entering(at + 1)]),
  ];
  const rest = waiting.filter(({ text }) => text.trim() !== "");
  const ordered = above.size === 0 ? [...rest, ...body] : [...body, ...rest];
  // The empty last line is where the next law is typed.
  const last = lines.at(-1)?.text === "" ? lines.at(-1)! : { id: newId(), text: "" };
  const all = [...lines.filter(isDefinition), ...ordered];
  return all.length > 0 ? [...all, last] : [];
}
