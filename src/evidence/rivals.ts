import { derive } from "../derivation/derivation.ts";
import { sharedCorpus } from "../objective/corpus.ts";
import { inChartOrder } from "../phonology/chart-order.ts";
import { isVowel, kindOfSegment } from "../phonology/features.ts";
import type { Coded } from "../phonology/inventory.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import type { Segment, Word } from "../phonology/word.ts";
import { isMark } from "../phonology/word.ts";
import type { PriceList } from "../prior/price.ts";
import { evenSample } from "../random.ts";
import type { CompiledRule } from "../rules/engine.ts";
import { compileRule } from "../rules/engine.ts";
import type { Neighbour, Rule, Sound } from "../rules/rule.ts";
import { contextsOf, isSound } from "../rules/rule.ts";
import { GRADES } from "../tuning.ts";
import type { Derivations, DerivedRow } from "./derivations.ts";
import type { Evidence, Rival } from "./evidence.ts";
import { isCognate } from "./evidence.ts";

type Side = "left" | "right";
const SIDES: readonly Side[] = ["left", "right"];
const WORDS_VARIED = 8;

/** Both sides of an environment are read outwards from the target here. */
const outwards = <T>(side: Side, items: readonly T[]) => (side === "left" ? items.toReversed() : items);

/** Finds the rivals of a cascade's laws. */
class Rivals {
  private readonly prices: PriceList;
  private readonly sounds: readonly Segment[];
  /** The pairs of neighbours that the protoforms have. An invented word has no others. */
  private readonly neighbours: ReadonlySet<string>;

  constructor(
    private readonly derivations: Derivations,
    private readonly cognates: readonly DerivedRow[],
  ) {
    const { pairs, reading } = derivations;
    const protoforms = pairs.map(({ protoform }) => protoform);
    this.sounds = [...new Set(protoforms.flat())].filter((segment) => !isMark(segment)).sort();
    this.prices = sharedCorpus(pairs, reading).prices;
    this.neighbours = new Set(protoforms.flatMap(neighboursIn));
  }

  of(law: number): Rival | undefined {
    const { derivations, prices } = this;
    const { rules, laws, inventory } = derivations;
    const rule = rules[law]!;
    const readsNeighbour = rule.change.some((output) => "of" in output || output.variables);
    if (readsNeighbour || rule.or || contextsOf(rule).some(({ same, variables }) => same ?? variables))
      return undefined;
    const changed = this.cognates.filter(({ forms }) => forms[law] !== forms[law + 1]);
    const bar = prices.ofRule(rule) + GRADES.rivalBits;
    let probes: { protoform: Coded; form: Coded }[] | undefined;
    const candidates = this.variantsOf(law, changed).filter((other) => prices.ofRule(other) <= bar);
    for (const other of candidates.sort((a, b) => prices.ofRule(a) - prices.ofRule(b))) {
      const rival = compileRule(other, inventory);
      const agrees = ({ forms, entry }: DerivedRow) =>
        law < entry || rival.apply(forms[law]!) === forms[law + 1];
      if (!changed.every(agrees) || !this.cognates.every(agrees)) continue;
      probes ??= this.probesFor(law, changed);
      const outcome = (by: CompiledRule, form: Coded) =>
        derivations.shown(derive(laws.slice(law + 1), by.apply(form)));
      const probe = probes.find(
        ({ form }) =>
          rival.apply(form) !== laws[law]!.apply(form) && outcome(rival, form) !== outcome(laws[law]!, form),
      );
      if (probe)
        return {
          rule: derivations.print(other),
          word: derivations.lettered(probe.protoform),
          byLaw: derivations.spelled(outcome(laws[law]!, probe.form)),
          byRival: derivations.spelled(outcome(rival, probe.form)),
        };
    }
    return undefined;
  }

