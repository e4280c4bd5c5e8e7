import { compiled, derive, hashOf } from "../derivation/derivation.ts";
import type { Headword } from "../formats/headwords.ts";
import type { Pair } from "../formats/pair.ts";
import { letteredForm, type Reading, spelledForm } from "../formats/reading.ts";
import { groupBy, tally } from "../grouping.ts";
import { type Reflex, UNITS_PER_BIT } from "../objective/aligner.ts";
import { type Match, PREFIX, SUFFIX } from "../objective/channel.ts";
import { type Corpus, corpusOf } from "../objective/corpus.ts";
import type { Coded } from "../phonology/inventory.ts";
import { spaced, type Word } from "../phonology/word.ts";
import { randomFrom } from "../random.ts";
import type { CompiledRule } from "../rules/engine.ts";
import type { Rule } from "../rules/rule.ts";
import { inOrderOfEntry, type Stratum, stratumNamed } from "../rules/stratum.ts";
import { ETYMOLOGIES } from "../tuning.ts";
import { assign, type Candidate, type Claims } from "./assignment.ts";
import { Dictionary } from "./dictionary.ts";
import { glossRatio } from "./glosses.ts";
import { ReflexModel } from "./reflex-model.ts";

/** What is known of one daughter. */
export interface Daughter {
  readonly rules: readonly Rule[];
  readonly strata?: readonly Stratum[];
  readonly reading: Reading;
  /** The etymologies that the user has already. They show the sporadic changes and the affixes. */
  readonly pairs: readonly Pair[];
  readonly dictionary: readonly Headword[];
}

/** A word of the ancestor, with the chance of each shape that it may have had. */
export interface Etymon {
  readonly shapes: readonly { readonly word: Word; readonly chance: number }[];
  readonly gloss?: string;
}

/** How a protoform comes to be a word. Forms are segments joined by spaces, and laws are indexes from 0. */
export interface Provenance {
  readonly etymon: string;
  /** The layer of loans through which it came. Absent for an inherited word. */
  readonly stratum?: string;
  /** The laws that change it, and its form after each. */
  readonly laws: readonly number[];
  readonly steps: readonly string[];
  /** What the laws give, and what the dictionary has. */
  readonly output: string;
  readonly reflex: string;
  readonly faults: readonly { readonly from: string; readonly to: string }[];
  readonly prefix?: string;
  readonly suffix?: string;
}

export interface FoundReflex {
  /** Its row in the dictionary. */
  readonly word: number;
  /** The chance that it is a reflex of this protoform. Null where the user has paired the two already. */
  readonly confidence: number | null;
  /** The chance that a dictionary of this size would hold so good a match for this protoform by luck. */
  readonly luck: number;
}

/** Work that tells its caller of each item that it has finished, so that the caller can show progress or stop. */
export type Stepwise<Result> = Generator<void, Result>;

/** The inherited words or a layer of loans, with its laws of adaptation and the position of the first law that it met. */
interface Layer {
  readonly stratum?: Stratum;
  readonly adaptations: readonly CompiledRule[];
  readonly entry: number;
}

/** One shape of a protoform, with what the laws make of it in one layer. */
interface Route {
  readonly layer: Layer;
  readonly input: Coded;
  readonly form: Coded;
  readonly chance: number;
}

const rounded = (chance: number) => Number(chance.toPrecision(2));

/** Finds the reflexes of protoforms in one daughter's dictionary. */
export class ReflexFinder {
  private readonly corpus: Corpus;
  private readonly laws: readonly CompiledRule[];
  /** The inherited words first, each with its share of the words. */
  private readonly layers: ReadonlyMap<Layer, number>;
  private readonly model: ReflexModel;
  private readonly dictionary: Dictionary;
  private readonly targets: (Reflex | undefined)[] = [];
  /** By protoform, the reflexes that the user has given it, as far as they look inherited or are marked. */
  private readonly paired: Map<Coded, Pair[]>;
  private readonly byReflex: Map<Coded, Pair[]>;

