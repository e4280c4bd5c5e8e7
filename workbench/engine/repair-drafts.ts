import type { Derivations, DerivedRow } from "../../src/evidence/derivations.ts";
import { differencesIn } from "../../src/evidence/differences.ts";
import { align } from "../../src/phonology/alignment.ts";
import { isVowel } from "../../src/phonology/features.ts";
import type { Coded } from "../../src/phonology/inventory.ts";
import { withoutStress } from "../../src/phonology/stress.ts";
import { isMark, type Segment, type Word } from "../../src/phonology/word.ts";
import { compileRule, type Site } from "../../src/rules/engine.ts";
import type { Context, Environment, Neighbour, Rule, Sound } from "../../src/rules/rule.ts";
import { contextsOf, soundsOfTarget } from "../../src/rules/rule.ts";
import type { Edit } from "../../src/search/hypothesis.ts";

// The search drafts only what might pay over the whole list. These are the small edits that help one word, pay or not.

const SIDES = ["left", "right"] as const;
type Side = (typeof SIDES)[number];

/** A longer difference is no sound change. */
const LONGEST_FAULT = 3;
const EDGE: Neighbour = { kind: "edge" };

const named = (segment: Segment): Sound => ({ kind: "segment", segment });
const majorClassOf = (segment: Segment): Sound => ({ kind: "class", features: { syl: isVowel(segment) } });
/** Whether both are vowels, or both consonants. A class that does not say may be either. */
const isOfKind = (test: Sound, segment: Segment) =>
  (test.kind === "segment" ? isVowel(test.segment) : test.features.syl) !== !isVowel(segment);
const outwards = <T>(side: Side, items: readonly T[]) => (side === "left" ? items.toReversed() : [...items]);
export const segmentsIn = (spaced: string): Word => (spaced ? spaced.split(" ") : []);

/** Conditions that some neighbours meet, which are given outwards: one or two by sound or as C and V, or more by sound. */
function conditionsOn(neighbours: Word): Context[][] {
  const tests = [...neighbours.map((sound) => [named(withoutStress(sound)), majorClassOf(sound)]), [EDGE]];
  const [first, second = []] = tests as [Neighbour[], ...Neighbour[][]];
  const literal = tests.map(([test]) => test!);
  return [
    [],
    ...first.map((test) => [test]),
    ...first.flatMap((near) => second.map((far) => [near, far])),
    ...(literal.length > 2 ? [literal.slice(0, 3)] : []),
    ...(literal.length > 3 ? [literal] : []),
  ].map((places) => places.map((test) => ({ anyOf: [test] })));
}

/** Environments in which a site of a word stands. */
function environmentsAt(word: Word, { start, end }: Site): Environment[] {
  const sounds = (part: Word) => part.filter((segment) => !isMark(segment));
  const rights = conditionsOn(sounds(word.slice(end)));
  return conditionsOn(sounds(word.slice(0, start)).toReversed()).flatMap((left) =>
    rights.map((right) => ({ left: left.toReversed(), right })),
  );
}

const isConditioned = ({ left, right }: Environment) => left.length + right.length > 0;

/** Its places refer to each other by position, so none can be added or dropped. */
const readsNeighbours = (rule: Rule) =>
  rule.change.some((output) => "of" in output && output.of.part !== "target") ||
  contextsOf(rule).some(({ same, variables }) => same ?? variables);

/** The law with other members in its target's first place. `results` are theirs, where it maps member by member. */
function withMembers(rule: Rule, members: readonly Sound[], results: (own: readonly Word[]) => Word[]): Rule {
  const { role, variables } = rule.target[0]!;
  const place = members.length === 1 ? members[0]! : { kind: "set" as const, members };
  const target = rule.target.with(0, { ...place, ...(role && { role }), ...(variables && { variables }) });
  const [output, ...later] = rule.change;
  if (output?.kind !== "mapping") return { ...rule, target };
  const mapped = results(output.members);
  const first = mapped.length > 1 ? [{ ...output, members: mapped }] : mapped[0]!.map(named);
  return { ...rule, target, change: [...first, ...later] as Rule["change"] };
}

