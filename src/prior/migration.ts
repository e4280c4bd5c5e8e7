import { LRUCache } from "lru-cache";
import { z } from "zod";
import { InputError } from "../input-error.ts";
import { parseRule } from "../rules/parse.ts";
import { type Output, type Rule, soundsOfTarget } from "../rules/rule.ts";
import type { Decision } from "./choice.ts";
import { fitWeights } from "./fit.ts";
import { TYPICAL_LANGUAGE } from "./language.ts";
import { pricesIn } from "./learn.ts";
import type { PriceList } from "./price.ts";
import { PRIOR_FORMAT, Prior } from "./prior.ts";

const MOST_ENTRIES = 1000;
const bits = z.number().nonnegative();

/** A law with parts left open, each part in the notation of rule files. */
const Fragment = z.object({
  target: z.string().optional(),
  change: z.string().optional(),
  left: z.array(z.string()),
  right: z.array(z.string()),
  bits,
});
type Fragment = z.output<typeof Fragment>;

/** Format 1 listed the fragments and classes that recurred among so many laws, with the bits to name each. */
const FragmentPrior = z.object({
  format: z.literal(1),
  runs: z.number().int().nonnegative(),
  laws: z.number().int().nonnegative(),
  fragments: z.array(Fragment).max(MOST_ENTRIES),
  classes: z.array(z.object({ matrix: z.string(), bits })).max(MOST_ENTRIES),
});
type FragmentPrior = z.output<typeof FragmentPrior>;

/** A fragment that k runs had, among n laws, took log₂((n + this) / k) bits. */
const UNSEEN_LAWS = 10;
/** An open target is filled with this many sounds, so that what they share is learned and no one of them. */
const STAND_INS = 5;
/** Each of these targets stood for any one sound of its kind. */
const ANY_SOUND = ["[]", "C", "V"];
const FROM_NEIGHBOUR = /\b(copy|place)\((target|left|right)\)/gu;

/** None where the change is open, or is a set whose members went with those of a target that is now open. */
function changeOf(target: string, change?: string): readonly Output[] | undefined {
  if (change === undefined || (ANY_SOUND.includes(target) && change.includes("{"))) return undefined;
  const borrowed = [...change.matchAll(FROM_NEIGHBOUR)].map(
    ([, kind, part]) => ({ kind, of: { part, place: 0 } }) as Output,
  );
  if (borrowed.length > 0) return borrowed;
  // An open target had as many places as its change needed.
  const places = target === "[]" ? Math.max(1, change.split("[").length - 1) : 1;
  return parseRule(`${`${target} `.repeat(places)}> ${change}`).change;
}

/** The law on each of the few sounds of its target that are likeliest to undergo it. */
function standInsFor(law: Rule, prices: PriceList): Rule[] {
  return prices.sets
    .of(soundsOfTarget(law.target[0]!)[0]!)
    .members.map((segment): Rule => ({ ...law, target: [{ kind: "segment", segment }] }))
    .map((rule) => ({ rule, ...prices.rewritingOf(rule) }))
    .filter(({ cues }) => cues.length > 0)
    .sort((a, b) => a.bits - b.bits)
    .slice(0, STAND_INS)
    .map(({ rule }) => rule);
}

const isOfTarget = ({ choice }: Decision) => choice.name === "target" || choice.name === "listing";

/** The decisions that a fragment settles. Those of its open parts are left out. */
function decisionsInFragment({ target = "[]", change, left, right }: Fragment, prices: PriceList) {
  const outputs = changeOf(target, change);
  const skeleton = parseRule(`${target} > a / ${[...left, "_", ...right].join(" ")}`);
  const law = { ...skeleton, change: outputs ?? skeleton.change };
  const isOpen = ANY_SOUND.includes(target);
  const laws = isOpen && outputs ? standInsFor(law, prices) : [law];
  return laws.flatMap((rule) => {
    const [rewriting, places]: [Decision[], Decision[]] = [[], []];
    const { cues } = prices.rewritingOf(rule, rewriting);
    if (left.length + right.length > 0) prices.environments.ofConditions(rule, outputs ? cues : [], places);
    return [
      ...rewriting.filter((decision) => (isOfTarget(decision) ? !isOpen : outputs)),
      // A law that used it could ask for more, further out.
      ...places.filter(({ option }) => option[0] !== "end"),
    ].map((decision) => ({ ...decision, share: decision.share / laws.length }));
  });
}

/** A class was cheaper wherever it stood. */
function decisionsInClass(matrix: string, prices: PriceList) {
  const decisions = decisionsInFragment({ target: matrix, left: [], right: [], bits: 0 }, prices);
  prices.environments.ofTests("far", parseRule(`a > e / _ ${matrix}`).right[0]!.anyOf, [], decisions);
  return decisions;
}

/** Fits weights to the entries of a prior of format 1, each as often as its bits say that it was met. */
function migrated({ runs, laws, fragments, classes }: FragmentPrior): Prior {
  const prices = pricesIn(TYPICAL_LANGUAGE);
  const asOftenAs = (bits: number, decisions: readonly Decision[]) =>
    decisions.map((each) => ({ ...each, share: each.share * (laws + UNSEEN_LAWS) * 2 ** -bits }));
  const weights = fitWeights([
    ...fragments.flatMap((fragment) => asOftenAs(fragment.bits, decisionsInFragment(fragment, prices))),
    ...classes.flatMap(({ matrix, bits }) => asOftenAs(bits, decisionsInClass(matrix, prices))),
  ]);
  const fittedTo = { cascades: runs, laws, changes: 0 };
  return { format: PRIOR_FORMAT, credit: [], fittedTo, alone: false, weights };
}

/** Every run of a batch holds a copy of the same prior. */
const migrations = new LRUCache<string, Prior>({
  max: 4,
  memoMethod: (text) => migrated(JSON.parse(text)),
});

/** A prior of any format, read as one of the present format. */
export const StoredPrior = z.discriminatedUnion("format", [
  Prior,
  FragmentPrior.transform((prior, context) => {
    try {
      return migrations.memo(JSON.stringify(prior));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      context.addIssue(`Verner cannot read the fragment or class at ${error.message}`);
      return z.NEVER;
    }
  }),
]);