  constructor(private readonly daughter: Daughter) {
    const { rules, strata = [], reading, pairs, dictionary } = daughter;
    this.corpus = corpusOf(
      // A dictionary's words have their affixes on, so those must be learned like any others.
      pairs.map(({ stems, ...pair }) => pair),
      reading,
      undefined,
      dictionary.flatMap(({ spellings }) => spellings),
    );
    const { inventory, channel, inputs, inherited, wordOf, rowsOf } = this.corpus;
    this.laws = rules.map((rule) => compiled(rule, inventory));
    const layers: Layer[] = [undefined, ...inOrderOfEntry(strata)].map((stratum) => ({
      stratum,
      adaptations: stratum?.laws.map((rule) => compiled(rule, inventory)) ?? [],
      entry: stratum?.entersAfter ?? 0,
    }));
    const known = inputs.flatMap((input, word) => {
      if (!inherited[word]) return [];
      const named = pairs[rowsOf[word]![0]!]!.stratum;
      const ways = layers
        .filter(({ stratum }) => named === undefined || stratum === stratumNamed(strata, named))
        .map((layer) => ({ layer, match: channel.match(word, this.through(layer, input)) }));
      const least = Math.min(...ways.map(({ match }) => match.faults));
      return [ways.filter(({ match }) => match.faults === least)];
    });
    const telling = known.flatMap((ways) => (ways.length === 1 ? ways[0]!.layer : []));
    const sizes = tally([...layers, ...telling]);
    this.layers = new Map(
      [...sizes].map(([layer, size]) => [layer, size / (layers.length + telling.length)]),
    );
    this.model = new ReflexModel(
      channel,
      known.map(([way]) => way!.match),
    );
    this.dictionary = new Dictionary(
      dictionary,
      channel.alphabet,
      channel.reflexes.flat().map(({ form }) => form),
    );
    const explained = pairs.filter(({ aside }, row) => aside || inherited[wordOf[row]!]);
    this.paired = groupBy(explained, ({ protoform }) => inventory.encode(protoform));
    this.byReflex = groupBy(explained, ({ reflex }) => inventory.encode(reflex));
  }

  /**
   * For each etymon its reflexes, the likeliest first: those whose confidence is at least `least`.
   * It takes two steps for each etymon.
   */
  *find(etyma: readonly Etymon[], least: number): Stepwise<FoundReflex[][]> {
    const routes = etyma.map((etymon) => this.routesOf(etymon));
    const claims: Claims[] = [];
    for (const [at, { gloss }] of etyma.entries()) {
      claims.push(this.claimsOf(routes[at]!, gloss));
      yield;
    }
    const asked = new Set(routes.flat().map(({ input }) => input));
    const others = [...this.paired].flatMap(([input, pairs]) =>
      asked.has(input) ? [] : { candidates: this.knownIn(pairs), isPaired: true },
    );
    const crowding = this.dictionary.crowding(routes.flat().map(({ form }) => this.corpus.shown(form)));
    const { confidences, kept } = assign([...claims, ...others], this.dictionary.forms.length, crowding);

    const found: FoundReflex[][] = [];
    for (const [at, { gloss }] of etyma.entries()) {
      const likely = claims[at]!.candidates.map((candidate, nth) => ({
        candidate,
        confidence: confidences[at]![nth]!,
      }))
        .filter(({ confidence }) => confidence >= least)
        .sort((a, b) => b.confidence - a.confidence);
      const reflexes = likely.map(({ candidate, confidence }): FoundReflex => {
        const luck = rounded(
          -Math.expm1(-crowding * this.expectedByLuck(candidate, routes[at]!, gloss, kept)),
        );
        const word = this.rowOf(candidate.form, gloss);
        return { word, confidence: candidate.known ? null : Math.min(0.99, rounded(confidence)), luck };
      });
      // Two spellings of one headword may both fit.
      found.push(
        reflexes.filter(({ word }, nth) => reflexes.findIndex((other) => other.word === word) === nth),
      );
      yield;
    }
    return found;
  }

  /** The rows of the dictionary that have a word which the user has paired. */
  pairedRows(): Set<number> {
    const known = this.knownIn([...this.paired.values()].flat());
    return new Set(known.flatMap(({ form }) => this.dictionary.rows[form]!));
  }

