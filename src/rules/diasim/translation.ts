import { NotationError } from "../../notation-error.ts";
import { changeFeatures } from "../../phonology/feature-change.ts";
import { isVowel } from "../../phonology/features.ts";
import { stressMarkOf, withoutStress } from "../../phonology/stress.ts";
import type { Segment } from "../../phonology/word.ts";
import { spaced } from "../../phonology/word.ts";
import type { Context, Neighbour, Output, Rule, Sound, Target } from "../rule.ts";
import { environmentsOf } from "../rule.ts";
import { ruleFault } from "../well-formed.ts";
import { exactly, testsFor } from "./classes.ts";
import type { DiaSimMatrix, Phones } from "./features.ts";
import { changeFor, nearestOf, segmentOfSymbol } from "./features.ts";
import type { Shift, ShiftPart, Value } from "./syntax.ts";

const MOST_LAWS = 64;
const REPEATED_PLACES = 24;
const NULL = "∅";

type Change = Pick<Rule, "target" | "change">;

const isNull = (element: ShiftPart) => element.kind === "symbol" && element.text === NULL;

function valuesIn(elements: readonly ShiftPart[]): Value[] {
  return elements.flatMap((element) => {
    if (element.kind === "matrix") return element.values;
    if (element.kind === "symbol") return [];
    return valuesIn(element.kind === "group" ? element.elements : element.options.flat());
  });
}

/** One shift as laws that do the same to the segments that can reach it. */
export class ShiftTranslator {
  /** The segments that can stand in a word after the shift. */
  readonly after: Set<Segment>;
  private variables = new Map<string, boolean>();

  constructor(
    private readonly line: string,
    private readonly phones: Phones,
    private readonly present: readonly Segment[],
  ) {
    this.after = new Set(present);
  }

  /** A law for each value of the shift's variables and each choice among sequences, less those that can change nothing. */
  laws(shift: Shift): Rule[] {
    const names = new Set(valuesIn(Object.values(shift).flat()).flatMap(({ variable }) => variable ?? []));
    const settings = this.product(
      [...names].map((name) => [true, false].map((value) => [[name, value] as const])),
    );
    const laws = settings.flatMap((setting) => {
      this.variables = new Map(setting);
      const [lefts, rights] = [this.contexts(shift.left), this.contexts(shift.right)];
      this.checkCount(lefts.length * rights.length);
      const [first, ...or] = lefts.flatMap((left) => rights.map((right) => ({ left, right })));
      if (!first) return [];
      const everywhere = shift.left.length + shift.right.length === 0 && names.size === 0;
      return this.changes(shift, everywhere).map(
        (change): Rule => ({ ...change, ...first, ...(or.length > 0 && { or }) }),
      );
    });
    this.checkCount(laws.length);
    const beyondEdge = (outward: readonly Context[]) =>
      outward.some(
        ({ anyOf, repeat }, at) => !repeat && anyOf.every(({ kind }) => kind === "edge") && outward[at + 1],
      );
    if (
      laws
        .flatMap(environmentsOf)
        .some(({ left, right }) => beyondEdge(left.toReversed()) || beyondEdge(right))
    )
      this.fail("nothing can stand beyond #, the edge of the word");
    const fault = laws.map(ruleFault).find(Boolean);
    return fault ? this.fail(fault, shift.target[0]) : laws;
  }

  private fail(reason: string, element?: ShiftPart): never {
    throw new NotationError(reason, this.line, element?.index ?? 0);
  }

  private checkCount(count: number): void {
    if (count > MOST_LAWS) this.fail(`this shift would take over ${MOST_LAWS} laws`);
  }

  /** Every way to join one sequence from each list. */
  private product<T>(lists: readonly (readonly T[])[][]): T[][] {
    return lists.reduce<T[][]>(
      (starts, ends) => {
        this.checkCount(starts.length * ends.length);
        return starts.flatMap((start) => ends.map((end) => [...start, ...end]));
      },
      [[]],
    );
  }

  private matrix(values: readonly Value[]): DiaSimMatrix {
    return Object.fromEntries(
      values.map(({ feature, positive, variable }) => [
        feature,
        variable ? this.variables.get(variable) === positive : positive,
      ]),
    );
  }

