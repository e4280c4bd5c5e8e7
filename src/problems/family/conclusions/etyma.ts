import { type Reading, spelledForm } from "../../../formats/reading.ts";
import { spaced } from "../../../phonology/word.ts";
import { written } from "../../../phonology/written.ts";
import { CONFIDENCE } from "../../../tuning.ts";
import type { Etymon } from "../ancestry.ts";
import { GAP } from "../comparison/sounds.ts";
import type { FamilyHypotheses } from "../hypotheses.ts";
import type { Layer } from "../model/aligned-sets.ts";
import { type Belief, likeliestOf } from "../revision/words.ts";
import { type Confidence, rounded } from "./confidence.ts";

/** A sound is named as a rival if it is at least this likely. */
const RIVAL = 0.25;
/** A protoform of the user's is questioned where its sound is less likely than this. */
const QUESTIONED = 0.01;

const choiceOf = (sounds: readonly string[]) =>
  sounds.length > 1
    ? `(${sounds.filter(Boolean).join(",")}${sounds.length > 2 && sounds.includes("") ? ",∅" : ""})`
    : sounds[0];

/** The sounds that the daughters point to, if they speak against a protoform. What they add at its edges may be an affix. */
function correctionOf(sounds: readonly number[], beliefs: readonly Belief[]): number[] | undefined {
  const [first, last] = [sounds.findIndex(Boolean), sounds.findLastIndex(Boolean)];
  const corrected = sounds.map((sound, at) => {
    const { states, chances } = beliefs[at]!;
    return at >= first && at <= last && chances[states.indexOf(sound)]! < QUESTIONED
      ? likeliestOf(beliefs[at]!)
      : sound;
  });
  return corrected.some((sound, at) => sound !== sounds[at]) ? corrected : undefined;
}

/** Columns of its own for each prefix or each ending of a set: a row for the protoform, and one for each daughter. */
function affixColumns(
  { model: { sets }, compared }: FamilyHypotheses,
  set: number,
  side: "prefix" | "ending",
): number[][] {
  const own = sets.layers
    .slice(0, sets.daughters)
    .map((layer, language) => (sets.has(layer, set) ? compared.parts[set]![language]![side] : []));
  const affixes = [...new Map(own.map((affix) => [String(affix), affix]))];
  return [[], ...own].map((mine) =>
    affixes.flatMap(([key, affix]) => affix.map((sound) => (key === String(mine) ? sound : GAP))),
  );
}

export function etymonOf(
  family: FamilyHypotheses,
  root: Layer,
  set: number,
  beliefs: readonly Belief[],
  confidence: Confidence,
): Etymon {
  const {
    model: { sets },
    table,
    compared,
    predictions,
  } = family;
  const { row, line, gloss, protoform: given } = table.sets[set]!;
  const write = (sound: number, reading: Reading) =>
    sound > GAP ? spelledForm([sets.sounds.segments[sound]!], reading)[0]! : "";
  const ancestral = (sound: number) => write(sound, table.reading);
  const joined = (sounds: readonly number[]) => spaced(sounds.map(ancestral).filter(Boolean));
  const sounds = sets.partOf(root, set);
  const protoform = given ? spaced(spelledForm(given, table.reading)) : joined(sounds);

  const [best, ...others] = predictions.get(set) ?? [];
  const rivalsAt = (at: number) =>
    family.model.given[sets.starts[set]! + at] === sounds[at]
      ? []
      : beliefs[at]!.states.filter((state, x) => state !== sounds[at] && beliefs[at]!.chances[x]! >= RIVAL);
  const cited = given
    ? written(protoform)
    : best
      ? [protoform, ...others.flatMap(({ form, chance }) => (chance >= RIVAL ? joined(form) : []))]
          .map(written)
          .join(" ~ *")
      : sounds.map((sound, at) => choiceOf([sound, ...rivalsAt(at)].map(ancestral))).join("");
  const [before, after] = [affixColumns(family, set, "prefix"), affixColumns(family, set, "ending")];
  const alignment = [root, ...sets.layers.slice(0, sets.daughters)].map((layer, at) =>
    at === 0 || sets.has(layer, set) ? [...before[at]!, ...sets.partOf(layer, set), ...after[at]!] : null,
  );
  const instead = given && alignment.filter(Boolean).length > 2 && correctionOf(sounds, beliefs);
  const isFound = !given && protoform !== "";
  // Where as many words were left out as were kept, the ancestor's may as well have been the other.
  const ofWords = compared.strangers[set]!.length >= alignment.filter(Boolean).length - 1 ? 0.5 : 1;
  return {
    row,
    line,
    gloss,
    protoform,
    cited,
    given: given !== undefined,
    confidence: isFound
      ? rounded(ofWords * (best ? best.chance ** CONFIDENCE.following : confidence.ofForm))
      : null,
    ...(isFound &&
      !best && { confidences: [...before[0]!.map(() => 1), ...confidence.ofSounds.map(rounded)] }),
    ...(instead && { instead: joined(instead) }),
    alignment: alignment.map(
      (cells, at) =>
        cells?.map((sound) => write(sound, table.daughters[at - 1]?.reading ?? table.reading)) ?? null,
    ),
    strangers: compared.strangers[set]!,
  };
}
