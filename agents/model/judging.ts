import { basicActionSource } from "../../src/rules/basic-action.ts";
import { lawPrinter } from "../../src/rules/print.ts";
import type { Rule } from "../../src/rules/rule.ts";
import {
  applyEdits,
  creditOf,
  type Edit,
  editsBetween,
  faultOf,
  type Hypothesis,
  type Law,
  lifted,
  mapRules,
} from "../../src/search/hypothesis.ts";
import { cheaper, derivedCount } from "../../src/search/tree.ts";
import { finishedInTurns } from "../../tools/moves.ts";
import { refit, withLoansIfCheaper } from "../../tools/refit.ts";
import { type Trial, tryEdits } from "../../tools/trial.ts";
import type { Draft, Group, Situation } from "../contracts.ts";
import { verify } from "../verifier.ts";
import { accountOf } from "./accounts.ts";
import { readGroup, textOf, type WrittenGroup } from "./groups.ts";

export interface Terms {
  /** The model. */
  readonly by: string;
  readonly refits: boolean;
  /** The examples that reviews have called loans. */
  readonly loans: readonly number[];
  readonly appendOnly: boolean;
  /** The ids of the goals, in the order in which the model was shown them. */
  readonly goals: readonly string[];
}

/** The fewest edits that make one hypothesis into another, in which each law keeps its author and remark. */
function editsTo({ task, hypothesis }: Situation, { laws, lexicon }: Hypothesis): Edit[] {
  const keyOf = (law: Law) => JSON.stringify([lawPrinter(task.reading)(law.rule), creditOf(law)]);
  const edits = editsBetween(hypothesis.laws, laws, keyOf).map((edit) =>
    "rule" in edit ? { ...edit, credit: creditOf(laws.find(({ rule }) => rule === edit.rule)!) } : edit,
  );
  const revised = Object.entries(lexicon).filter(([key, entry]) => entry !== hypothesis.lexicon[key]);
  return revised.length > 0 ? [...edits, { kind: "revise", entries: Object.fromEntries(revised) }] : edits;
}

/** A law that a model takes out and writes again is still its first author's. */
function credited({ task, hypothesis }: Situation, edits: readonly Edit[], by: string): Edit[] {
  const print = ({ name: _, ...rule }: Rule) => lawPrinter(task.reading)(rule);
  const taken = edits.flatMap(lifted).map((at) => hypothesis.laws[at]!);
  const known = new Map(taken.map((law) => [print(law.rule), law]));
  return edits.map((edit) => {
    if (!("rule" in edit)) return edit;
    const { rule, ...first } = known.get(print(edit.rule)) ?? { rule: edit.rule, author: by };
    return { ...edit, rule, credit: creditOf({ ...first, ...edit.credit, author: first.author }) };
  });
}

async function fittedTrial(situation: Situation, edited: Hypothesis): Promise<Trial> {
  const fitted = await finishedInTurns(refit(situation, edited, situation.seed), situation.signal);
  return tryEdits(situation, editsTo(situation, fitted));
}

/** A model that repeats an insertion can make words of any length, and refitting those would take minutes. */
function swellsWords({ task, hypothesis }: Situation, { after }: Trial): boolean {
  const lengths = task.examples(hypothesis).map(({ input, target }) => input.length + target.length);
  const { distances } = task.assess(after, hypothesis);
  return lengths.some((length, at) => distances[at]! > 2 * length);
}

/** The edits after the symbolic moves have refitted them, if that gains anything. */
async function refitted(
  situation: Situation,
  { by, refits, loans }: Terms,
  written: Trial,
): Promise<Trial | undefined> {
  if (!refits || swellsWords(situation, written)) return undefined;
  const { task, hypothesis } = situation;
  const edited = applyEdits(hypothesis, written.edits, by);
  const trial = await fittedTrial(situation, withLoansIfCheaper({ task, hypothesis: edited }, loans));
  // With none of the model's laws left, the group only shook the cascade. That is no reason to give up words.
  const isOwn = trial.edits.some((edit) => "rule" in edit && edit.credit?.author === by);
  const losesWords = trial.derived < derivedCount(task.assess(hypothesis));
  return cheaper(trial, written) && (isOwn || !losesWords || written.pays) ? trial : undefined;
}