  private phone(element: ShiftPart & { kind: "symbol" }): Segment {
    if (/^[#+@∅]$/.test(element.text)) this.fail(`${element.text} cannot stand here`, element);
    return (
      this.phones.usual(segmentOfSymbol(element.text)) ??
      this.fail("the table of symbols lacks this one", element)
    );
  }

  /** The segments that an element matches. */
  private members(element: ShiftPart): readonly Segment[] {
    if (element.kind === "symbol") return element.text === "@" ? this.present : [this.phone(element)];
    if (element.kind !== "matrix") this.fail("brackets cannot stand here", element);
    const matrix = this.matrix(element.values);
    return this.present.filter((segment) => this.phones.meets(segment, matrix));
  }

  private sounds(element: ShiftPart): Sound[] {
    if (element.kind === "symbol" && element.text !== "@")
      return [exactly(this.phone(element), this.present)];
    const hint = element.kind === "matrix" ? nearestOf(this.matrix(element.values)) : {};
    return testsFor(this.members(element), this.present, hint);
  }

  private neighbours(element: ShiftPart): Neighbour[] {
    if (element.kind === "symbol" && element.text === "#") return [{ kind: "edge" }];
    return element.kind === "symbol" && element.text === "+" ? [{ kind: "boundary" }] : this.sounds(element);
  }

  /** The sequences of places that the elements allow. */
  private contexts(elements: readonly ShiftPart[]): Context[][] {
    return this.product(elements.map((element) => this.context(element)));
  }

  private context(element: ShiftPart): Context[][] {
    if (element.kind === "symbol" || element.kind === "matrix") {
      const anyOf = this.neighbours(element);
      return anyOf.length > 0 ? [[{ anyOf }]] : [];
    }
    const options = (element.kind === "choice" ? element.options : [element.elements]).flatMap((option) =>
      this.contexts(option),
    );
    const single = options.filter((option) => option.length === 1 && !option[0]!.repeat);
    const longer = options.filter((option) => !single.includes(option));
    const anyOf = single.flatMap(([place]) => place!.anyOf);
    const merged = (...repeats: Context["repeat"][]) =>
      anyOf.length > 0 ? [repeats.map((repeat) => (repeat ? { anyOf, repeat } : { anyOf }))] : [];
    if (element.kind === "choice") return [...longer, ...merged(undefined)];
    if (element.close === ")") return [...longer, ...(anyOf.length > 0 ? merged("optional") : [[]])];
    if (longer.length > 0) return this.repeatedSequence(element, longer, single.length > 0);
    if (element.close === ")+") return merged(undefined, "star");
    return anyOf.length > 0 ? merged("star") : [[]];
  }

  /** A law repeats one place only, so a repeated sequence is written out, as often as any word could have it. */
  private repeatedSequence(
    element: ShiftPart & { kind: "group" },
    options: readonly Context[][],
    isMixed: boolean,
  ): Context[][] {
    const [sequence, other] = options;
    if (other || isMixed) this.fail("a law can repeat one sequence, but not a choice of them", element);
    const most = Math.floor(REPEATED_PLACES / sequence!.length);
    const least = element.close === ")+" ? 1 : 0;
    return Array.from({ length: most + 1 - least }, (_, more) =>
      Array.from({ length: least + more }, () => sequence!).flat(),
    );
  }

  private changes({ target, change }: Shift, everywhere: boolean): Change[] {
    const source = target.find((element) => element.kind === "choice");
    const outcome = change.find((element) => element.kind === "choice");
    if (outcome && outcome.options.length !== source?.options.length)
      this.fail(
        `a choice of ${source?.options.length ?? 1} cannot map to one of ${outcome.options.length}`,
        outcome,
      );
    const chosen = (elements: readonly ShiftPart[], among: typeof outcome, option: number) =>
      elements.flatMap((element) => (element === among ? among.options[option]! : element));
    const cases = source
      ? source.options.map((_, at) => ({ from: chosen(target, source, at), to: chosen(change, outcome, at) }))
      : [{ from: target, to: change }];
    if (cases.every(({ from }) => from.length === 1 && !isNull(from[0]!)))
      return this.ofOnePlace(cases, everywhere);
    return cases.flatMap(({ from, to }) => this.ofSequence(from, to));
  }

  private written(element: ShiftPart, below: Segment | undefined): Segment[] {
    if (element.kind === "symbol") return isNull(element) ? [] : [this.phone(element)];
    if (element.kind !== "matrix") this.fail("brackets cannot stand here", element);
    if (below === undefined) this.fail("these features stand over no segment of the source", element);
    const changed = this.phones.changed(below, this.matrix(element.values));
    if (changed !== undefined) return [changed];
    this.fail(
      "the sound that these features give depends on DiaSim's table; give its symbolDefs.csv with --symbols",
      element,
    );
  }

  private ofOnePlace(
    cases: readonly { from: readonly ShiftPart[]; to: readonly ShiftPart[] }[],
    everywhere: boolean,
  ): Change[] {
    const outcomes = new Map<Segment, Segment[]>();
    for (const { from, to } of cases)
      for (const member of this.members(from[0]!))
        if (!outcomes.has(member))
          outcomes.set(
            member,
            to.flatMap((element) => this.written(element, member)),
          );
    if (everywhere) for (const member of outcomes.keys()) this.after.delete(member);
    const tests = cases.flatMap(({ from }) => this.sounds(from[0]!));
    const whole = this.uniform(tests, outcomes, cases[0]!.to);
    if (whole) return [{ target: [whole.target], change: whole.outputs }];
    const changing = [...outcomes].filter(([member, word]) => spaced(word) !== member);
    // A set hands each stress on, so the vowels that lose theirs need a law of their own.
    const losesStress = ([member, word]: [Segment, Segment[]]) =>
      stressMarkOf(member) !== "" && word.some(isVowel) && !word.some(stressMarkOf);
    const kept = changing.filter((entry) => !losesStress(entry));
    const onlyLoses = ([member, word]: [Segment, Segment[]]) => spaced(word) === withoutStress(member);
    const unstressed = changing.filter(onlyLoses).map(([member]) => exactly(member, this.present));
    const destressing: Output = { kind: "features", features: { stress: false } };
    return [
      ...(kept.length > 0 ? [this.listed(kept)] : []).map(({ target, outputs }) => ({
        target: [target],
        change: outputs,
      })),
      ...(unstressed.length > 0 ? [{ target: [asTarget(unstressed)], change: [destressing] }] : []),
      ...changing
        .filter((entry) => losesStress(entry) && !onlyLoses(entry))
        .map(([member, word]) => ({
          target: [exactly(member, this.present)],
          change: word.map((segment) => this.literal(segment, true)),
        })),
    ];
  }

  private ofSequence(from: readonly ShiftPart[], to: readonly ShiftPart[]): Change[] {
    const sources = from.length === 1 && isNull(from[0]!) ? [] : from;
    const members = sources.map((element) => this.members(element));
    if (members.some((some) => some.length === 0)) return [];
    const stressed = members.flat().some(stressMarkOf);
    const target = sources.map((element) => asTarget(this.sounds(element)));
    const change = to.flatMap((element, at): Output[] => {
      if (element.kind === "symbol" && isNull(element)) return [{ kind: "nothing" }];
      if (element.kind === "symbol" || at >= sources.length)
        return this.written(element, undefined).map((segment) => this.literal(segment, stressed));
      const outcomes = new Map(members[at]!.map((member) => [member, this.written(element, member)]));
      const place =
        this.uniform(this.sounds(sources[at]!), outcomes, [element]) ?? this.listed([...outcomes]);
      target[at] = place.target;
      return place.outputs;
    });
    return [{ target, change: change.every(({ kind }) => kind === "nothing") ? [] : change }];
  }

  /** A vowel that we write would take over a stress from the source, where DiaSim's does not. */
  private literal(segment: Segment, sourceIsStressed: boolean): Output {
    this.after.add(segment);
    const staysBare = sourceIsStressed && isVowel(segment) && !stressMarkOf(segment);
    return { kind: "segment", segment, ...(staysBare && { features: { stress: false } }) };
  }

  /** One change for all the members, if it gives each its outcome. */
  private uniform(
    tests: readonly Sound[],
    outcomes: ReadonlyMap<Segment, Segment[]>,
    to: readonly ShiftPart[],
  ) {
    const words = [...outcomes.values()];
    for (const segment of words.flat()) this.after.add(segment);
    if (words.length === 0) return undefined;
    const stressed = [...outcomes.keys()].some(stressMarkOf);
    if (new Set(words.map(spaced)).size === 1 && to.every(({ kind }) => kind === "symbol"))
      return {
        target: asTarget(tests),
        outputs: words[0]!.map((segment) => this.literal(segment, stressed)),
      };
    if (to.length > 1 || to[0]!.kind !== "matrix") return undefined;
    const features = changeFor(this.matrix(to[0]!.values), stressed);
    const agrees = [...outcomes].every(([member, word]) => spaced(word) === changeFeatures(member, features));
    return agrees
      ? { target: asTarget(tests), outputs: [{ kind: "features", features } as const] }
      : undefined;
  }

  private listed(outcomes: readonly (readonly [Segment, Segment[]])[]): {
    target: Target;
    outputs: Output[];
  } {
    return {
      target: { kind: "set", members: outcomes.map(([member]) => exactly(member, this.present)) },
      outputs: [{ kind: "mapping", members: outcomes.map(([, word]) => word) }],
    };
  }
}

const asTarget = (members: readonly Sound[]): Target =>
  members.length === 1 ? members[0]! : { kind: "set", members };
