import { withAgreement } from "../src/evidence/agreement.ts";
import type { Derivations } from "../src/evidence/derivations.ts";
import { type Evidence, evidenceIn } from "../src/evidence/evidence.ts";
import { derivationsByLayer } from "../src/evidence/strata.ts";
import { DEFAULT_READING } from "../src/formats/reading.ts";
import { InputError } from "../src/input-error.ts";
import { remember } from "../src/remember.ts";
import { type Hypothesis, rulesOf } from "../src/search/hypothesis.ts";
import type { ToolContext } from "./define-tool.ts";

// The words of a task under the cascade at hand, as the tools that show them need them.

export function derivationsAt({ task, hypothesis }: ToolContext): Derivations {
  const pairs =
    task.pairs ??
    task
      .examples(hypothesis)
      .map(({ input, target, gloss }) => ({ protoform: input, reflex: target, gloss }));
  return derivationsByLayer(
    rulesOf(hypothesis),
    pairs,
    task.reading ?? DEFAULT_READING,
    task.strataOf?.(hypothesis),
  );
}

const reviews = new WeakMap<Hypothesis, { derivations: Derivations; evidence: Evidence }>();

export function reviewAt(context: ToolContext) {
  const { derivations, evidence } = remember(reviews, context.hypothesis, () => {
    const derivations = derivationsAt(context);
    return { derivations, evidence: evidenceIn(derivations) };
  });
  const agreement = derivations.rules.map((rule) => context.agreement?.get(rule));
  return { derivations, evidence: withAgreement(evidence, agreement) };
}

/** The index of the law with this number. */
export function lawAt(number: number, { hypothesis: { laws } }: ToolContext): number {
  if (!laws[number - 1]) throw new InputError(`There is no law ${number}: the cascade has ${laws.length}.`);
  return number - 1;
}
