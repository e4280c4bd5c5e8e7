import type { VerdictKind } from "../events.ts";
import type { Trace } from "../reading/trace.ts";
import { type Call, errorOf } from "./calls.ts";
import { authorOf, type Candidate, cascadeOf, proposalOf } from "./cascade.ts";
import { changesOf } from "./changes.ts";
import { fateOf } from "./fate.ts";
import { withColumnNames } from "./hidden-forms.ts";
import type { Words } from "./words.ts";

/** What to show of a trace. Every part that is given must hold. */
export interface TraceFilter {
  /** Mends or breaks the words with this form or gloss. */
  readonly word?: string;
  /** Writes, moves or removes a law that contains this. */
  readonly law?: string;
  readonly agent?: string;
  readonly verdict?: VerdictKind;
  /** Has this anywhere: in a law, a word, a goal, a reason, code, a prompt or a reply. */
  readonly search?: string;
}

export const isFiltering = ({ word, law, agent, verdict, search }: TraceFilter) =>
  Boolean(word || law || agent || verdict || search);

/** Text as it is compared: spacing, Unicode form, ties, quotes and the usual spellings of arrows, ː and ∅ do not count. */
const folded = (text: string) =>
  text
    .normalize("NFC")
    .replace(/\s|"|\u0361|\u035c/g, "")
    .replaceAll("ː", ":")
    .replace(/->|→/g, ">")
    .replaceAll("ɡ", "g")
    .replaceAll("Ø", "∅");

/** Nor does case, or whether a letter or a digit is raised. */
const loosely = (text: string) => folded(text.normalize("NFKC")).toLowerCase();

function containing(query: string): (text: string | undefined) => boolean {
  const wanted = loosely(query);
  return (text) => text !== undefined && loosely(text).includes(wanted);
}

/** A form is found with or without its asterisk, its stress marks and the boundaries between its morphemes. */
const bare = (text: string) => loosely(text).replace(/[*+\-ˈˌ]/g, "") || loosely(text);

const names = new WeakMap<readonly unknown[], string[][]>();

/** The words that have the text in their gloss or in a form under the candidate. Whole matches come first. */
function wordsContaining(words: Words, candidate: Candidate, query: string) {
  const examples = words.under(candidate);
  if (!names.has(examples)) {
    const namesOf = ({ gloss = "", target }: (typeof examples)[number], word: number) => {
      const forms = [
        words.given[word]!.input,
        ...words.forms(candidate, word),
        examples[word]!.output,
        target,
      ];
      return [...new Set(forms.map((form) => form.join(""))), gloss, ...gloss.split(/[,;]/)].map(bare);
    };
    names.set(examples, examples.map(namesOf));
  }
  const wanted = bare(query);
  const having = (test: (name: string) => boolean) =>
    names.get(examples)!.flatMap((own, word) => (own.some(test) ? word : []));
  const whole = having((name) => name === wanted);
  return { whole, all: [...new Set([...whole, ...having((name) => name.includes(wanted))])] };
}

/** The words with that very form or gloss or, where there is none, those that contain it. */
export function wordsNamed(words: Words, candidate: Candidate, query: string): number[] {
  const { whole, all } = wordsContaining(words, candidate, query);
  return whole.length > 0 ? whole : all;
}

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
    ...changesOf(trace, candidate).map(({ subject }) => subject),
    authorOf(candidate),
    fateOf(trace, candidate).reason,
    ...(proposal?.goals.map(({ label }) => withColumnNames(trace, label)) ?? []),
    ...(proposal?.code.flatMap((edit) => ("rule" in edit ? edit.rule : [])) ?? []),
  ];
}

/** The nodes, and the proposals that became none, that pass. Words go by their forms under the best node. */
export function candidatesMatching(
  trace: Trace,
  { word, law, agent, verdict, search }: TraceFilter,
  words?: Words,
): Set<Candidate> {
  const named = (query: string) => (words ? wordsNamed(words, trace.best, query) : []);
  const tests: ((candidate: Candidate) => boolean)[] = [];
  if (verdict) tests.push((candidate) => proposalOf(candidate)?.verdict?.outcome === verdict);
  if (agent) tests.push((candidate) => authorOf(candidate) === agent);
  if (word) tests.push(touching(named(word)));
  if (law) {
    // Case counts here: `C` and `V` are classes.
    const wanted = folded(law);
    tests.push((candidate) =>
      changesOf(trace, candidate).some(({ subject }) => folded(subject).includes(wanted)),
    );
  }
  if (search) {
    const [has, touches] = [containing(search), touching(named(search))];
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
  const found = [word, search].flatMap((query) =>
    query ? new Set(wordsContaining(words, candidate, query).all) : [],
  );
  const passing = [...(found[0] ?? words.given.keys())].filter((index) =>
    found.every((set) => set.has(index)),
  );
  if (!law) return passing;
  const laws = cascadeOf(candidate).laws.flatMap(({ rule }, at) =>
    folded(rule).includes(folded(law)) ? at : [],
  );
  return passing.filter(words.changedBy(candidate, laws));
}
