import type { Reading } from "../../src/formats/reading.ts";
import { InputError } from "../../src/input-error.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { lawReading } from "../../src/rules/print.ts";
import { applyEdits, type Edit, faultOf, type Hypothesis } from "../../src/search/hypothesis.ts";
import type { Trace, TraceNode, TraceProposal } from "../reading/trace.ts";

/** A hypothesis with its laws as they are printed. */
export type PrintedCascade = Hypothesis<string>;

/** A node, or a proposal whether or not it became one. */
export type Candidate = TraceNode | TraceProposal;

export const isNode = (candidate: Candidate): candidate is TraceNode => "children" in candidate;

/** The node that a candidate edits. */
export const baseOf = (candidate: Candidate) => (isNode(candidate) ? candidate.parent : candidate.node);

/** A proposal that failed has none. */
export const editsOf = (candidate: Candidate): readonly Edit<string>[] =>
  isNode(candidate) ? candidate.edits : (candidate.verdict?.edits ?? []);

export const authorOf = (candidate: Candidate) => (isNode(candidate) ? candidate.author : candidate.agent);

export const nameOf = (candidate: Candidate) => `${isNode(candidate) ? "node" : "proposal"} ${candidate.id}`;

/** The node with this number, or the proposal with this id: the node that it became, if any. */
export function candidateNamed(trace: Trace, id: string): Candidate | undefined {
  const proposal = trace.proposals.get(id);
  if (proposal) return proposal.child ?? proposal;
  if (id === "best") return trace.best;
  return /^\d+$/.test(id) ? trace.nodes[Number(id)] : undefined;
}

export const proposalOf = (candidate: Candidate) => (isNode(candidate) ? candidate.origin : candidate);

const cascades = new WeakMap<Candidate, PrintedCascade>();
const hypotheses = new WeakMap<Candidate, Hypothesis>();
const laws = new WeakMap<PrintedCascade["laws"][number], Hypothesis["laws"][number]>();

export function cascadeOf(candidate: Candidate): PrintedCascade {
  const unbuilt: Candidate[] = [];
  let built: Candidate | undefined = candidate;
  for (; built && !cascades.has(built); built = baseOf(built)) unbuilt.push(built);
  let cascade: PrintedCascade = built ? cascades.get(built)! : { laws: [], lexicon: {} };
  for (const next of unbuilt.reverse()) {
    const fault = faultOf(cascade, editsOf(next));
    if (fault) throw new InputError(`The trace is damaged: ${nameOf(next)} ${fault}.`);
    cascade = applyEdits(cascade, editsOf(next), authorOf(next));
    cascades.set(next, cascade);
  }
  return cascade;
}

/** Gives the same objects each time, also for the laws that nodes share, since tasks key their caches by them. */
export function hypothesisOf(candidate: Candidate, reading?: Reading): Hypothesis {
  const known = hypotheses.get(candidate);
  if (known) return known;
  const cascade = cascadeOf(candidate);
  for (const law of cascade.laws)
    if (!laws.has(law)) laws.set(law, { ...law, rule: parseRule(law.rule, lawReading(reading)) });
  const hypothesis = { laws: cascade.laws.map((law) => laws.get(law)!), lexicon: cascade.lexicon };
  hypotheses.set(candidate, hypothesis);
  return hypothesis;
}

/** For each law of a candidate's cascade, the node or proposal that wrote it. */
export function sourcesOf(candidate: Candidate): Candidate[] {
  const earliest = new Map<unknown, Candidate>();
  for (let at: Candidate | undefined = candidate; at; at = baseOf(at))
    for (const law of cascadeOf(at).laws) earliest.set(law, at);
  return cascadeOf(candidate).laws.map((law) => earliest.get(law)!);
}
