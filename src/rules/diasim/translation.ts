import { folded } from "../../formats/folding.ts";
import { isVowel } from "../../phonology/features.ts";
import { stressMarkOf } from "../../phonology/stress.ts";
import type { Segment } from "../../phonology/word.ts";
import { NotationError } from "../notation-error.ts";
import type { Context, Neighbour, Output, Rule, Sound, Target } from "../rule.ts";
import { ruleFault } from "../well-formed.ts";
import { changeFor, isExact, type Matrix, type MatrixTranslator } from "./features.ts";
import type { Element, Shift, Value } from "./syntax.ts";

const MOST_LAWS = 64;
const NULL = "∅";

export interface Dialect {
  readonly matrices: MatrixTranslator;
  /** In DiaSim `a` is never stressed. That needs saying only in a cascade that knows of stress. */
  readonly stress: boolean;
}

const isNull = (element: Element) => element.kind === "symbol" && element.text === NULL;
const segmentOf = (symbol: string): Segment => folded(symbol, "", () => {}).normalize("NFC");

function mayBeStressed(element: Element): boolean {
  if (element.kind === "choice") return element.options.flat().some(mayBeStressed);
  return element.kind !== "symbol" || element.text === "@" || stressMarkOf(element.text) !== "";
}

function valuesIn(elements: readonly Element[]): Value[] {
  return elements.flatMap((element) => {
    if (element.kind === "matrix") return element.values;
    if (element.kind === "symbol") return [];
    return valuesIn(element.kind === "group" ? element.elements : element.options.flat());
  });
}

/** One shift as laws: one for each value of its variables, and each choice among sequences. */
export class ShiftTranslator {
  /** Whether a change of features may give another sound here than in DiaSim. */
  approximate = false;
  private variables = new Map<string, boolean>();

  constructor(
    private readonly line: string,
    private readonly dialect: Dialect,
  ) {}

  laws(shift: Shift): Rule[] {
    const names = new Set(valuesIn(Object.values(shift).flat()).flatMap(({ variable }) => variable ?? []));
    const settings = this.product(
      [...names].map((name) => [true, false].map((value) => [[name, value] as const])),
    );
    const laws = settings.flatMap((setting) => {
      this.variables = new Map(setting);
      const [lefts, rights] = [this.contexts(shift.left), this.contexts(shift.right)];
      const changes = this.changes(shift);
      this.checkCount(lefts.length * rights.length * changes.length * settings.length);
      return changes.flatMap((change) =>
        lefts.flatMap((left) => rights.map((right) => ({ ...change, left, right }))),
      );
    });
    const fault = laws.map(ruleFault).find(Boolean);
    return fault ? this.fail(fault, shift.target[0]) : laws;
  }