  /** The law with one of its outermost conditions dropped, or with another in its place or on the other side. */
  private variantsOf(law: number, changed: readonly DerivedRow[]): Rule[] {
    const { rules, laws, inventory } = this.derivations;
    const rule = rules[law]!;
    const around = changed.flatMap(({ forms }) =>
      laws[law]!.sites(forms[law]!).map(({ start, end }) => {
        const word = inventory.decode(forms[law]!);
        const sounds = (part: Word) => part.filter((segment) => !isMark(segment));
        return { left: sounds(word.slice(0, start)).toReversed(), right: sounds(word.slice(end)) };
      }),
    );
    const extended = (base: Rule, side: Side) => {
      const own = outwards(side, base[side]);
      if (own.some(({ repeat, anyOf }) => repeat || anyOf.some((test) => !isSound(test)))) return [];
      return this.testsFor(around.map((site) => site[side][own.length])).map(
        (anyOf): Rule => ({ ...base, [side]: outwards(side, [...own, { anyOf }]) }),
      );
    };
    const { syllables, ...unsyllabic } = rule;
    const shorter = SIDES.filter((side) => rule[side].length > 0).map((side): Rule => {
      const rest = outwards(side, rule[side]).slice(0, -1);
      return { ...rule, [side]: outwards(side, rest.at(-1)?.repeat ? rest.slice(0, -1) : rest) };
    });
    return [...shorter, ...(syllables ? [unsyllabic] : [])].flatMap((base) => [
      base,
      ...SIDES.flatMap((side) => extended(base, side)),
    ]);
  }

  /** The conditions that all these neighbours meet. Undefined is the edge of the word. */
  private testsFor(neighbours: readonly (Segment | undefined)[]): (readonly Neighbour[])[] {
    const seen = [...new Set(neighbours.flatMap((segment) => (segment ? withoutStress(segment) : [])))].sort(
      inChartOrder,
    );
    const edge: Neighbour[] = neighbours.includes(undefined) ? [{ kind: "edge" }] : [];
    if (seen.length === 0) return edge.length > 0 ? [edge] : [];
    const major = [true, false].flatMap((syl): Sound[][] =>
      seen.every((segment) => isVowel(segment) === syl) ? [[{ kind: "class", features: { syl } }]] : [],
    );
    const classes = this.prices.environments.classes.filter(({ members }) =>
      seen.every((segment) => members.includes(segment)),
    );
    const listed = seen.map((segment): Sound => ({ kind: "segment", segment }));
    return [listed, ...major, ...classes.map(({ anyOf }) => anyOf)].map((tests) => [...tests, ...edge]);
  }

  /** Possible words that differ by one sound from those that the law changes, or join two, as they stand at its turn. */
  private probesFor(law: number, changed: readonly DerivedRow[]) {
    const { inventory, laws } = this.derivations;
    const words = evenSample(changed, WORDS_VARIED).map(({ forms }) => inventory.decode(forms[0]!));
    const isLike = (a: Segment, b: Segment) =>
      kindOfSegment(a) === kindOfSegment(b) && stressMarkOf(a) === stressMarkOf(b);
    const varied = words.flatMap((word) =>
      word.flatMap((segment, at) =>
        this.sounds
          .filter((other) => !isMark(segment) && isLike(segment, other))
          .map((other) => word.with(at, other)),
      ),
    );
    const compounds = words.flatMap((first) =>
      words.map((second) => [...first, ...second.map(withoutStress)]),
    );
    return [...varied, ...compounds]
      .filter((word) => neighboursIn(word).every((pair) => this.neighbours.has(pair)))
      .map((word) => inventory.encode(word))
      .map((protoform) => ({ protoform, form: derive(laws.slice(0, law), protoform) }));
  }
}

const neighboursIn = (word: Word) => ["#", ...word].map((segment, at) => `${segment} ${word[at] ?? "#"}`);

/** The evidence, with a rival for each supported law that has one. */
export function withRivals(derivations: Derivations, evidence: Evidence): Evidence {
  let rivals: Rivals | undefined;
  const laws = evidence.laws.map((law, at) => {
    const { left, right, syllables } = derivations.rules[at]!;
    if (law.mends.length === 0 || (left.length + right.length === 0 && !syllables)) return law;
    rivals ??= new Rivals(
      derivations,
      derivations.rows.filter((_, word) => isCognate(evidence.words[word]!)),
    );
    const rival = rivals.of(at);
    return rival ? { ...law, rival } : law;
  });
  return { ...evidence, laws };
}
