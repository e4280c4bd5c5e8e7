import type { Span } from "../../derivation/trail.ts";
import { Catalogue } from "../../learning/catalogue.ts";
import { learnEnvironments } from "../../learning/environment.ts";
import { SLOTS } from "../../learning/slots.ts";
import { featureDistance } from "../../phonology/features.ts";
import { Inventory } from "../../phonology/inventory.ts";
import type { Segment, Word } from "../../phonology/word.ts";
import { changeCues } from "../../prior/change-traits.ts";
import type { Grammar } from "../../prior/grammar.ts";
import { PriceList } from "../../prior/price.ts";
import { forLivingRules } from "../hidden/living-prior.ts";
import type { SoundPair } from "./phonemes.ts";
import { areParallel, areSimilar } from "./similarity.ts";

/** Pairs that one environment keeps apart, each with its conditioned member second. */
interface Series {
  readonly pairs: readonly SoundPair[];
  /** The bits that the lexicon saves by not telling the members apart, less those of the environment. */
  readonly evidence: number;
}

/** The evidence that a pair needs for each unit of distance between its members. */
const UNLIKENESS = 15;
/** Dozens of pairs are tried, so one in 2⁵ would look complementary by chance. */
const ENOUGH = 5;
const SEEDS = 12;
/** More than any environment costs, so that none is bought with a counterexample. */
const SITE_BITS = 100;

const NEIGHBOURS = SLOTS.flatMap(({ reach, nth }, slot) => (nth === 1 && reach === "segment" ? slot : []));

const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);

/** What it takes to say which of `a` + `b` places have the one sound and which the other. */
const choiceBits = (a: number, b: number) => a * Math.log2((a + b) / a) + b * Math.log2((a + b) / b);

/** The pairs of similar sounds that are in complementary distribution, on more evidence than chance would give. */
export function complementaryPairs(forms: readonly Word[], grammar: Grammar): SoundPair[] {
  const inventory = new Inventory();
  const sounds = [...new Set(forms.flat())].sort();
  const prices = new PriceList(forLivingRules(grammar), sounds);
  const catalogue = new Catalogue(inventory, prices);
  const places = new Map(sounds.map((sound): [Segment, Span[]] => [sound, []]));
  for (const form of forms) {
    const word = inventory.encode(form);
    for (const [start, sound] of form.entries()) places.get(sound)!.push({ word, start, end: start + 1 });
  }

  function seriesOf(pairs: readonly SoundPair[]): Series | undefined {
    const sites = pairs.flatMap((pair) =>
      pair.flatMap((sound, i) =>
        places.get(sound)!.map((place) => ({ ...place, gain: i ? SITE_BITS : 0, harm: i ? 0 : 1 })),
      ),
    );
    const cues = changeCues(pairs[0]![0], pairs[0]![1]);
    const [found] = learnEnvironments(sites, catalogue, {
      bit: 1,
      loss: SITE_BITS,
      cues,
      slots: NEIGHBOURS,
      beam: 3,
    });
    if (!found || found.harm > 0 || found.gain < SITE_BITS * sites.filter((site) => site.gain > 0).length)
      return undefined;
    const saved = sum(pairs.map(([a, b]) => choiceBits(places.get(a)!.length, places.get(b)!.length)));
    const unlikeness = UNLIKENESS * sum(pairs.map(([a, b]) => featureDistance(a, b)));
    // b d ɡ are to β ð ɣ as those are to them, so their difference is paid for once. That is not so of β ɾ ɣ.
    const congruent = areParallel(pairs.map(([a, b]) => [b, a]));
    return { pairs, evidence: saved - unlikeness / (congruent ? pairs.length : 1) - found.bits };
  }

  const singles = sounds
    .flatMap((a) => sounds.flatMap((b) => (areSimilar(a, b) && seriesOf([[a, b]])) || []))
    .sort((a, b) => b.evidence - a.evidence);
  // A rare pair gains credit from others that differ in the same way and in the same places.
  const widened = singles.slice(0, SEEDS).map((seed) =>
    singles.reduce((series, { pairs: [pair] }) => {
      const pairs = [...series.pairs, pair!];
      const wider = areParallel(pairs) && seriesOf(pairs);
      return wider && wider.evidence > series.evidence ? wider : series;
    }, seed),
  );

  const taken: SoundPair[] = [];
  for (const { pairs, evidence } of [...widened, ...singles].sort((a, b) => b.evidence - a.evidence)) {
    // One sound may have several allophones, so long as they are not in contrast themselves.
    const free = ([base, variant]: SoundPair) =>
      taken.every(
        ([other, known]) =>
          ![other, known].includes(variant) &&
          known !== base &&
          (other !== base || seriesOf([[known, variant]])),
      );
    if (evidence > ENOUGH && pairs.every(free)) taken.push(...pairs);
  }
  return taken;
}
