import { isFamiliar } from "../objective/familiarity.ts";
import { soundsOf } from "../objective/price.ts";
import { inChartOrder } from "../phonology/chart-order.ts";
import { changeFeatures } from "../phonology/feature-change.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import { MORPHEME_BOUNDARY, type Segment } from "../phonology/word.ts";
import { applyRule } from "../rules/cascade.ts";
import type { Context, Neighbour, Rule, Sound, Target } from "../rules/rule.ts";
import { matchesSound } from "../rules/sound.ts";
import type { Law } from "../search/hypothesis.ts";

/** A class of no more members than this is easier to read as a list. */
const LISTED_AT_MOST = 4;

const literal = (segment: Segment): Sound => ({ kind: "segment", segment });

const isSound = (place: Neighbour): place is Sound => place.kind === "segment" || place.kind === "class";

/** The members of a place, if they can be named without their stress. */
function membersOf(sounds: readonly Sound[], present: readonly Segment[]): Segment[] | undefined {
  const holds = (segment: Segment) => sounds.some((sound) => matchesSound(sound, segment));
  const members = [...new Set(present.filter(holds).map(withoutStress))];
  const stressed = sounds.some(
    ({ features }) => features?.stress !== undefined || features?.primary !== undefined,
  );
  return stressed || sounds.some((sound) => sound.kind === "segment" && stressMarkOf(sound.segment))
    ? undefined
    : members;
}

function listed(sounds: readonly Sound[], members: readonly Segment[] | undefined): readonly Sound[] {
  const [first] = sounds;
  if (!members?.length || sounds.every(({ kind }) => kind === "segment")) return sounds;
  const plain = sounds.length === 1 && first!.kind === "class" && isFamiliar(first!.features);
  const broad = sounds.length === 1 && Object.keys(first!.features ?? {}).every((name) => name === "syl");
  return !broad && members.length <= (plain ? 2 : LISTED_AT_MOST) ? members.map(literal) : sounds;
}

const targetOf = (sounds: readonly Sound[]): Target =>
  sounds.length === 1 ? sounds[0]! : { kind: "set", members: sounds };

function spellOut(rule: Rule, present: readonly Segment[]): Rule {
  const context = (place: Context): Context => {
    const sounds = place.anyOf.filter(isSound);
    return {
      ...place,
      anyOf: [...listed(sounds, membersOf(sounds, present)), ...place.anyOf.filter((each) => !isSound(each))],
    };
  };
  const spelled = { ...rule, left: rule.left.map(context), right: rule.right.map(context) };
  const [first, ...rest] = rule.target;
  const [output] = rule.change;
  if (!first || output?.kind === "mapping") return spelled;
  const sounds = soundsOf(first);
  const members = membersOf(sounds, present);
  if (output?.kind === "features" && members && rule.target.length + rule.change.length === 2) {
    const changed = members.filter((member) => changeFeatures(member, output.features) !== member);
    const results = changed.map((member) => changeFeatures(member, output.features));
    if (
      changed.length === 0 ||
      changed.length > LISTED_AT_MOST ||
      results.some(stressMarkOf) ||
      "stress" in output.features
    )
      return spelled;
    const change =
      new Set(results).size === 1
        ? literal(results[0]!)
        : { kind: "mapping", members: results.map((result) => [result]) };
    return {
      ...spelled,
      target: [targetOf(changed.map(literal))],
      change: [change as Rule["change"][number]],
    };
  }
  // A sound that already is the result need not be named.
  const moving = members?.filter(
    (member) =>
      rest.length > 0 ||
      rule.change.length !== 1 ||
      output?.kind !== "segment" ||
      output.features ||
      output.segment !== member,
  );
  return { ...spelled, target: [targetOf(listed(sounds, moving)), ...rest] };
}

/** The segments that could stand in a word after a law, whatever its environment. */
function after({ target, change }: Rule, present: readonly Segment[]): Segment[] {
  const bare = { target: target.slice(0, 1), change: change.slice(0, 1), left: [], right: [] };
  const local =
    target.length > 0 && change.length > 0 && !("of" in change[0]! && change[0].of.part !== "target");
  const written = change.flatMap((output) =>
    output.kind === "segment" ? output.segment : output.kind === "mapping" ? output.members.flat() : [],
  );
  return [...present, ...written, ...(local ? present.flatMap((segment) => applyRule(bare, [segment])) : [])];
}

/**
 * Writes the small classes of the search's laws as lists, `{p, t, k} > {b, d, ɡ}` for `[-cont, -voice] > [+voice]`.
 * `seenBefore` gives the segments that the list's own words have before a law.
 */
export function spelledOut(laws: readonly Law[], seenBefore: (law: number) => readonly Segment[]): Rule[] {
  let possible: Segment[] = [];
  return laws.map(({ rule, author }, at) => {
    possible = [...new Set([...possible, ...seenBefore(at)])].filter(
      (segment) => segment !== MORPHEME_BOUNDARY,
    );
    const spelled = author === "user" ? rule : spellOut(rule, possible.toSorted(inChartOrder));
    const gone = rule.target.length === 1 && rule.left.length + rule.right.length === 0;
    possible = gone ? possible.flatMap((segment) => applyRule(rule, [segment])) : after(rule, possible);
    return spelled;
  });
}
