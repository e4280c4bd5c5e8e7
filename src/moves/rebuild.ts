import type { LawWriter } from "../learning/law-writer.ts";
import type { Analysis } from "../objective/analysis.ts";
import type { Goal } from "../search/goal.ts";
import { REBUILDING } from "../tuning.ts";
import { type CompoundMove, type Drafted, type MoveContext, once } from "./context.ts";
import { descent, firstDescent } from "./descent.ts";
import { bitsAtStake, differencesByName, wordsWith } from "./differences.ts";
import { lawGoals, withParent } from "./refit.ts";
import {
  type Ruin,
  shuffled,
  soundsByLaw,
  withLawSplit,
  withoutCauses,
  withoutLaw,
  withoutNeighbours,
  withoutRoughLaws,
  withoutSound,
  withWayCleared,
} from "./ruins.ts";

const OF_LAW = { replace: withoutLaw, "rebuild around": withoutNeighbours, split: withLawSplit };
const OF_DIFFERENCE = { "rebuild what leads to": withoutCauses, "clear the way for": withWayCleared };

type RuinDetail =
  | { readonly way: keyof typeof OF_LAW; readonly law: number }
  | { readonly way: keyof typeof OF_DIFFERENCE; readonly name: string }
  | { readonly way: "sound"; readonly sound: string };

type RebuildDetail = RuinDetail | { readonly way: "rough" };

const REBUILDS: Goal = {
  id: "rebuilds",
  level: "revision",
  label: "laws to take out and find afresh",
  words: [],
  promise: 0,
};

/** Long laws are the likeliest to be wrong, and a difference that recurs the likeliest to have a law. */
const rebuildGoals = once((analysis: Analysis, writer: LawWriter): Goal[] => {
  const goals: Goal[] = [];
  const add = (
    label: string,
    promise: number,
    evidence: string,
    words: readonly number[],
    detail: RebuildDetail,
  ) => {
    // A ruin is drawn at random, so it is worth more than one try.
    const rounds = detail.way === "rough" ? 1 : REBUILDING.rounds;
    for (let round = 1; round <= rounds; round++)
      goals.push({
        id: `${label} (${round})`,
        parent: REBUILDS.id,
        level: "revision",
        label,
        words,
        evidence,
        promise: promise / round ** 2,
        detour: true,
        detail,
      });
  };
  const priceOf = (law: number) => analysis.tariff.prices.ofRule(analysis.laws[law]!.rule);
  const refits = lawGoals(analysis, writer);
  const bySound = new Map<string, number[]>();
  for (const [law, goal] of refits.entries()) {
    if (!goal) continue;
    const sounds = soundsByLaw(analysis)[law]!;
    for (const sound of sounds) if (!bySound.get(sound)?.push(law)) bySound.set(sound, [law]);
    for (const way of Object.keys(OF_LAW) as (keyof typeof OF_LAW)[])
      if (way !== "split" || sounds.size > 2)
        add(`${way} ${writer.print(analysis.laws[law]!.rule)}`, priceOf(law), "", goal.words, { way, law });
  }
  for (const [sound, laws] of bySound) {
    const evidence = laws
      .map((law) => refits[law]!.id)
      .sort()
      .join();
    const promise = Math.max(...laws.map(priceOf)) * Math.log2(laws.length);
    if (laws.length > 1) add(`rebuild the laws on ${sound}`, promise, evidence, [], { way: "sound", sound });
  }
  for (const [name, differences] of differencesByName(analysis)) {
    const { length } = differences;
    if (length < 2 + differences[0]!.parts.length || refits.length === 0) continue;
    const promise = (bitsAtStake(differences, analysis) * (length - 1)) / length;
    for (const way of Object.keys(OF_DIFFERENCE) as (keyof typeof OF_DIFFERENCE)[])
      add(`${way} ${name}`, promise, "", wordsWith(differences), { way, name });
  }
  // A law with many exceptions was often fitted before the laws that make its environment plain.
  if (goals.length > 0)
    add("rebuild the laws with many exceptions", analysis.residual.bits, "", [], { way: "rough" });
  return withParent(REBUILDS, goals);
});

function ruinOf(
  detail: RuinDetail,
  original: Analysis,
  analysis: Analysis,
  context: MoveContext,
): Ruin | undefined {
  if (detail.way === "sound") return withoutSound(detail.sound, analysis, context);
  if ("law" in detail)
    return OF_LAW[detail.way](analysis.laws.indexOf(original.laws[detail.law]!), analysis, context);
  const differences = differencesByName(analysis).get(detail.name);
  return differences && OF_DIFFERENCE[detail.way](differences, analysis, context);
}

/** Ruin and recreate. Laws that were fitted to one another can only be changed together. */
export const rebuildLaws: CompoundMove<RebuildDetail> = {
  name: "rebuild_laws",
  description:
    "Takes out laws that bear on one another or have many exceptions, and finds laws for their words afresh.",
  goals: rebuildGoals,
  *draft(detail, analysis, given) {
    if (detail.way === "rough") {
      const rest = withoutRoughLaws(analysis);
      return rest && (yield* firstDescent(rest, given));
    }
    const { writer, random } = given;
    const context = { ...given, strict: random() < 0.5 };
    const settled = shuffled(analysis, context);
    const ruin = ruinOf(detail, analysis, settled, context);
    if (!ruin) return undefined;
    const barred = ruin.barred && writer.print(ruin.barred);
    const admits = (draft: Drafted) =>
      !draft.edits.some((edit) => "rule" in edit && writer.print(edit.rule) === barred);
    const { budget } = REBUILDING;
    const rebuilt = yield* descent(ruin.analysis, context, { settled, admits, budget });
    return barred || context.strict
      ? yield* descent(rebuilt, { ...given, strict: false }, { settled, budget })
      : rebuilt;
  },
};