  /** The protoforms with which the user has paired the word of a row. */
  pairedWith(row: number): string[] {
    const { inventory, shown } = this.corpus;
    const pairs = this.daughter.dictionary[row]!.spellings.flatMap(
      (word) => this.byReflex.get(shown(inventory.encode(word))) ?? [],
    );
    return [
      ...new Set(pairs.map(({ protoform }) => spaced(letteredForm(protoform, this.daughter.reading)))),
    ].sort();
  }

  /** The likeliest way from an etymon to a row of the dictionary, and the chance of that word as its reflex. */
  provenanceOf(etymon: Etymon, row: number): { provenance: Provenance; likelihood: number } {
    const { inventory, shown } = this.corpus;
    const { reading, dictionary } = this.daughter;
    const ways = dictionary[row]!.spellings.flatMap((word) =>
      this.waysTo(this.dictionary.numberOf(shown(inventory.encode(word)))!, this.routesOf(etymon)),
    );
    const { route, match, likelihood } = ways.reduce((best, way) =>
      way.likelihood > best.likelihood ? way : best,
    );
    const lettered = (form: Coded) => spaced(letteredForm(inventory.decode(form), reading));
    const spelled = (form: Coded) => spaced(spelledForm(inventory.decode(form), reading));
    const { stratum, adaptations, entry } = route.layer;
    const forms = [derive(adaptations, route.input)];
    for (const [at, law] of this.laws.entries()) forms.push(derive(at < entry ? [] : [law], forms.at(-1)!));
    const laws = [...this.laws.keys()].filter((law) => forms[law + 1] !== forms[law]);
    const affix = (side: Coded) =>
      match.changes.find(({ source, isAffix }) => isAffix && source === side)?.result;
    const [prefix, suffix] = [affix(PREFIX), affix(SUFFIX)];
    const provenance = {
      etymon: lettered(route.input),
      ...(stratum && { stratum: stratum.name }),
      laws,
      steps: laws.map((law) => lettered(forms[law + 1]!)),
      output: spelled(shown(route.form)),
      reflex: spelled(match.reflex.form),
      faults: match.changes.flatMap(({ source, result, isAffix }) =>
        isAffix ? [] : { from: source >= PREFIX ? "" : spelled(source), to: spelled(result) },
      ),
      ...(prefix && { prefix: spelled(prefix) }),
      ...(suffix && { suffix: spelled(suffix) }),
    };
    return { provenance, likelihood };
  }

  private through({ adaptations, entry }: Layer, input: Coded): Coded {
    return derive(this.laws.slice(entry), derive(adaptations, input));
  }

  /** Routes that the laws merge are one: that of the likeliest shape in the earliest layer. */
  private routesOf({ shapes }: Etymon): Route[] {
    const all = [...this.layers].flatMap(([layer, share]) =>
      shapes.map(({ word, chance }) => {
        const input = this.corpus.inventory.encode(word);
        return { layer, input, form: this.through(layer, input), chance: share * chance };
      }),
    );
    return [...groupBy(all, ({ form }) => form).values()].map((alike) => ({
      ...alike.reduce((best, route) =>
        route.layer === best.layer && route.chance > best.chance ? route : best,
      ),
      chance: alike.reduce((sum, { chance }) => sum + chance, 0),
    }));
  }

  private targetOf(form: number): Reflex {
    this.targets[form] ??= this.corpus.channel.aligner.reflex(this.dictionary.forms[form]!);
    return this.targets[form];
  }

  private waysTo(
    form: number,
    routes: readonly Route[],
  ): { route: Route; match: Match; likelihood: number }[] {
    return routes.map((route) => {
      const match = this.corpus.channel.compare(route.input, route.form, this.targetOf(form));
      return { route, match, likelihood: route.chance * this.model.probability(match) };
    });
  }