/** The law with one place of its environment testing otherwise. */
const withTests = (rule: Rule, tests: (own: readonly Neighbour[]) => Neighbour[][]): Rule[] =>
  SIDES.flatMap((side) =>
    rule[side].flatMap((place, at) =>
      tests(place.anyOf).map((anyOf) => ({ ...rule, [side]: rule[side].with(at, { ...place, anyOf }) })),
    ),
  );

const eachLeftOut = <T>(items: readonly T[]): T[][] => items.map((_, at) => items.toSpliced(at, 1));

/** Drafts the edits that bring one row nearer its reflex. */
export class RepairDrafter {
  private readonly faults: readonly { readonly from: Word; readonly to: Word }[];

  /** `classes` are those by which a law may be narrowed. */
  constructor(
    private readonly derivations: Derivations,
    private readonly row: DerivedRow,
    private readonly classes: readonly (readonly Neighbour[])[],
  ) {
    const { inventory } = derivations;
    this.faults = differencesIn(align(inventory.decode(row.output), inventory.decode(row.reflex)))
      .map(({ from, to }) => ({ from: segmentsIn(from), to: segmentsIn(to) }))
      .filter(({ from, to }) => Math.max(from.length, to.length) <= LONGEST_FAULT);
  }

  narrowings(): Edit[] {
    return this.row.applied.flatMap((at) => this.replacements(at, this.narrower(at)));
  }

  widenings(): Edit[] {
    return [...this.derivations.rules.keys()].flatMap((at) => this.replacements(at, this.wider(at)));
  }

  /** At the end, and before each law that changes the surroundings, since a condition may be plain only there. */
  newLaws(): Edit[] {
    const { rules, inventory } = this.derivations;
    const tried = new Set<string>();
    return [rules.length, ...this.row.applied.toReversed()].flatMap((at) => {
      const word = inventory.decode(this.row.forms[at]!);
      const laws = this.faults.flatMap(({ from, to }) => {
        const bare = { target: from.map(named), change: to.map(named), left: [], right: [] } as Rule;
        return this.wantedSites(bare, at, at).flatMap((site) =>
          environmentsAt(word, site).map((where) => ({ ...bare, ...where })),
        );
      });
      return laws
        .filter((rule) => rule.target.length > 0 || isConditioned(rule))
        .filter((rule) => !tried.has(JSON.stringify(rule)) && this.helps(at, this.applied(rule, at)))
        .map((rule): Edit => {
          tried.add(JSON.stringify(rule));
          return { kind: "insert", at, rule };
        });
    });
  }

  /** A law moves just past one that changes the word, since no other place makes a difference to it. */
  moves(): Edit[] {
    const { laws } = this.derivations;
    const { forms, applied } = this.row;
    return [...laws.keys()].flatMap((at) =>
      applied
        .filter((other) => other !== at)
        .map((other) => (other < at ? other : other + 1))
        .filter((to) => {
          const [first, last] = [Math.min(at, to), Math.max(at + 1, to)];
          const passed = to < at ? laws.slice(to, at) : laws.slice(at + 1, to);
          const reordered = to < at ? [laws[at]!, ...passed] : [...passed, laws[at]!];
          return this.helps(
            last,
            reordered.reduce((form, law) => law.apply(form), forms[first]!),
          );
        })
        .map((to): Edit => ({ kind: "move", at, to })),
    );
  }

  removals(): Edit[] {
    return this.row.applied.filter((at) => this.isToBlame(at)).map((at) => ({ kind: "remove", at }));
  }

