import { InputError } from "../src/input-error.ts";
import { NotationError } from "../src/notation-error.ts";
import { lawReading } from "../src/rules/print.ts";
import type { Rule } from "../src/rules/rule.ts";
import { isLawLine, parseRuleFile } from "../src/rules/rule-file.ts";
import { printSettings } from "../src/rules/settings.ts";
import type { Edit } from "../src/search/hypothesis.ts";
import type { AtNode } from "./score.ts";

/** How edits are written, as a model is told. */
export const EDIT_NOTATION = `One edit a line. Numbers are those of the cascade before any of the edits.
k > ʔ / _ #            adds a law at the end
first: k > ʔ           also "before 3:" and "after 3:"
replace 2: t > d / V _ V    "replace 2, 5:" puts one law in place of several
remove 4               also "remove 4, 6-8" and "remove all"
move 4 before 2        also "after 2", "first" and "last"`;

const NUMBER = String.raw`(?:laws?\s+)?\d+`;
const NUMBERS = String.raw`${NUMBER}(?:\s*(?:[,–-]|and)\s*${NUMBER})*`;
const GAP = String.raw`first|last|(?:before|after)\s+${NUMBER}`;
const END = String.raw`\s*(?:;.*)?$`;
const directive = (pattern: string) => new RegExp(String.raw`^\s*${pattern}`, "iu");

const INSERT = directive(
  String.raw`(?:(?:insert|add)\s+)?(${GAP})\s*:|^\s*(?:insert|add)(?:\s*:|\s(?![^>]*\d\s*:))`,
);
const REPLACE = directive(String.raw`replace\s+(${NUMBERS})\s*(?::|with\b:?)`);
const REMOVE = directive(String.raw`(?:remove|delete)\s+(all|${NUMBERS})${END}`);
const MOVE = directive(String.raw`move\s+(${NUMBER})\s+(${GAP})${END}`);
/** Without this, a mistyped directive would be read as the name or the sounds of a law. */
const ATTEMPT = directive(String.raw`(?:insert|replace|remove|delete|move|before|after|merge)\b`);

/** One line: its edits, once its law has been read, and the line with all but that law blanked. */
interface Instruction {
  readonly law: string;
  edits(rule: Rule): Edit[];
}

function instructionOf(line: string, { laws }: AtNode["hypothesis"]): Instruction {
  const fault = (reason: string) => new InputError(`${JSON.stringify(line.trim())}: ${reason}`);
  const position = (number: string) => {
    const at = Number(/\d+/.exec(number)![0]) - 1;
    if (!laws[at]) throw fault(`there is no law ${at + 1}, since the cascade has ${laws.length}`);
    return at;
  };
  const positions = (numbers: string) =>
    numbers.split(/,|and/i).flatMap((range) => {
      const ends = range.split(/[–-]/).map(position);
      return [...laws.keys()].slice(Math.min(...ends), Math.max(...ends) + 1);
    });
  const gap = (where = "last") => {
    if (/^(first|last)/i.test(where)) return /^first/i.test(where) ? 0 : laws.length;
    return position(where) + Number(/^after/i.test(where));
  };
  const lawAfter = ([written]: RegExpExecArray) => {
    const law = " ".repeat(written.length) + line.slice(written.length);
    if (!isLawLine(law)) throw fault("a law must follow on the same line");
    return law;
  };

  const [insert, replace, remove, move] = [INSERT, REPLACE, REMOVE, MOVE].map((kind) => kind.exec(line));
  if (remove) {
    const unlocked = [...laws.keys()].filter((at) => !laws[at]!.fixed);
    const removed = /^all$/i.test(remove[1]!) ? unlocked : positions(remove[1]!);
    return { law: "", edits: () => removed.map((at) => ({ kind: "remove", at })) };
  }
  if (move) return { law: "", edits: () => [{ kind: "move", at: position(move[1]!), to: gap(move[2]) }] };
  if (replace) {
    const [at, ...others] = positions(replace[1]!) as [number, ...number[]];
    return {
      law: lawAfter(replace),
      edits: (rule) => [
        others.length > 0 ? { kind: "merge", at, others, rule } : { kind: "replace", at, rule },
      ],
    };
  }
  if (ATTEMPT.test(insert ? line.slice(insert[0].length) : line))
    throw fault(`this is no edit.\n${EDIT_NOTATION}`);
  if (insert)
    return { law: lawAfter(insert), edits: (rule) => [{ kind: "insert", at: gap(insert[1]), rule }] };
  if (/^\s*@/.test(line)) throw fault("settings and stages are no edits");
  return { law: line, edits: (rule) => (isLawLine(line) ? [{ kind: "insert", at: laws.length, rule }] : []) };
}

/** The laws are read as one rule file, so they may have names, comments and classes. A fault quotes `lines`. */
export function rulesIn(laws: readonly string[], { task, hypothesis }: AtNode, lines = laws): Rule[] {
  // The settings come last, so that a fault has the number of its own line.
  const text = [...laws, ...printSettings({ reading: lawReading(task.reading) })].join("\n");
  try {
    const { rules, undeclared = [] } = parseRuleFile(text);
    const isSound = (segment: string) =>
      [...hypothesis.laws.keys(), hypothesis.laws.length].some((at) =>
        task.segmentsAt(hypothesis, at).includes(segment),
      );
    const capital = undeclared.find(({ segment }) => !isSound(segment));
    if (capital) throw new InputError(capital.fault);
    return [...rules];
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    throw new NotationError(error.reason, lines[error.line! - 1] ?? error.text, error.index, error.line);
  }
}

/** Reads edits that are written as `EDIT_NOTATION` says. A fault is an InputError that names its line. */
export function parseEdits(text: string, node: AtNode): Edit[] {
  const lines = text.split(/\r\n|\r|\n/);
  const instructions = lines.map((line) => instructionOf(line, node.hypothesis));
  const rules = rulesIn(
    instructions.map(({ law }) => law),
    node,
    lines,
  );
  const edits = instructions.flatMap(({ law, edits }) =>
    edits((isLawLine(law) ? rules.shift() : undefined)!),
  );
  if (edits.length === 0) throw new InputError(`No edit was given.\n${EDIT_NOTATION}`);
  return edits;
}
