import { distance } from "fastest-levenshtein";
import { isVowel } from "../phonology/features.ts";
import type { Coded } from "../phonology/inventory.ts";
import { NO_SOUND } from "../prior/change-traits.ts";
import { remember } from "../remember.ts";
import { RESIDUAL } from "../tuning.ts";
import type { Aligner, Alphabet, Link, Reflex } from "./aligner.ts";

/** What one sound of a derived form became in the reflex. At an edge of the word it is what was added there. */
export interface Outcome {
  /** Numbers are given as outcomes are met, so no result may depend on them. */
  readonly id: number;
  /** The sound as it is compared, or PREFIX or SUFFIX. */
  readonly source: Coded;
  /** The sound of the protoform in that place, where laws have changed it. */
  readonly origin: Coded;
  readonly result: Coded;
  /** The number of the outcome in which the same source is unchanged. */
  readonly identity: number;
  /** What it takes to name the result. */
  readonly bits: number;
  /** How many segments differ. */
  readonly faults: number;
  /** More than one sound added at an edge is a morpheme, unless a law predicts where it stands. */
  readonly isAffix: boolean;
}

export const [PREFIX, SUFFIX] = ["\ufffe", "\uffff"];

/** A derived form held against its reflex. */
export interface Match {
  readonly reflex: Reflex;
  readonly links: readonly Link[];
  readonly outcomes: readonly Outcome[];
  /** For each link, the outcome that counts it. */
  readonly counting: readonly Outcome[];
  /** Those of the outcomes that are changes. */
  readonly changes: readonly Outcome[];
  readonly faults: number;
  /** What it takes to name all the changes. */
  readonly changeBits: number;
}

const MATCHES_REMEMBERED = 200_000;

/** Turns a derived form and its reflex into the outcomes that `Residual` counts. */
export class Channel {
  readonly outcomes: Outcome[] = [];
  private readonly bySource = new Map<Coded, Map<Coded, Outcome>>();
  private matches: (Map<Coded, Match> | undefined)[] = [];
  private remembered = 0;

  /** A word may have several reflexes, of which any will do. */
  constructor(
    readonly alphabet: Alphabet,
    readonly aligner: Aligner,
    readonly reflexes: readonly (readonly Reflex[])[],
    private readonly inputs: readonly Coded[],
  ) {}

  /** The edit distance of the paper's reward. */
  distance(word: number, form: Coded): number {
    const compared = this.alphabet.shown(form);
    let least = Infinity;
    for (const reflex of this.targets(word, form)) least = Math.min(least, distance(compared, reflex.form));
    return least;
  }

  match(word: number, form: Coded): Match {
    let match = this.matches[word]?.get(form);
    if (match === undefined) {
      if (++this.remembered > MATCHES_REMEMBERED) [this.matches, this.remembered] = [[], 0];
      match = this.compare(this.inputs[word]!, form, this.nearest(word, form));
      this.matches[word] ??= new Map();
      this.matches[word].set(form, match);
    }
    return match;
  }

  nearest(word: number, form: Coded): Reflex {
    const { aligner } = this;
    const reflexes = this.targets(word, form);
    if (reflexes.length === 1) return reflexes[0]!;
    const exact = reflexes.find((reflex) => reflex.form === this.alphabet.shown(form));
    return (
      exact ??
      reflexes.reduce((best, other) => (aligner.cost(form, other) < aligner.cost(form, best) ? other : best))
    );
  }

  /** Where an ending has been replaced, whatever the laws make of the old one is right. */
  private targets(word: number, form: Coded): readonly Reflex[] {
    const reflexes = this.reflexes[word]!;
    if (reflexes.length === 1) return reflexes;
    const output = this.alphabet.shown(form);
    return reflexes.flatMap((reflex) => [
      reflex,
      ...(reflex.stem?.replaces ?? []).map((_, at) => ({
        ...this.aligner.plain(reflex.form + output.slice(-at - 1)),
        stem: reflex.stem,
      })),
    ]);
  }

  private aligned(form: Coded, reflex: Reflex): Link[] {
    const { shown } = this.alphabet;
    if (shown(form) !== reflex.form) return this.aligner.align(form, reflex).links;
    const links: Link[] = [];
    for (let at = 0; at < form.length; at++) if (shown(form[at]!) !== "") links.push([at, links.length]);
    return links;
  }

