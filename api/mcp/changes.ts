import { z } from "zod";
import type { Pair } from "../../src/formats/pair.ts";
import { letteredForm, spelledForm } from "../../src/formats/reading.ts";
import { rowsFor } from "../../src/formats/row-lookup.ts";
import { sameStratum, stratumIn } from "../../src/formats/stratum-names.ts";
import { InputError } from "../../src/input-error.ts";
import { spaced } from "../../src/phonology/word.ts";
import { count, glossed, listed, starred, written } from "../../src/reports/wording.ts";
import { rulesOf } from "../../src/search/hypothesis.ts";
import { standing } from "../../tools/show-cascade.ts";
import { reportOf, tryEdits } from "../../tools/trial.ts";
import { tryLawTool } from "../../tools/try-law.ts";
import { type State, sessionTool, type Words, wordsOf } from "./session.ts";

export const acceptTool = sessionTool({
  name: "accept",
  description: "Makes edits of the cascade, whether or not they pay. Laws are then numbered anew.",
  schema: z.strictObject({
    edits: tryLawTool.schema.shape.edits.optional().describe("As for try_law. Default: those last tried."),
  }),
  run(input, { session }) {
    const { state, context } = session;
    const edits = input.edits ?? session.tried;
    if (edits === undefined) throw new InputError("No edits were tried on this cascade. Give some.");
    const trial = tryEdits(context, edits);
    const { laws, bits, mended, broken } = reportOf(context, trial);
    const strata = context.task.strataOf?.(trial.after) ?? [];
    session.change("accept", { ...state, rules: rulesOf(trial.after), strata });
    return [
      `Accepted: ${Math.abs(bits.net)} bits ${bits.net < 0 ? "dearer" : "cheaper"}, ${mended} mended, ${broken} broken.`,
      ...laws,
      standing(session.context),
    ].join("\n");
  },
});

export const undoTool = sessionTool({
  name: "undo",
  description: "Takes back the last accept, search, mark_loans or load. It can be repeated.",
  schema: z.strictObject({}),
  run: (_, { session }) => `Took back ${session.undo()}. ${standing(session.context)}`,
});

function cited(pair: Pair, { list: { reading } }: Words): string {
  const [protoform, reflex] = [letteredForm(pair.protoform, reading), spelledForm(pair.reflex, reading)];
  return `${glossed(`${starred(spaced(protoform))} > ${written(spaced(reflex))}`, pair)} (line ${pair.line})`;
}

function rowsNamed(name: string | number, words: Words): Pair[] {
  const { seen, list } = words;
  const rows =
    typeof name === "number"
      ? seen.filter(({ line }) => line === name)
      : rowsFor(name, { pairs: seen, reading: list.reading });
  if (rows.length === 0) throw new InputError(`${name} is not among the words. Nothing was marked.`);
  if (
    typeof name === "string" &&
    new Set(rows.map(({ protoform, reflex }) => `${protoform}>${reflex}`)).size > 1
  ) {
    const choices = listed(
      rows.map((row) => cited(row, words)),
      6,
    );
    throw new InputError(`${name} may be ${choices}. Give its line. Nothing was marked.`);
  }
  return rows;
}

/** A layer's name as the list or the laws already spell it. */
function layerNamed(layer: string | undefined, as: string, { words, strata }: State): string | undefined {
  const name = stratumIn(layer);
  if (!name) return undefined;
  if (as !== "loan" && name !== as)
    throw new InputError(`A word marked as ${as} has no layer ${name}. Nothing was marked.`);
  const known = [...words.list.pairs.map(({ stratum }) => stratum), ...strata.map((each) => each.name)];
  return known.find((other) => other && sameStratum(other, name)) ?? name;
}

export const markLoansTool = sessionTool({
  name: "mark_loans",
  description:
    "Marks words that sound laws did not make. They are still shown, but no longer count for or against a law, " +
    "so bits before and after cannot be compared. Mark a word for what you know of it, never because it fails.",
  schema: z.strictObject({
    words: z
      .array(z.union([z.string().max(400), z.number().int()]))
      .min(1)
      .max(1000)
      .describe("Protoforms, reflexes or glosses, or lines as numbers"),
    as: z
      .enum(["loan", "analogy", "doubtful", "inherited"])
      .default("loan")
      .describe("inherited removes a mark"),
    layer: z
      .string()
      .max(200)
      .optional()
      .describe(
        "Puts loans in this layer, where they count for the laws after its entry. inherited keeps words out of all layers.",
      ),
  }),
  run({ words: names, as, layer }, { session }) {
    const { state } = session;
    const { list, held } = state.words;
    const rows = new Set(names.flatMap((name) => rowsNamed(name, state.words)));
    const stratum = layerNamed(layer, as, state);
    const aside = as === "inherited" || stratum ? undefined : as;
    const pairs = list.pairs.map((pair) => (rows.has(pair) ? { ...pair, aside, stratum } : pair));
    session.change("mark_loans", { ...state, words: wordsOf({ ...list, pairs }, held) });
    const marked = [...rows].map((row) => cited(row, state.words));
    return `Marked ${count(rows.size, "word")} as ${stratum ?? as}: ${listed(marked, 12)}.\n${standing(session.context)}`;
  },
});
