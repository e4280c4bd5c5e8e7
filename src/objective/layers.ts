import { compiled, Derivation, derive } from "../derivation/derivation.ts";
import { entryOf } from "../derivation/entry.ts";
import type { Json } from "../json.ts";
import type { Coded } from "../phonology/inventory.ts";
import { exactly } from "../prior/exact-bits.ts";
import { remember } from "../remember.ts";
import type { Hypothesis, Law, Lexicon } from "../search/hypothesis.ts";
import type { Corpus } from "./corpus.ts";

/** A layer of loans as a search holds it. Where it enters follows from its words, so an edit of the laws need not say. */
export interface Layer {
  /** Set for a layer that the user named. */
  readonly name?: string;
  /** Where the user had it enter. */
  readonly near?: number;
  readonly words: readonly number[];
  /** The laws by which its words were adapted as they entered. */
  readonly laws: readonly Law[];
}

/** What stands in the cascade of an analysis where a layer enters. Laws move past it, and no move edits it. */
export interface Borrowing extends Law {
  readonly layer: Layer;
  /** What it takes to say which words are in the layer. */
  readonly bits: number;
}

export const isBorrowing = (law: Law): law is Borrowing => "layer" in law;

export const soundLawsIn = (laws: readonly Law[]): Law[] => laws.filter((law) => !isBorrowing(law));

export const layersIn = (laws: readonly Law[]): Layer[] => laws.filter(isBorrowing).map(({ layer }) => layer);

/** A hypothesis holds its layers as its hidden part. */
export const lexiconOf = (layers: readonly Layer[]): Lexicon => ({ loans: layers as unknown as Json });

export const layersOf = ({ lexicon }: Hypothesis) => (lexicon.loans ?? []) as unknown as readonly Layer[];

/** The position among the sound laws alone of a position in the cascade. */
export const withoutBorrowings = (at: number, laws: readonly Law[]): number =>
  soundLawsIn(laws.slice(0, at)).length;

/** The bits to say how many of some things are chosen, and then which. */
function choiceBits(chosen: number, things: number): number {
  let bits = Math.log2(things + 1);
  for (let nth = 1; nth <= chosen; nth++) bits += Math.log2((things - chosen + nth) / nth);
  return exactly(bits);
}

/** Places the layers of one word list in cascades, and its words in layers. */
export class Layering {
  private readonly borrowings = new WeakMap<Layer, Borrowing>();
  /** The words whose layer the search may choose. */
  readonly free: readonly number[];

  constructor(private readonly corpus: Corpus) {
    this.free = [...corpus.inputs.keys()].filter(
      (word) => corpus.inherited[word] && corpus.strata[word] === undefined,
    );
  }

  borrowingOf(layer: Layer): Borrowing {
    return remember(this.borrowings, layer, () => {
      const { strata } = this.corpus;
      const chosen = layer.words.filter((word) => strata[word] === undefined).length;
      return {
        rule: entryOf(new Map(layer.words.map((word) => [word, this.adapted(word, layer)]))),
        author: "user",
        fixed: true,
        layer,
        bits: chosen > 0 ? choiceBits(chosen, this.free.length) : 0,
      };
    });
  }

  /** The cascade with each layer where its words come out nearest to their reflexes, and of equal places the user's, or the first. */
  placed(laws: readonly Law[], layers: readonly Layer[]): readonly Law[] {
    if (layers.length === 0) return laws;
    const cascade = this.cascadeOf(laws);
    const entries = layers.map((layer) => {
      const steps = new Int32Array(laws.length + 2);
      for (const word of layer.words) {
        const form = this.adapted(word, layer);
        // To enter later changes the outcome only when it passes a law that would change the form.
        for (let from = 0; from <= laws.length; ) {
          const last = cascade.nextLaw(form, from, laws.length);
          const distance = this.corpus.channel.distance(word, cascade.finish(form, last));
          steps[from]! += distance;
          from = last + 1;
          steps[from]! -= distance;
        }
      }
      for (let at = 1; at <= laws.length; at++) steps[at]! += steps[at - 1]!;
      const { near = 0 } = layer;
      const places = [...steps.keys()].slice(0, -1);
      return places.sort((a, b) => steps[a]! - steps[b]! || Math.abs(a - near) - Math.abs(b - near))[0]!;
    });
    return [...laws, undefined].flatMap((law, at) => [
      ...layers.filter((_, nth) => entries[nth] === at).map((layer) => this.borrowingOf(layer)),
      ...(law ? [law] : []),
    ]);
  }

  /** The layers of a cascade, with each free word in the first that brings it nearest to its reflex. */
  sorted(laws: readonly Law[]): Layer[] {
    const { channel, inputs, strata } = this.corpus;
    const cascade = this.cascadeOf(laws);
    const layers = laws.flatMap((law, at) =>
      isBorrowing(law)
        ? { ...law.layer, at, words: law.layer.words.filter((word) => strata[word] !== undefined) }
        : [],
    );
    for (const word of this.free) {
      const distances = [
        cascade.finish(inputs[word]!, 0),
        ...layers.map((layer) => cascade.finish(this.adapted(word, layer), layer.at)),
      ].map((output) => channel.distance(word, output));
      layers[distances.indexOf(Math.min(...distances)) - 1]?.words.push(word);
    }
    return layers.map(({ at, ...layer }) => ({ ...layer, words: layer.words.sort((a, b) => a - b) }));
  }

  private adapted(word: number, { laws }: Layer): Coded {
    const { inventory, inputs } = this.corpus;
    return derive(
      laws.map(({ rule }) => compiled(rule, inventory)),
      inputs[word]!,
    );
  }

  private cascadeOf(laws: readonly Law[]): Derivation {
    const rules = laws.map((law) => (isBorrowing(law) ? entryOf(new Map()) : law.rule));
    return Derivation.of(this.corpus.inventory, []).under(rules);
  }
}
