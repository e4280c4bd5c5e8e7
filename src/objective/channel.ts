import { isVowel } from "../phonology/features.ts";
import type { Coded } from "../phonology/inventory.ts";
import type { Aligner, Alphabet, Link, Reflex } from "./aligner.ts";

/** What one sound of a derived form became in the reflex. At an edge of the word it is what was added there. */
export interface Outcome {
  /** The sound as it is compared, or PREFIX or SUFFIX. */
  readonly source: Coded;
  readonly result: Coded;
  readonly unchanged: boolean;
  /** What it takes to name the result, the first time that it is met. */
  readonly bits: number;
  /** The same source, unchanged. */
  readonly identity: Outcome;
}

export const [PREFIX, SUFFIX] = ["\ufffe", "\uffff"];

/** More than one sound added at an edge is a morpheme. No law is wanted for it, however often it recurs. */
export const isAffix = ({ source, result }: Outcome): boolean => source >= PREFIX && result.length > 1;

/** A derived form held against its reflex. */
export interface Match {
  readonly reflex: Coded;
  readonly outcomes: readonly Outcome[];
  /** The segments that differ, those of affixes aside. */
  readonly faults: number;
  /** How unlikely the alignment is, by the correspondences of the whole list. 0 for a form that is right. */
  readonly strain: number;
}

/** The share of changes that are losses, substitutions, and expansions into several sounds. */
const SHAPE_BITS = { loss: 2, substitution: 0.7, expansion: 3 };
const MATCHES_REMEMBERED = 48;

/** Turns a derived form and its reflex into the outcomes that `Residual` counts. */
export class Channel {
  /** How many sounds the reflexes have, with their two edges. */
  readonly sounds: number;
  private readonly outcomes = new Map<string, Outcome>();
  private readonly matches: (Map<Coded, Match> | undefined)[] = [];

  /** A word may have several reflexes, of which any will do. */
  constructor(
    readonly alphabet: Alphabet,
    private readonly aligner: Aligner,
    private readonly reflexes: readonly (readonly Reflex[])[],
  ) {
    this.sounds = alphabet.segmentBits.filter((bits) => bits !== undefined).length + 2;
  }

  nearest(word: number, form: Coded): Reflex {
    const { aligner } = this;
    const reflexes = this.reflexes[word]!;
    if (reflexes.length === 1) return reflexes[0]!;
    const exact = reflexes.find((reflex) => reflex.form === this.alphabet.shown(form));
    if (exact) return exact;
    return this.reflexes[word]!.reduce((best, other) =>
      aligner.cost(form, other) < aligner.cost(form, best) ? other : best,
    );
  }

  links(word: number, form: Coded): { reflex: Reflex; links: Link[]; bits: number } {
    const reflex = this.nearest(word, form);
    const { shown } = this.alphabet;
    if (shown(form) !== reflex.form) return { reflex, ...this.aligner.align(form, reflex) };
    const places = form.split("").flatMap((unit, at) => (shown(unit) === "" ? [] : at));
    return { reflex, links: places.map((at, reflexAt) => [at, reflexAt]), bits: 0 };
  }

  match(word: number, form: Coded): Match {
    this.matches[word] ??= new Map();
    const known = this.matches[word];
    let match = known.get(form);
    if (match === undefined) {
      if (known.size >= MATCHES_REMEMBERED) known.clear();
      match = this.compare(word, form);
      known.set(form, match);
    }
    return match;
  }

  private compare(word: number, form: Coded): Match {
    const { reflex: target, links, bits } = this.links(word, form);
    const reflex = target.form;
    const { shown, inventory } = this.alphabet;
    const sources = [PREFIX];
    const results = [""];
    /** What is inserted after each source. */
    const added = [""];
    let faults = 0;
    for (const [at, reflexAt] of links) {
      const result = reflexAt < 0 ? "" : reflex[reflexAt]!;
      if (at < 0) added[added.length - 1] += result;
      else {
        sources.push(shown(form[at]!));
        results.push(result);
        added.push("");
      }
      if (at < 0 || sources.at(-1) !== result) faults++;
    }
    const last = sources.length - 1;
    sources.push(SUFFIX);
    results.push("");
    // An inserted sound goes with a neighbour that changed, as in e > j ɛ, or else with a vowel.
    const pull = (at: number, text: Coded) => {
      if (at === 0 || at > last)
        return target.bound?.includes(at === 0 ? "start" : "end") ? -1 : text.length > 1 ? 4 : 1.5;
      return (
        2 * Number(sources[at] !== results[at]) +
        Number(isVowel(inventory.segments[sources[at]!.charCodeAt(0)]!))
      );
    };
    const goesRight = added.map((text, at) => text !== "" && pull(at + 1, text) >= pull(at, text));
    added.forEach((text, at) => {
      if (goesRight[at]) results[at + 1] = text + results[at + 1];
      else results[at] += text;
    });
    const outcomes = sources.map((source, at) => this.outcome(source, results[at]!));
    for (const outcome of [outcomes[0]!, outcomes.at(-1)!])
      if (isAffix(outcome)) faults -= outcome.result.length;
    return { reflex, outcomes, faults, strain: bits };
  }

  private outcome(source: Coded, result: Coded): Outcome {
    let outcome = this.outcomes.get(source + result);
    if (outcome === undefined) {
      const kept = source >= PREFIX ? "" : source;
      const unchanged = result === kept;
      const made = { source, result, unchanged, bits: unchanged ? 0 : this.bitsToName(source, result) };
      outcome = Object.assign(made, { identity: unchanged ? (made as Outcome) : this.outcome(source, kept) });
      this.outcomes.set(source + result, outcome);
    }
    return outcome;
  }

  private bitsToName(source: Coded, result: Coded): number {
    if (result === "") return SHAPE_BITS.loss;
    const { inventory, changes, segmentBits } = this.alphabet;
    const codes = result.split("").map((unit) => unit.charCodeAt(0));
    const spelled = codes.reduce((sum, code) => sum + segmentBits[code]! + 1, 0);
    if (source >= PREFIX) return spelled;
    const from = inventory.segments[source.charCodeAt(0)]!;
    const changeTo = (code: number) =>
      inventory.segments[code] === from ? 0 : changes.bits(from, inventory.segments[code]!);
    if (codes.length === 1) return SHAPE_BITS.substitution + changeTo(codes[0]!);
    return (
      SHAPE_BITS.expansion + spelled + Math.min(...codes.map((code) => changeTo(code) - segmentBits[code]!))
    );
  }
}
