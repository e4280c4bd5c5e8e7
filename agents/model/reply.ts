import type { Edit } from "../../src/search/hypothesis.ts";
import type { Draft } from "../contracts.ts";

const DIRECTIVE = /^[ \t]*\/\/ *(insert before law \d+|insert last|replace law \d+|remove law \d+)\b.*$/gim;
const PYTHON = /\blambda \w+ *:|^ *def \w+\(|\bpredicates *= *\[[^;]*\bchange_pos *=/m;

/** Reasoning models think aloud first, often with code that they then reject. */
export const afterThinking = (text: string) => text.split("</think>").at(-1)!;

/** The fenced blocks of a reply, with one that is left open. A reply with no fence is one block. */
export function blocksOf(text: string): string[] {
  const parts = text.split(/^[ \t]*```.*$/m);
  if (parts.length > 2) return parts.filter((_, i) => i % 2 === 1);
  // Small models open or close a fence in the middle of a line.
  const loose = text.split(/```(?:[a-z]+\b)?/i);
  return loose.length > 1 ? loose.filter((_, i) => i % 2 === 1) : loose;
}

export const isCode = (block: string) => /BasicAction *\(|\/\/ *remove law/i.test(block);

function editsOf(block: string, laws: number): Edit<string>[] {
  const [preamble = "", ...rest] = block.split(DIRECTIVE).map((part) => part.trim());
  const builds = preamble.includes("new BasicAction");
  const edits: Edit<string>[] =
    builds || rest.length === 0 ? [{ kind: "insert", at: laws, rule: preamble }] : [];
  for (let i = 0; i < rest.length; i += 2) {
    const directive = rest[i]!.toLowerCase();
    const at = directive === "insert last" ? laws : Math.min(Number(directive.split(" ").at(-1)), 1e6) - 1;
    // Definitions above the first edit serve all of them.
    const rule = builds ? rest[i + 1]! : `${preamble}\n${rest[i + 1]}`.trim();
    if (directive.startsWith("remove")) edits.push({ kind: "remove", at });
    else edits.push({ kind: directive.startsWith("replace") ? "replace" : "insert", at, rule });
  }
  return edits;
}

/** What a coder's reply proposes for a cascade of so many laws. Its last block of code is its answer. */
export function draftOf(text: string, laws: number, appendOnly: boolean): Draft {
  const block = blocksOf(afterThinking(text)).findLast(isCode);
  if (block === undefined) return { edits: [], failure: "the reply holds no BasicAction" };
  if (PYTHON.test(block)) return { edits: [], failure: "the reply is Python, and JavaScript is wanted" };
  return { edits: appendOnly ? [{ kind: "insert", at: laws, rule: block.trim() }] : editsOf(block, laws) };
}

/** Whether a reply says that the model has nothing to add, and gives no edit. */
export function meansDone(text: string): boolean {
  const answer = afterThinking(text).replaceAll(/^\s*```\w*\s*(done)\s*```\s*$/gim, "$1");
  const ends = [
    answer.trim().split("\n")[0]!,
    answer
      .trim()
      .split(/[\n.]\s*(?=\S)/)
      .at(-1)!,
  ];
  return (
    !/```|^\W*group\b.*:/im.test(answer) &&
    ends.some((end) => /^\W*(done|stop)\W*(?:$|[.:,])|nothing (\w+ )?to add/i.test(end))
  );
}

/** A model's or a user's text as one short line, with nothing that a terminal or a prompt would act on. */
export function plainText(text: string, longest: number): string {
  const characters = [...text.replace(/[\s\p{C}]+/gu, " ").trim()];
  return characters.length > longest ? `${characters.slice(0, longest - 1).join("")}…` : characters.join("");
}

/** The JSON object in a reply, whatever stands around it. */
export function jsonOf(text: string): unknown {
  const block = blocksOf(afterThinking(text)).findLast((block) => block.includes("{")) ?? "";
  try {
    return JSON.parse(block.slice(block.indexOf("{"), block.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}