  /** `form` is what the laws make of `input`. The words need not be of the list. */
  compare(input: Coded, form: Coded, reflex: Reflex): Match {
    const links = this.aligned(form, reflex);
    const { shown, inventory } = this.alphabet;
    const output = shown(form);
    /** For each sound of the output, that of the protoform, and for each gap what the laws have deleted there. */
    const origins: Coded[] = [];
    const deleted: Coded[] = [""];
    const isDerived = input !== form;
    for (const [at, outputAt] of isDerived
      ? this.aligner.align(input, this.aligner.plain(output)).links
      : []) {
      const origin = at < 0 ? "" : shown(input[at]!);
      if (outputAt < 0) deleted[origins.length] += origin;
      else {
        origins.push(origin);
        deleted.push("");
      }
    }
    const places = [{ source: PREFIX, origin: PREFIX, result: "", added: "" }];
    /** For each link its place, or for an insertion the place before it. */
    const placeOf: number[] = [];
    let passed = 0;
    const passDeleted = (keep = 0) => {
      const gone = deleted[passed] ?? "";
      for (const origin of gone.slice(0, gone.length - keep))
        places.push({ source: "", origin, result: "", added: "" });
      deleted[passed] = gone.slice(gone.length - keep);
    };
    for (const [at, reflexAt] of links) {
      const result = reflexAt < 0 ? "" : reflex.form[reflexAt]!;
      const gone = deleted[passed] ?? "";
      if (at >= 0) {
        passDeleted();
        const source = shown(form[at]!);
        places.push({ source, origin: origins[passed++] ?? source, result, added: "" });
      } else if (gone.includes(result)) {
        passDeleted(gone.length - gone.indexOf(result) - 1);
        places.at(-1)!.result = result;
      } else {
        places.at(-1)!.added += result;
        placeOf.push(-places.length);
        continue;
      }
      placeOf.push(places.length - 1);
    }
    // Deleted sounds that did not come back stand before what was added.
    const trailing = places.at(-1)!;
    const [tail, tailFrom] = [trailing.added, places.length];
    if (deleted[passed]) {
      trailing.added = "";
      passDeleted();
      places.at(-1)!.added = tail;
    }
    places.push({ source: SUFFIX, origin: SUFFIX, result: "", added: "" });
    // An inserted sound goes with a neighbour that changed, as in e > j ɛ, or else with a vowel.
    const pull = ({ source, result }: (typeof places)[number], text: Coded) => {
      if (source >= PREFIX) return text.length > 1 ? 4 : 1.5;
      return (
        2 * Number(source !== result) +
        Number(source !== "" && isVowel(inventory.segments[source.charCodeAt(0)]!))
      );
    };
    const goesRight = places.map(
      ({ added }, at) => added !== "" && pull(places[at + 1]!, added) >= pull(places[at]!, added),
    );
    places.forEach((place, at) => {
      if (goesRight[at]) places[at + 1]!.result = place.added + places[at + 1]!.result;
      else place.result += place.added;
    });
    const outcomes = places.map(({ source, origin, result }) => this.outcome(source, origin, result));
    const counting = placeOf.map((place) => {
      if (place >= 0) return outcomes[place]!;
      const before = -place === tailFrom ? places.length - 2 : -place - 1;
      return outcomes[before + Number(goesRight[before])]!;
    });
    const changes = outcomes.filter(({ faults }) => faults > 0);
    return {
      reflex,
      links,
      outcomes,
      counting,
      changes,
      faults: changes.reduce((sum, { faults }) => sum + faults, 0),
      changeBits: changes.reduce((sum, { bits }) => sum + bits, 0),
    };
  }

  outcome(source: Coded, origin: Coded, result: Coded): Outcome {
    const key = source === origin ? source : `${source}\ufffd${origin}`;
    const results = remember(this.bySource, key, () => new Map());
    let outcome = results.get(result);
    if (outcome === undefined) {
      const kept = source >= PREFIX ? "" : source;
      const identity = result === kept ? this.outcomes.length : this.outcome(source, origin, kept).id;
      outcome = {
        id: this.outcomes.length,
        source,
        origin,
        result,
        identity,
        bits:
          result === kept
            ? 0
            : result === origin
              ? RESIDUAL.missed
              : this.bitsToName(source || PREFIX, result),
        faults: distance(kept, result),
        isAffix: source >= PREFIX && result.length > 1,
      };
      this.outcomes.push(outcome);
      results.set(result, outcome);
    }
    return outcome;
  }

  private bitsToName(source: Coded, result: Coded): number {
    const { inventory, bitsOf, segmentBits } = this.alphabet;
    const codes = result.split("").map((unit) => unit.charCodeAt(0));
    const spelled = codes.reduce((sum, code) => sum + segmentBits[code]! + 1, 0);
    if (source >= PREFIX) return spelled;
    const from = inventory.segments[source.charCodeAt(0)]!;
    const changeTo = (code: number) =>
      inventory.segments[code] === from ? 0 : bitsOf(from, inventory.segments[code]!);
    if (codes.length <= 1) return codes.length === 0 ? bitsOf(from, NO_SOUND) : changeTo(codes[0]!);
    return (
      RESIDUAL.expansion + spelled + Math.min(...codes.map((code) => changeTo(code) - segmentBits[code]! - 1))
    );
  }
}
