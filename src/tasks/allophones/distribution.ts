import { featureChangeFor } from "../../phonology/feature-change.ts";
import { featureDistance, isVowel } from "../../phonology/features.ts";
import { Inventory } from "../../phonology/inventory.ts";
import { withoutStress } from "../../phonology/stress.ts";
import type { Segment, Word } from "../../phonology/word.ts";
import { Catalogue } from "../../search/catalogue.ts";
import { learnEnvironments } from "../../search/environment.ts";
import type { Grammar } from "../../search/grammar.ts";
import { SLOTS, type Span } from "../../search/slots.ts";
import { NaturalPrices, SURCHARGE } from "../hidden/naturalness.ts";
import type { SoundPair } from "./phonemes.ts";

/** Pairs that one environment keeps apart, each with its conditioned member second. */
interface Series {
  readonly pairs: readonly SoundPair[];
  /** The bits that the lexicon saves by not telling the members apart, less those of the environment. */
  readonly evidence: number;
}

/** Sounds further apart than this are not taken for one phoneme, as h and ŋ are not in English. */
const SIMILAR = 0.35;
/** The evidence that a pair needs for each unit of distance between its members. */
const UNLIKENESS = 15;
const ENOUGH = -1;
/** More than any environment costs, so that none is bought with a counterexample. */
const SITE_BITS = 100;

const NEIGHBOURS = SLOTS.flatMap(({ reach, nth }, slot) => (nth === 1 && reach === "segment" ? slot : []));

/** What it takes to say which of `a` + `b` places have the one sound and which the other. */
const choiceBits = (a: number, b: number) => a * Math.log2((a + b) / a) + b * Math.log2((a + b) / b);

/** The pairs of similar sounds that are in complementary distribution, on more evidence than chance would give. */
export function complementaryPairs(forms: readonly Word[], grammar: Grammar): SoundPair[] {
  const inventory = new Inventory();
  const sounds = [...new Set(forms.flat())].sort();
  const catalogue = new Catalogue(inventory, sounds, new NaturalPrices(grammar, sounds));
  const places = new Map(sounds.map((sound): [Segment, Span[]] => [sound, []]));
  for (const form of forms) {
    const word = inventory.encode(form);
    for (const [start, sound] of form.entries()) places.get(sound)!.push({ word, start, end: start + 1 });
  }

  function seriesOf(pairs: readonly SoundPair[]): Series | undefined {
    const sites = pairs.flatMap((pair) =>
      pair.flatMap((sound, i) =>
        places.get(sound)!.map((place) => ({ ...place, gain: i ? SITE_BITS : -SITE_BITS })),
      ),
    );
    const { listing, filler } = SURCHARGE;
    const [found] = learnEnvironments(sites, catalogue, {
      bit: 1,
      slots: NEIGHBOURS,
      listing,
      filler,
      count: 1,
    });
    if (!found || found.loss > 0 || found.gain < SITE_BITS * sites.filter((site) => site.gain > 0).length)
      return undefined;
    const saved = pairs.map(
      ([a, b]) =>
        choiceBits(places.get(a)!.length, places.get(b)!.length) - UNLIKENESS * featureDistance(a, b),
    );
    return { pairs, evidence: saved.reduce((sum, bits) => sum + bits, found.worth - found.gain) };
  }

  const similar = (a: Segment, b: Segment) =>
    withoutStress(a) !== withoutStress(b) && isVowel(a) === isVowel(b) && featureDistance(a, b) <= SIMILAR;
  const singles = sounds
    .flatMap((a) => sounds.flatMap((b) => (similar(a, b) && seriesOf([[a, b]])) || []))
    .sort((a, b) => b.evidence - a.evidence);
  // A rare pair gains credit from others that differ in the same way and in the same places.
  const widened = singles.map((seed) =>
    singles.reduce((series, { pairs: [pair] }) => {
      const pairs = [...series.pairs, pair!];
      const parallel = new Set(pairs.flat()).size === 2 * pairs.length && featureChangeFor(pairs);
      const wider = parallel && seriesOf(pairs);
      return wider && wider.evidence > series.evidence ? wider : series;
    }, seed),
  );

  const taken: SoundPair[] = [];
  for (const { pairs, evidence } of widened.sort((a, b) => b.evidence - a.evidence)) {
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
