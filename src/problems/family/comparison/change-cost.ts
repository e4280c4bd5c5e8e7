import { featureDistance, featuresOf, isKnown } from "../../../phonology/features.ts";
import { isTone } from "../../../phonology/tones.ts";
import type { Segment } from "../../../phonology/word.ts";
import { FAMILY } from "../../../tuning.ts";

/** What stands on one side of a sound, as far as it makes a change natural. */
export const NEIGHBOUR_KINDS = ["edge", "vowel", "front vowel", "nasal", "consonant"] as const;
export type NeighbourKind = (typeof NEIGHBOUR_KINDS)[number];

export function neighbourKindOf(segment: Segment): NeighbourKind {
  if (segment === "" || isTone(segment)) return "edge";
  const { syl, back, low, nasal } = featuresOf(segment);
  if (syl) return !back && !low ? "front vowel" : "vowel";
  return nasal ? "nasal" : "consonant";
}

const isVocalic = (neighbour: NeighbourKind) => neighbour === "vowel" || neighbour === "front vowel";

/** Weak sounds are lost more readily than strong ones, and any sound more readily at the end of a syllable. */
function lossCost(segment: Segment, right: NeighbourKind): number {
  const { syl, glottal, cons, son, cont } = featuresOf(segment);
  if (syl) return right === "edge" ? 3 : 4;
  const cost = glottal || !isKnown(segment) ? 1.5 : !cons ? 3 : son || cont ? 4 : 4.5;
  return isVocalic(right) ? cost : Math.min(cost, 3);
}

function gainCost(segment: Segment, left: NeighbourKind, right: NeighbourKind): number {
  const { syl, cons } = featuresOf(segment);
  if (left === "edge" || right === "edge") return FAMILY.gainAtEdge;
  if (cons && isVocalic(left) && isVocalic(right)) return FAMILY.gainInHiatus;
  return FAMILY.gainInside + (syl ? 0 : cons ? 1 : -1);
}

/** Sounds change toward less of this: they weaken, lose their secondary features and yield to their neighbours. */
function strength(segment: Segment, left: NeighbourKind, right: NeighbourKind): number {
  const f = featuresOf(segment);
  const weigh = (...parts: [boolean | undefined, number][]) =>
    parts.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0);
  if (f.syl)
    return weigh(
      [f.long, 0.5],
      [f.reduced, -1],
      [f.high, -0.3],
      [f.low, 0.3],
      [f.diphthong, -0.3],
      [f.nasal, -0.3],
    );
  const palatal = (f.coronal && !f.anterior) || f.palatalized || (f.dorsal && !f.back && f.cons);
  const voicing = isVocalic(right) ? -Number(isVocalic(left) || left === "nasal") : Number(right === "edge");
  return weigh(
    [f.glottal, -2],
    [!f.cont && !f.glottal, 1],
    [f.delrel, -0.3],
    [palatal, right === "front vowel" ? -1 : -0.3],
    [!f.son && !f.glottal && f.voice, 0.7 * voicing],
    [f.glottalized || f.prenasal || f.long || (f.round && f.cons), 0.5],
    [f.aspirated, -0.3],
    [f.son && !f.nasal, 0.3],
    [f.son && !f.cons && !isVocalic(right), -1.5],
  );
}

/** −ln of how likely a sound is to become another on one branch, by general phonology. "" is no sound. */
export function changeCost(from: Segment, to: Segment, left: NeighbourKind, right: NeighbourKind): number {
  if (from === to) return 0;
  if (isTone(from) && isTone(to)) return 2;
  if (to === "") return lossCost(from, right);
  if (from === "") return gainCost(to, left, right);
  if (isTone(from) || isTone(to)) return 20;
  if (!isKnown(from) || !isKnown(to)) return isKnown(from) ? 4 : 5;
  const [a, b] = [featuresOf(from), featuresOf(to)];
  // An obstruent that loses its place becomes a glottal in one step.
  const debuccalised = (a.glottal || b.glottal) && !a.son && !b.son && a.cont === b.cont;
  const distance = Math.min(featureDistance(from, to), debuccalised ? 0.25 : 1);
  const gained = strength(to, left, right) - strength(from, left, right);
  return Math.max(1, FAMILY.change + FAMILY.distance * distance + FAMILY.strengthening * gained);
}

const COMMONEST = [..."aiueoptkmnŋslrwjhʔbdɡ"];

const rarities = new Map<Segment, number>([["", 0]]);

/** −ln of how usual a sound is in the world's languages, roughly. */
export function rarityOf(segment: Segment): number {
  if (!rarities.has(segment)) {
    const distance = () => Math.min(...COMMONEST.map((other) => featureDistance(segment, other)));
    const isUsual = isTone(segment) || COMMONEST.includes(segment);
    rarities.set(segment, isUsual ? 0 : isKnown(segment) ? 1 + 5 * distance() : 2);
  }
  return rarities.get(segment)!;
}