/** The drafts for some edits: as they were written, and as they were refitted. */
async function draftsOf(
  situation: Situation,
  terms: Terms,
  group: Pick<Group, "name" | "text"> & { edits: readonly Edit[]; faults?: readonly string[] },
): Promise<Draft[]> {
  const { name, text, edits, faults } = group;
  const written = tryEdits(situation, edits);
  const fitted = await refitted(situation, terms, written);
  const account = accountOf(situation, { name, faults, written, fitted });
  const { pays, cost } = fitted ?? written;
  const judged: Group = { name, text, edits, pays, cost, ...account };
  return [written, ...(fitted?.edits.length ? [fitted] : [])].map((trial) => ({
    edits: mapRules(trial.edits, (rule) => basicActionSource(rule)),
    group: judged,
  }));
}

/** Runs a group's laws in the sandbox, refits them, and words the outcome for the model. */
export async function judge(situation: Situation, terms: Terms, written: WrittenGroup): Promise<Draft[]> {
  const { name } = written;
  const text = textOf(written);
  const goal = terms.goals[written.goal ?? -1];
  const { edits, faults } = readGroup(written, terms.by, situation);
  const refused = (failure: string): Draft[] => [
    {
      edits,
      failure,
      goal,
      group: { name, text, edits: [], pays: false, ...accountOf(situation, { name, failure }) },
    },
  ];
  if (edits.length === 0) return refused(faults.slice(0, 3).join("; ") || "the reply holds no edit");
  const { length } = situation.hypothesis.laws;
  if (terms.appendOnly && edits.some((edit) => edit.kind !== "insert" || edit.at !== length))
    return refused("laws can only be added at the end");
  const [verdict] = await verify(situation, [{ edits }]);
  if ("failure" in verdict!) return refused(verdict.failure);
  const group = { name, text, faults, edits: credited(situation, verdict!.edits, terms.by) };
  return (await draftsOf(situation, terms, group)).map((draft) => ({ ...draft, goal }));
}

/** The cascade refitted with the words that were called loans as a layer, if they make one. */
export async function judgeLoans(
  situation: Situation,
  { refits, loans }: Terms,
  goal: string,
): Promise<Draft[]> {
  const { task, hypothesis } = situation;
  const layered = refits ? task.withLoans?.(hypothesis, loans) : undefined;
  if (!layered || layered === hypothesis) return [];
  const name = "The loans as a layer";
  const written = await fittedTrial(situation, layered);
  const { edits, pays, cost } = written;
  if (edits.length === 0) return [];
  const group = { name, edits, pays, cost, ...accountOf(situation, { name, written }) };
  return [{ edits: mapRules(edits, (rule) => basicActionSource(rule)), goal, group }];
}

const sameCost = (a: number, b: number) =>
  !cheaper({ cost: a }, { cost: b }) && !cheaper({ cost: b }, { cost: a });

/**
 * Groups may need one another, so all the `fresh` ones are also judged as one, and so are those that pay. Each of the
 * two takes in the `earlier` groups that paid. Of two groups that edit one law, the later is left out.
 */
export async function judgeTogether(
  situation: Situation,
  terms: Terms,
  fresh: readonly Group[],
  earlier: readonly Group[],
): Promise<Draft[]> {
  const standing = earlier.filter(
    ({ name, pays }) => pays && !fresh.some((group) => group.name === name && group.pays),
  );
  const joined = (groups: readonly Group[]) => {
    const parts: Group[] = [];
    for (const group of [...groups, ...standing]) {
      const isNew = group.edits.length > 0 && parts.every(({ name }) => name !== group.name);
      const edits = [...parts, group].flatMap((part) => part.edits);
      if (isNew && !faultOf(situation.hypothesis, edits)) parts.push(group);
    }
    return parts;
  };
  const sets = [joined(fresh.filter(({ pays }) => pays)), joined(fresh)].filter(
    (parts) => parts.length > 1 && parts.some((part) => fresh.includes(part)),
  );
  const drafts: Draft[] = [];
  for (const [name, parts] of new Map(
    sets.map((parts) => [parts.map((part) => part.name).join(" + "), parts]),
  )) {
    // Laws that go in one place keep the order in which the model first gave their groups.
    const order = [...earlier, ...fresh].map((group) => group.name);
    const inOrder = parts.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
    const joint = await draftsOf(situation, terms, { name, edits: inOrder.flatMap(({ edits }) => edits) });
    // A group that adds nothing may not come in on the back of the others.
    const others = [...parts, ...drafts.map(({ group }) => group!)];
    if (others.every(({ cost }) => cost === undefined || !sameCost(cost, joint[0]!.group!.cost!)))
      drafts.push(...joint);
  }
  return drafts;
}
