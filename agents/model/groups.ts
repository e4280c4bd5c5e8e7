import { InputError } from "../../src/input-error.ts";
import { NotationError } from "../../src/notation-error.ts";
import { basicActionSource } from "../../src/rules/basic-action.ts";
import { isLawLine } from "../../src/rules/rule-file.ts";
import type { Edit } from "../../src/search/hypothesis.ts";
import { parseEdits } from "../../tools/edit-notation.ts";
import type { AtNode } from "../../tools/score.ts";
import { afterThinking, blocksOf, draftOf, isCode, plainText } from "./reply.ts";

export const MOST_GROUPS = 6;
const MOST_LINES = 300;

/** Edits that a model wants judged together, as it wrote them. */
export interface WrittenGroup {
  readonly name: string;
  /** The index of the goal that it says it answers. */
  readonly goal?: number;
  readonly text: string;
}

const HEADER = /^[ \t#*/;]*group(?: +(\d+))? *(?::(.*)|\**)$/gim;

/** The groups of a reply. Blocks with no header are a model's working, unless none has one: the last is then its answer. */
export function groupsIn(reply: string): WrittenGroup[] {
  const answer = afterThinking(reply).replaceAll("\r\n", "\n");
  const blocks = blocksOf(answer);
  const split = (text: string) => {
    const [, ...parts] = text.split(HEADER);
    return Array.from({ length: parts.length / 3 }, (_, nth) => {
      const [number, name = "", body] = parts.slice(3 * nth);
      return {
        name: plainText(name.replaceAll("*", ""), 60),
        goal: number ? Number(number) - 1 : undefined,
        text: body!,
      };
    });
  };
  let groups = blocks.flatMap(split);
  // Headers may stand outside the fences, each above its own block.
  if (groups.length === 0)
    groups = split(answer).map((group) => ({ ...group, text: blocksOf(group.text)[0]! }));
  if (groups.length === 0)
    groups = [{ name: "", goal: undefined, text: blocks.findLast(isCode) ?? blocks.at(-1)! }];
  const named = groups.map(({ name, goal, text }, nth) => ({
    name: name || `Group ${nth + 1}`,
    goal,
    text: text.trim(),
  }));
  return [...new Map(named.map((group) => [group.name, group])).values()].slice(0, MOST_GROUPS);
}

export const textOf = ({ name, goal, text }: WrittenGroup) =>
  `group${goal === undefined ? "" : ` ${goal + 1}`}: ${name}\n${text}`;

/** A group as the sandbox takes it, and what could not be read. */
export interface ReadGroup {
  readonly edits: readonly Edit<string>[];
  readonly faults: readonly string[];
}

const CLASS = /^\s*\p{Lu}[A-Za-z]*\s*=[^>→]*$/u;
/** A semicolon between quotes is a sound. */
const COMMENT = /^(?:[^";]|"(?:[^"\\]|\\.)*")*;(.*)$/;

/** One line that cannot be read costs the others nothing. `by` is the model, whose names and reasons the laws carry. */
export function readGroup({ text }: WrittenGroup, by: string, node: AtNode): ReadGroup {
  if (isCode(text)) {
    const { edits, failure } = draftOf(text, node.hypothesis.laws.length, false);
    return { edits, faults: failure ? [failure] : [] };
  }
  const lines = text.split("\n").filter((line) => CLASS.test(line) || isLawLine(line));
  if (lines.length > MOST_LINES) return { edits: [], faults: [`a group has at most ${MOST_LINES} lines`] };
  const classes = lines.filter((line) => CLASS.test(line));
  const faults: string[] = [];
  const editsOn = (line: string): Edit<string>[] => {
    try {
      return parseEdits([...classes, line].join("\n"), node).map((edit) => {
        if (!("rule" in edit)) return edit;
        const { name = "", ...rule } = edit.rule;
        const remark = {
          by,
          name: plainText(name, 60),
          reason: plainText(COMMENT.exec(line)?.[1] ?? "", 200),
        };
        const credit = { author: by, ...((remark.name || remark.reason) && { remark }) };
        return { ...edit, rule: basicActionSource(rule), credit };
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const quoted = JSON.stringify(plainText(line, 120));
      const reason = error instanceof NotationError ? error.reason : error.message.split("\n")[0]!;
      faults.push(plainText(reason.startsWith('"') ? reason : `${quoted}: ${reason}`, 300));
      return [];
    }
  };
  return { edits: lines.filter((line) => !classes.includes(line)).flatMap(editsOn), faults };
}