  private knownIn(pairs: readonly Pair[]): Candidate[] {
    const { dictionary, corpus } = this;
    return pairs.flatMap(({ reflex, otherReflexes = [], gloss }) =>
      [reflex, ...otherReflexes].flatMap((word) => {
        const form = dictionary.numberOf(corpus.shown(corpus.inventory.encode(word)));
        if (form === undefined) return [];
        const overlap = dictionary.glosses.overlaps(gloss)?.[form];
        return { form, likelihood: 1, background: dictionary.probabilityAt(form), overlap, known: true };
      }),
    );
  }

  /** Narrows the dictionary twice, by the index and by the aligner's cost, and then asks the model. */
  private claimsOf(routes: readonly Route[], gloss: string | undefined): Claims {
    const { dictionary } = this;
    const { channel, shown } = this.corpus;
    const overlaps = dictionary.glosses.overlaps(gloss);
    const roughBits = (form: number) => {
      let least = Infinity;
      for (const route of routes)
        least = Math.min(
          least,
          channel.aligner.cost(route.form, this.targetOf(form)) / UNITS_PER_BIT - Math.log2(route.chance),
        );
      return least + Math.log2(dictionary.probabilityAt(form) / glossRatio(overlaps?.[form] ?? 1, 0.5));
    };
    const outputs = routes.map(({ form }) => shown(form));
    const nearest = (routes.length === 0 ? [] : dictionary.shortlist.nearest(outputs, overlaps))
      .map((form) => ({ form, bits: roughBits(form) }))
      .sort((a, b) => a.bits - b.bits)
      .slice(0, ETYMOLOGIES.weighed)
      .map(({ form }) => form);
    const pairs = [...new Set(routes.map(({ input }) => input))].flatMap(
      (input) => this.paired.get(input) ?? [],
    );
    const known = this.knownIn(pairs).map(({ form }) => form);
    const exact = outputs.flatMap((output) => dictionary.numberOf(output) ?? []);
    const candidates = [...new Set([...known, ...exact, ...nearest])].map((form) => ({
      form,
      likelihood: this.waysTo(form, routes).reduce((sum, { likelihood }) => sum + likelihood, 0),
      background: dictionary.probabilityAt(form),
      overlap: dictionary.glosses.has(form) ? overlaps?.[form] : undefined,
      known: known.includes(form),
    }));
    return { candidates, isPaired: pairs.length > 0 };
  }

  /** Of homophones, the one that is nearest in meaning. */
  private rowOf(form: number, gloss: string | undefined): number {
    const { rows, glosses, headwords } = this.dictionary;
    const shared = (row: number) => glosses.shared(gloss, headwords[row]!.gloss);
    return rows[form]!.reduce((best, row) => (shared(row) > shared(best) ? row : best));
  }

  /**
   * Sums, over all forms that the language might have, the chance that the dictionary has that form with a gloss that
   * makes it as good a match. Nearly all such forms are likely reflexes, so they are found by importance sampling.
   */
  private expectedByLuck(
    candidate: Candidate,
    routes: readonly Route[],
    gloss: string | undefined,
    kept: number,
  ): number {
    const { dictionary, model } = this;
    const { channel, shown, inventory } = this.corpus;
    const merit = (candidate.likelihood * glossRatio(candidate.overlap ?? 1, kept)) / candidate.background;
    const levels = dictionary.glosses.levels(gloss, kept);
    const expected = (likelihood: number, background: number) => {
      let words = 0;
      for (const [ratio, count] of levels)
        if (likelihood * ratio >= merit * background * (1 - 1e-9)) words += count;
      return words * background;
    };
    const own = dictionary.forms[candidate.form]!;
    let total = expected(candidate.likelihood, candidate.background);
    for (const { input, form, chance } of routes) {
      const output = shown(form);
      const regular = channel.compare(input, form, channel.aligner.plain(output));
      if (output !== own)
        total += expected(chance * model.probability(regular), dictionary.probabilityOf(output));
      const draws = Math.ceil(chance * ETYMOLOGIES.draws);
      const random = randomFrom(hashOf(0, form, inventory) | 0);
      for (const { word, probability, odds } of model.irregular(regular, draws, random))
        if (word !== own)
          total +=
            (expected(chance * probability, dictionary.probabilityOf(word)) * odds) / probability / draws;
    }
    return total;
  }
}