  private narrower(at: number): Rule[] {
    const [rule, form] = [this.derivations.rules[at]!, this.row.forms[at]!];
    const word = this.derivations.inventory.decode(form);
    const members = rule.target.slice(0, 1).flatMap(soundsOfTarget);
    const extended = (side: Side) =>
      outwards(side, rule[side])
        .at(-1)
        ?.anyOf.some(({ kind }) => kind === "edge")
        ? []
        : [[EDGE], ...this.classes, ...this.classes.map((tests) => [...tests, EDGE])].map(
            (anyOf): Rule => ({
              ...rule,
              [side]: outwards(side, [...outwards(side, rule[side]), { anyOf }]),
            }),
          );
    return [
      ...this.derivations.laws[at]!.sites(form)
        .flatMap((site) => environmentsAt(word, site).filter(isConditioned))
        .map((where) => ({ ...rule, except: [...(rule.except ?? []), where] })),
      ...(members.length > 1
        ? eachLeftOut(members).map((rest, nth) => withMembers(rule, rest, (own) => own.toSpliced(nth, 1)))
        : []),
      ...withTests(rule, (own) => eachLeftOut(own).filter(({ length }) => length > 0)),
      ...eachLeftOut(rule.or ?? []).map((or) => ({ ...rule, or: or.length > 0 ? or : undefined })),
      ...(readsNeighbours(rule) ? [] : SIDES.flatMap(extended)),
    ];
  }

  private wider(at: number): Rule[] {
    const rule = this.derivations.rules[at]!;
    const word = this.derivations.inventory.decode(this.row.forms[at]!);
    const sounds = [...new Set(word.filter((segment) => !isMark(segment)).map(withoutStress))];
    const members = rule.target.slice(0, 1).flatMap(soundsOfTarget);
    const onOtherSounds = this.faults.flatMap(({ from: [sound], to }) =>
      sound && members.some((member) => isOfKind(member, sound))
        ? withMembers(rule, [...members, named(withoutStress(sound))], (own) => [...own, to])
        : [],
    );
    const { syllables, except = [], ...plain } = rule;
    const bare = { ...plain, left: [], right: [], or: undefined };
    const sites = readsNeighbours(rule) ? [] : this.wantedSites(bare, at, at + 1);
    if (sites.length === 0) return onOtherSounds;
    const shorter = SIDES.flatMap((side) =>
      rule[side].map(
        (_, kept): Rule => ({ ...rule, [side]: outwards(side, outwards(side, rule[side]).slice(0, kept)) }),
      ),
    );
    return [
      ...onOtherSounds,
      ...shorter,
      { ...rule, syllables: undefined },
      ...eachLeftOut(except).map((rest) => ({ ...rule, except: rest.length > 0 ? rest : undefined })),
      ...withTests(rule, (own) => [
        ...[EDGE, ...sounds.map(named)].map((test) => [...own, test]),
        ...sounds.map((sound) => [majorClassOf(sound)]),
      ]),
      ...sites
        .flatMap((site) => environmentsAt(word, site).filter(isConditioned))
        .map((where) => ({ ...rule, or: [...(rule.or ?? []), where] })),
    ];
  }

  private replacements(at: number, rules: readonly Rule[]): Edit[] {
    return rules
      .filter((rule) => this.helps(at + 1, this.applied(rule, at)))
      .map((rule) => ({ kind: "replace", at, rule }));
  }

  /** The sites before the law `at` at which a rule's change would help, if the cascade went on with the law `next`. */
  private wantedSites(rule: Rule, at: number, next: number): Site[] {
    const [law, form] = [compileRule(rule, this.derivations.inventory), this.row.forms[at]!];
    const rest = (rewritten: Coded) => (next > at ? this.derivations.laws[at]!.apply(rewritten) : rewritten);
    return law.sites(form).filter(({ start }) => this.helps(next, rest(law.rewriteAt(form, start)!)));
  }

  private isToBlame(at: number): boolean {
    return this.helps(at + 1, this.row.forms[at]!);
  }

  private applied(rule: Rule, at: number): Coded {
    return compileRule(rule, this.derivations.inventory).apply(this.row.forms[at]!);
  }

  /** Whether the row would end nearer its reflex, had it this form before the law `at`. */
  private helps(at: number, form: Coded): boolean {
    const { derivations, row } = this;
    return derivations.lossFrom(row, derivations.outputFrom(row, at, form)) < 0;
  }
}
