import { z } from "zod";
import { segment } from "../src/phonology/segmentation.ts";
import { basicActionSource } from "../src/rules/basic-action.ts";
import { parseRule } from "../src/rules/parse.ts";
import { failureOf } from "./define-tool.ts";

/** Each item of an answer is verified or searched, so one call may not swamp a step. */
const MOST_ITEMS = 200;

const sounds = z
  .string()
  .max(200)
  .transform((text) => (text === "∅" ? [] : segment(text)));

const sound = sounds.refine((found) => found.length === 1, "Expected one segment").transform(([one]) => one!);

/** Where a law should stand: before the law with this index, or at either end of the cascade. */
const at = z.union([z.number().int().nonnegative(), z.enum(["first", "last"])]).optional();

const Proposal = z
  .preprocess(
    (item) => (typeof item === "string" ? { rule: item } : item),
    z.object({ rule: z.string().optional(), code: z.string().optional(), at }),
  )
  .refine(({ rule, code }) => (rule === undefined) !== (code === undefined), "Expected either rule or code")
  .transform(({ rule, code, at }) => {
    try {
      return { at, code: code ?? basicActionSource(parseRule(rule!)) };
    } catch (error) {
      // One mistyped rule is a failed proposal, and costs the others nothing.
      return { at, failure: `${rule}: ${failureOf(error)}` };
    }
  });

/** LangChain and MCP tools answer in text. */
function parsed(answer: unknown) {
  try {
    return typeof answer === "string" ? JSON.parse(answer) : answer;
  } catch {
    return answer;
  }
}

const listOf = <Item extends z.ZodType>(item: Item) => z.preprocess(parsed, z.array(item).max(MOST_ITEMS));

/** What a tool must return, for each thing that it can provide. */
export const ANSWERS = {
  goals: listOf(z.object({ from: sounds, to: sounds })),
  classes: listOf(
    z.object({ name: z.string().min(1).max(200), members: z.array(sound).min(1).max(MOST_ITEMS) }),
  ),
  proposals: listOf(Proposal),
};
