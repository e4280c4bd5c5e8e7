import { z } from "zod";
import type { Derivations, DerivedRow } from "../src/evidence/derivations.ts";
import type { WordEvidence } from "../src/evidence/evidence.ts";
import { INHERITED, sameStratum } from "../src/formats/stratum-names.ts";
import { InputError } from "../src/input-error.ts";
import { paragraph, table } from "../src/reports/document.ts";
import { asText } from "../src/reports/formats/text.ts";
import { count, faults, lawNumbers, protoformOf, reflexOf, written } from "../src/reports/wording.ts";
import { compileRule } from "../src/rules/engine.ts";
import { defineTool, type ToolContext } from "./define-tool.ts";
import { rulesIn } from "./edit-notation.ts";
import { lawAt, reviewAt } from "./review.ts";

const FORMS = {
  protoform: ({ protoform }: DerivedRow) => protoform,
  expected: ({ forms }: DerivedRow) => forms.at(-1)!,
  reflex: ({ reflex }: DerivedRow) => reflex,
};

const Query = z.object({
  pattern: z
    .string()
    .max(400)
    .optional()
    .describe('Sounds in a row, written as in a law: "V k V", "# s C", "[+nasal] {p, t}", or "k / _ #"'),
  in: z
    .enum(["protoform", "expected", "reflex"])
    .default("protoform")
    .describe("Where the pattern is sought. The expected form is what the laws give."),
  fault: z
    .string()
    .max(100)
    .optional()
    .describe('What the laws give and what the reflex has instead, as "a > e" or "h > ∅"'),
  law: z.number().int().positive().optional().describe("Only words that this law changes"),
  gloss: z.string().max(200).optional().describe("Part of the gloss"),
  layer: z.string().max(200).optional().describe("A layer of loans, or inherited"),
  only: z.enum(["wrong", "right", "marked"]).optional(),
  limit: z.number().int().min(1).max(100).default(20),
  offset: z.number().int().nonnegative().default(0),
});

/** A law that has a site wherever the pattern stands, so that a pattern means just what it would in a law. */
function lawFor(pattern: string): string {
  if (pattern.includes(">")) return pattern;
  if (pattern.includes("/")) return pattern.replace("/", " > ∅ /");
  if (pattern.includes("_")) return `∅ > a / ${pattern}`;
  return `∅ > a / ${pattern.replace(/^\s*#?/, "$& _ ")}`;
}

function matcherOf(pattern: string, { inventory }: Derivations, context: ToolContext) {
  try {
    const [rule] = rulesIn([lawFor(pattern.replace(/\s+/g, " "))], context);
    if (rule) return compileRule(rule, inventory);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The fault's column and excerpt are those of a law that the caller never wrote.
    throw new InputError(`The pattern ${pattern}: ${error.message.replace(/^line .*?: |\n.*/gs, "")}.`);
  }
  throw new InputError(`${pattern} is no pattern.`);
}

function hasFault(fault: string): (word: WordEvidence) => boolean {
  const sides = fault.split(/-?>|→/).map((side) => written(side.normalize("NFC").trim().replace(/^0$/, "")));
  if (sides.length !== 2) throw new InputError(`Write the fault ${fault} with an arrow, as in a > e.`);
  return ({ exception }) =>
    exception?.faults.some(({ from, to }) => written(from) === sides[0] && written(to) === sides[1]) ?? false;
}

const KINDS = {
  wrong: ({ exception, aside }: WordEvidence) => exception !== undefined && !aside,
  right: ({ exception }: WordEvidence) => exception === undefined,
  marked: ({ aside }: WordEvidence) => aside !== undefined,
};

function wordsFor(query: z.output<typeof Query>, context: ToolContext): WordEvidence[] {
  const { derivations, evidence } = reviewAt(context);
  const matcher = query.pattern?.trim() ? matcherOf(query.pattern, derivations, context) : undefined;
  const law = query.law && lawAt(query.law, context);
  const gloss = query.gloss?.normalize("NFC").toLowerCase();
  return evidence.words
    .filter((_, row) => !matcher || matcher.sites(FORMS[query.in](derivations.rows[row]!)).length > 0)
    .filter((word) => law === undefined || word.laws.includes(law))
    .filter((word) => !gloss || word.gloss?.toLowerCase().includes(gloss))
    .filter(({ stratum = INHERITED }) => !query.layer || sameStratum(stratum, query.layer))
    .filter(query.fault ? hasFault(query.fault) : () => true)
    .filter(query.only ? KINDS[query.only] : () => true);
}

export const findWordsTool = defineTool({
  name: "find_words",
  description:
    "Lists the words that meet all the given conditions, each with its protoform, its reflex, the laws that " +
    "change it, and what is at fault if it comes out wrong.",
  schema: Query,
  run(query, context) {
    const found = wordsFor(query, context);
    const page = found.slice(query.offset, query.offset + query.limit);
    const end = query.offset + page.length;
    const more = end < found.length ? ` For the next, ask with offset = ${end}.` : "";
    return asText([
      paragraph(`${count(found.length, "word")}, ${found.filter(KINDS.right).length} derived.${more}`),
      ...table(page, {
        Line: ({ line }) => line,
        Protoform: protoformOf,
        Reflex: reflexOf,
        Expected: ({ exception, output }) => exception && written(output),
        "At fault": (word) => word.aside ?? faults(word) ?? (word.exception && "probably not cognate"),
        Layer: ({ stratum }) => stratum,
        Laws: ({ laws }) => lawNumbers(laws),
        Gloss: ({ gloss }) => gloss,
      }),
    ]);
  },
});
