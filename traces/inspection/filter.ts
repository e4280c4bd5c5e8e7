import type { Example } from "../../src/problems/task.ts";
import type { Outcome } from "../events.ts";
import type { Trace } from "../reading/trace.ts";
import { type Call, errorOf } from "./calls.ts";
import { authorOf, type Candidate, cascadeOf, isNode } from "./cascade.ts";
import { changesOf } from "./changes.ts";
import { fateOf } from "./fate.ts";
import type { Words } from "./words.ts";

/** What to show of a trace. Every part that is given must hold. */
export interface TraceFilter {
  /** Mends or breaks the words with this form or gloss. */
  readonly word?: string;
  /** Writes, moves or removes a law that contains this. */
  readonly law?: string;
  readonly agent?: string;
  readonly verdict?: Outcome;
  /** Has this anywhere: in a law, a word, a goal, a reason, code, a prompt or a reply. */
  readonly search?: string;
}

export const isFiltering = ({ word, law, agent, verdict, search }: TraceFilter) =>
  Boolean(word || law || agent || verdict || search);

/** Text as it is compared: spacing, Unicode form and the usual spellings of arrows and of ∅ do not count. */
const folded = (text: string) =>
  text.normalize("NFC").replace(/\s+/g, "").replace(/->|→/g, ">").replaceAll("ɡ", "g").replaceAll("Ø", "∅");

const loosely = (text: string) => folded(text).toLowerCase();

function containing(query: string): (text: string | undefined) => boolean {
  const wanted = loosely(query);
  return (text) => text !== undefined && loosely(text).includes(wanted);
}

/** The words with that very form or gloss or, where there is none, those that contain it. */
export function wordsNamed(examples: readonly Example[], query: string): number[] {
  const wanted = loosely(query).replace(/^\*/, "");
  const names = examples.map(({ input, target, gloss }) =>
    [input.join(""), target.join(""), gloss ?? ""].map(loosely),
  );
  const having = (test: (name: string) => boolean) => names.flatMap((own, i) => (own.some(test) ? i : []));
  const exact = having((name) => name === wanted);
  return exact.length > 0 ? exact : having((name) => name.includes(wanted));
}

export const proposalOf = (candidate: Candidate) => (isNode(candidate) ? candidate.origin : candidate);

function touching(words: readonly number[]): (candidate: Candidate) => boolean {
  const wanted = new Set(words);
  return (candidate) => {
    const { mended = [], broken = [] } = proposalOf(candidate)?.verdict ?? {};
    return wanted.size > 0 && [mended, broken].some((list) => list.some((word) => wanted.has(word)));
  };
}

function textsOf(trace: Trace, candidate: Candidate): string[] {
  const proposal = proposalOf(candidate);
  return [
    ...changesOf(candidate).map(({ subject }) => subject),
    authorOf(candidate),
    fateOf(trace, candidate).reason,
    ...(proposal?.goals.map(({ label }) => label) ?? []),
    ...(proposal?.code.flatMap((edit) => ("rule" in edit ? edit.rule : [])) ?? []),
  ];
}

/** The nodes, and the proposals that became none, that pass. Words are looked for among the `examples`. */
export function candidatesMatching(
  trace: Trace,
  { word, law, agent, verdict, search }: TraceFilter,
  examples: readonly Example[] = [],
): Set<Candidate> {
  const tests: ((candidate: Candidate) => boolean)[] = [];
  if (verdict) tests.push((candidate) => proposalOf(candidate)?.verdict?.outcome === verdict);
  if (agent) tests.push((candidate) => authorOf(candidate) === agent);
  if (word) tests.push(touching(wordsNamed(examples, word)));
  if (law) {
    // Case counts here: `C` and `V` are classes.
    const wanted = folded(law);
    tests.push((candidate) => changesOf(candidate).some(({ subject }) => folded(subject).includes(wanted)));
  }
  if (search) {
    const [has, touches] = [containing(search), touching(wordsNamed(examples, search))];
    tests.push((candidate) => touches(candidate) || textsOf(trace, candidate).some(has));
  }
  const refused = [...trace.proposals.values()].filter(({ child }) => !child);
  return new Set([...trace.nodes, ...refused].filter((candidate) => tests.every((test) => test(candidate))));
}

function textOfCall({ name, event }: Call): string {
  const parts = [name, event.goal];
  if (event.type === "tool_call") parts.push(event.error, JSON.stringify([event.input, event.output]));
  if (event.type === "model_call")
    parts.push(event.error, ...event.messages.map(({ content }) => content), ...event.replies);
  return parts.join("\0");
}

/** A call has no words or laws of its own, so those are looked for in its text. Of verdicts it has `failed`. */
export function callMatcher({ word, law, agent, verdict, search }: TraceFilter): (call: Call) => boolean {
  const tests = [word, law, search].flatMap((query) => (query ? containing(query) : []));
  return (call) =>
    (!agent || call.event.agent === agent) &&
    (verdict !== "failed" || errorOf(call) !== undefined) &&
    tests.every((has) => has(textOfCall(call)));
}

/** Everyone who proposed or called anything. */
export function agentsOf({ events }: Trace): string[] {
  const agents = new Set<string>();
  for (const event of events) if (event.type !== "goals" && "agent" in event) agents.add(event.agent);
  return [...agents];
}

/** The words that pass under a candidate. For a law, those that it changes on their way. */
export function wordsMatching(
  words: Words,
  candidate: Candidate,
  { word, law, search }: TraceFilter,
): number[] {
  const named = [word, search].flatMap((query) => (query ? new Set(wordsNamed(words.given, query)) : []));
  const passing = [...words.given.keys()].filter((index) => named.every((set) => set.has(index)));
  if (!law) return passing;
  const laws = cascadeOf(candidate).laws.flatMap(({ rule }, at) =>
    folded(rule).includes(folded(law)) ? at : [],
  );
  return passing.filter(words.changedBy(candidate, laws));
}
