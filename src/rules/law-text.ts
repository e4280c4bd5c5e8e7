import type { Reading } from "../formats/reading.ts";
import { NotationError } from "./notation-error.ts";
import { printerFor } from "./print.ts";
import type { RuleFile } from "./rule-file.ts";
import { isLawLine, parseRuleFile } from "./rule-file.ts";
import { printSettings } from "./settings.ts";

// The laws of a project as the user types them: a rule file without the settings, which come from the words.

export interface LawFault {
  /** Counted from 1, and the index in its line from 0. */
  readonly line: number;
  readonly index: number;
  readonly reason: string;
}

export interface TypedLaws {
  readonly file: RuleFile;
  /** For each law its line, counted from 1, and whether a search must keep it. */
  readonly lines: readonly number[];
  readonly locked: readonly boolean[];
  readonly faults: readonly LawFault[];
}

const LOCK = /\s*; locked\s*$/;
const OFF = /^\s*; off: /;
const FAULTS_AT_MOST = 30;

/** Reads the laws that can be read, and says what is wrong with the others. */
export function typedLaws(text: string, reading: Reading): TypedLaws {
  const settings = printSettings({ reading });
  const lines = text.split(/\r\n|\r|\n/);
  const faults: LawFault[] = [];
  for (;;)
    try {
      const file = parseRuleFile([...settings, ...lines].join("\n"));
      const laws = [...lines.keys()].filter((at) => isLawLine(lines[at]!));
      return {
        file,
        lines: laws.map((at) => at + 1),
        locked: laws.map((at) => isLocked(lines[at]!)),
        faults,
      };
    } catch (error) {
      if (!(error instanceof NotationError) || error.line! <= settings.length) throw error;
      const line = error.line! - settings.length;
      faults.push({ line, index: error.index, reason: error.reason });
      lines.fill("", line - 1, faults.length < FAULTS_AT_MOST ? line : undefined);
    }
}

export const isLocked = (line: string) => LOCK.test(line);
export const isSwitchedOff = (line: string) => OFF.test(line);
export const withLockToggled = (line: string) =>
  isLocked(line) ? line.replace(LOCK, "") : `${line.trimEnd()} ; locked`;
export const withSwitchToggled = (line: string) =>
  isSwitchedOff(line) ? line.replace(OFF, "") : `; off: ${line}`;

/**
 * The text with other laws in place of its own. A law that stays is kept as it was typed, with the comments and stages
 * above it, and no other line is lost.
 */
export function withLaws(
  text: string,
  { file, lines: numbers }: TypedLaws,
  rules: readonly string[],
): string {
  const lines = text.split(/\r\n|\r|\n/);
  const print = printerFor(file.reading).rule;
  const isDefinition = (line: string) => /^\s*(@(?!stage)|\p{Lu}\w*\s*=[^>]*$)/u.test(line);
  const others = (from: number, to?: number) => lines.slice(from, to).filter((line) => !isDefinition(line));
  const unused = new Set(file.rules.keys());
  const kept = rules.map((rule) =>
    [...unused].find((at) => print(file.rules[at]!) === rule && unused.delete(at)),
  );
  const above = (law: number): string[] => [
    ...(unused.has(law - 1) ? above(law - 1) : []),
    ...others(numbers[law - 1] ?? 0, law < numbers.length ? numbers[law]! - 1 : undefined),
  ];
  const body = kept.flatMap((law, at) =>
    law === undefined ? rules[at]! : [...above(law), lines[numbers[law]! - 1]!],
  );
  const rest = above(numbers.length);
  const all = numbers.length === 0 ? [...rest.filter(Boolean), ...body] : [...body, ...rest];
  return `${[...lines.filter(isDefinition), ...all].join("\n").trim()}\n`;
}
