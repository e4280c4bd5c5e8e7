import { tally } from "../grouping.ts";
import { type Channel, type Match, type Outcome, PREFIX } from "../objective/channel.ts";
import type { Coded } from "../phonology/inventory.ts";
import { remember } from "../remember.ts";
import { ETYMOLOGIES } from "../tuning.ts";

const isEdge = ({ source }: Outcome) => source >= PREFIX;
const isKept = ({ id, identity }: Outcome) => id === identity;

/** What one place of a word may become. A result of `undefined` stands for an affix that is spelled at random. */
type Choices = readonly { readonly result: Coded | undefined; readonly upTo: number }[];

/** A word drawn at random. `odds` is how many times likelier it is as a reflex than it was to be drawn. */
export interface Draw {
  readonly word: Coded;
  readonly probability: number;
  readonly odds: number;
}

/**
 * How likely each word is as the reflex of a new protoform, to judge by what the laws leave unexplained of a list. The
 * outcomes and their prices are the channel's. As in `Residual`, a word is right or wrong, and the places of a wrong
 * one change at rates of their own.
 */
export class ReflexModel {
  /** The chance that a reflex is just what the laws give. */
  private readonly exact: number;
  /** Among the wrong words: how often each outcome was met, and by its `identity` each place. */
  private readonly counts: Map<Outcome, number>;
  private readonly places: Map<number, number>;
  private readonly rates: { readonly edge: number; readonly inside: number };
  /** The daughter's sounds in the order of their spelling, with their frequencies. */
  private readonly sounds: Choices;
  private readonly choices = new Map<Outcome, Choices>();

  constructor(
    private readonly channel: Channel,
    matches: readonly Match[],
  ) {
    const wrong = matches.filter(({ faults }) => faults > 0);
    this.exact = (matches.length - wrong.length + 1) / (matches.length + 2);
    const outcomes = wrong.flatMap((match) => match.outcomes);
    this.counts = tally(outcomes);
    this.places = tally(outcomes.map(({ identity }) => identity));
    const rateIn = (some: readonly Outcome[]) =>
      (some.filter((outcome) => !isKept(outcome)).length + 1) / (some.length + ETYMOLOGIES.placesPerFault);
    this.rates = {
      edge: rateIn(outcomes.filter(isEdge)),
      inside: rateIn(outcomes.filter((outcome) => !isEdge(outcome))),
    };
    const { inventory, segmentBits } = channel.alphabet;
    const sounds = inventory.segments.filter((_, code) => segmentBits[code] !== undefined).sort();
    this.sounds = cumulative(
      sounds.map((sound) => [inventory.encode([sound]), 2 ** -segmentBits[inventory.id(sound)]!]),
    );
  }

  probability({ faults, outcomes }: Match): number {
    if (faults === 0) return this.exact;
    return outcomes.reduce((all, outcome) => all * this.ofOutcome(outcome), this.shareOfWrong(outcomes));
  }

  /** Draws reflexes that differ from what the laws give. `regular` is the match of that form with itself. */
  *irregular(regular: Match, count: number, random: () => number): Generator<Draw> {
    const share = this.shareOfWrong(regular.outcomes);
    const places = regular.outcomes.map((place) => ({ place, choices: this.choicesAt(place) }));
    const odds = places.reduce((all, { choices }) => all * choices.at(-1)!.upTo, share);
    for (let drawn = 0; drawn < count; drawn++) {
      let [word, probability] = ["", share];
      for (const { place, choices } of places) {
        const at = pick(choices, random);
        const { result, upTo } = choices[at]!;
        probability *= upTo - (choices[at - 1]?.upTo ?? 0);
        if (result !== undefined) word += result;
        else
          do {
            const sound = this.sounds[pick(this.sounds, random)]!.result!;
            word += sound;
            probability *= 2 ** -this.channel.outcome(place.source, place.origin, sound).bits;
          } while (random() < 0.5);
      }
      if (word !== regular.reflex.form) yield { word, probability, odds };
    }
  }

  /** The chance of a wrong word, over that of some change among these places. */
  private shareOfWrong(outcomes: readonly Outcome[]): number {
    const { outcomes: all } = this.channel;
    const unchanged = outcomes.reduce((each, { identity }) => each * this.ofOutcome(all[identity]!), 1);
    return (1 - this.exact) / (1 - unchanged);
  }

  private ofOutcome(outcome: Outcome): number {
    const named = isKept(outcome)
      ? this.expected(outcome, false)
      : this.expected(outcome, true) * 2 ** -outcome.bits;
    return this.attested(outcome) + named;
  }

  private attested(outcome: Outcome): number {
    return (
      (this.counts.get(outcome) ?? 0) / ((this.places.get(outcome.identity) ?? 0) + ETYMOLOGIES.priorPlaces)
    );
  }

  /** The share of a place's probability that goes by the rate of the whole list, for a change or for none. */
  private expected(place: Outcome, changes: boolean): number {
    const rate = isEdge(place) ? this.rates.edge : this.rates.inside;
    const weight = ETYMOLOGIES.priorPlaces;
    return ((changes ? rate : 1 - rate) * weight) / ((this.places.get(place.identity) ?? 0) + weight);
  }

  private choicesAt(place: Outcome): Choices {
    return remember(this.choices, place, () => {
      const { source, origin, result: kept } = place;
      const met = [...this.counts.keys()].filter(({ identity }) => identity === place.identity);
      const sounds = this.sounds.map(({ result }) => result!);
      const beside = sounds.includes(kept) ? sounds.flatMap((sound) => [kept + sound, sound + kept]) : [];
      const results = [
        kept,
        ...met.map(({ result }) => result),
        ...(isEdge(place) ? [] : ["", ...sounds, ...beside]),
      ];
      const spelling = (result: Coded) => this.channel.alphabet.inventory.decode(result).join(" ");
      const listed = [...new Set(results)]
        .sort((a, b) => (spelling(a) < spelling(b) ? -1 : 1))
        .map((result) => [result, this.ofOutcome(this.channel.outcome(source, origin, result))] as const);
      return cumulative(isEdge(place) ? [...listed, [undefined, this.expected(place, true)]] : listed);
    });
  }
}

function cumulative(weighted: readonly (readonly [Coded | undefined, number])[]): Choices {
  let upTo = 0;
  return weighted.map(([result, weight]) => {
    upTo += weight;
    return { result, upTo };
  });
}

function pick(choices: Choices, random: () => number): number {
  const drawn = random() * choices.at(-1)!.upTo;
  return choices.findIndex(({ upTo }) => upTo > drawn);
}