  private fail(reason: string, element?: Element): never {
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

  private matrix(values: readonly Value[]): Matrix {
    return Object.fromEntries(
      values.map(({ feature, positive, variable }) => [
        feature,
        variable ? this.variables.get(variable) === positive : positive,
      ]),
    );
  }

  private phone(element: Element & { kind: "symbol" }): Sound & { kind: "segment" } {
    if (/^[#+@∅]$/.test(element.text)) this.fail(`${element.text} cannot stand here`, element);
    const segment = segmentOf(element.text);
    const unstressed = this.dialect.stress && isVowel(segment) && !stressMarkOf(segment);
    return unstressed
      ? { kind: "segment", segment, features: { stress: false } }
      : { kind: "segment", segment };
  }

  private sounds(element: Element): Sound[] {
    if (element.kind === "matrix")
      return this.dialect.matrices
        .classes(this.matrix(element.values))
        .map((features) => ({ kind: "class", features }));
    if (element.kind !== "symbol") this.fail("brackets cannot stand here", element);
    return [element.text === "@" ? { kind: "class", features: {} } : this.phone(element)];
  }

  private neighbours(element: Element): Neighbour[] {
    if (element.kind === "symbol" && element.text === "#") return [{ kind: "edge" }];
    return element.kind === "symbol" && element.text === "+" ? [{ kind: "boundary" }] : this.sounds(element);
  }

  /** The sequences of places that the elements allow. */
  private contexts(elements: readonly Element[]): Context[][] {
    return this.product(elements.map((element) => this.context(element)));
  }

  private context(element: Element): Context[][] {
    if (element.kind === "symbol" || element.kind === "matrix")
      return [[{ anyOf: this.neighbours(element) }]];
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
    if (longer.length > 0) this.fail("a law can repeat one place, but not a sequence", element);
    return element.close === ")+" ? merged(undefined, "star") : merged("star");
  }

  private changes({ target, change }: Shift): Pick<Rule, "target" | "change">[] {
    const choice = target.findIndex((element) => element.kind === "choice");
    const source = target[choice];
    if (source?.kind !== "choice") return this.sequence(target, change);
    const outcome = change.find((element) => element.kind === "choice");
    if (outcome && outcome.options.length !== source.options.length)
      this.fail(
        `a choice of ${source.options.length} cannot map to one of ${outcome.options.length}`,
        outcome,
      );
    const isSet = source.options.every((option) => option.length === 1 && !isNull(option[0]!));
    const isPlain = (option: readonly Element[], at: number) =>
      option.every(
        (e) => e.kind === "symbol" && (isNull(e) || !this.written(e, source.options[at]!).features),
      );
    const isMapping = !outcome || (change[choice] === outcome && outcome.options.every(isPlain));
    if (isSet && isMapping && target.findLastIndex((element) => element.kind === "choice") === choice)
      return this.sequence(target, change);
    const chosen = (elements: readonly Element[], among: typeof outcome, option: number) =>
      elements.flatMap((element) => (element === among ? among.options[option]! : element));
    const changes: Pick<Rule, "target" | "change">[] = [];
    for (const option of source.options.keys()) {
      const one = { target: chosen(target, source, option), change: chosen(change, outcome, option) };
      this.checkCount(changes.push(...this.changes({ ...one, left: [], right: [] })));
    }
    return changes;
  }

  /** A vowel that we write would take over a stress from the source, where DiaSim's does not. */
  private written(
    element: Element & { kind: "symbol" },
    source: readonly Element[],
  ): Sound & { kind: "segment" } {
    const phone = this.phone(element);
    return source.some(mayBeStressed) ? phone : { kind: "segment", segment: phone.segment };
  }

  private sequence(from: readonly Element[], to: readonly Element[]): Pick<Rule, "target" | "change">[] {
    const inserts = from.length === 1 && isNull(from[0]!);
    const options = (inserts ? [] : from).map((element) =>
      (element.kind === "choice" ? element.options.flat() : [element]).map((option) => this.sounds(option)),
    );
    const target = options.map((place, at): Target => {
      const members = place.flat();
      return members.length === 1 && from[at]!.kind !== "choice" ? members[0]! : { kind: "set", members };
    });
    const change = to.map((element, at): Output => {
      if (isNull(element)) return { kind: "nothing" };
      if (element.kind === "symbol") return this.written(element, from);
      if (element.kind === "matrix") return this.features(element.values, from[at]);
      if (element.kind === "group" || from[at]?.kind !== "choice")
        return this.fail("this needs a choice of the same length in the source", element);
      const members = element.options.flatMap((option, n) => {
        const segments = option.flatMap((e) => (e.kind === "symbol" && !isNull(e) ? segmentOf(e.text) : []));
        return options[at]![n]!.map(() => segments);
      });
      return { kind: "mapping", members };
    });
    return [{ target, change: change.every(({ kind }) => kind === "nothing") ? [] : change }];
  }

  private features(values: readonly Value[], below: Element | undefined): Output {
    const matrix = this.matrix(values);
    const before = below?.kind === "matrix" ? this.matrix(below.values) : {};
    const stressed = below?.kind === "symbol" ? !!stressMarkOf(below.text) : !!(before.stres || before.prim);
    this.approximate ||= !isExact(matrix);
    return { kind: "features", features: changeFor(matrix, stressed) };
  }
}
