import murmur from "imurmurhash";
import type { Coded, Inventory } from "../phonology/inventory.ts";
import { isMark } from "../phonology/word.ts";
import { remember } from "../remember.ts";
import { type CompiledRule, compileRule } from "../rules/engine.ts";
import type { Rule } from "../rules/rule.ts";
import { type Entry, isEntry } from "./entry.ts";
import { LawIndex } from "./law-index.ts";

const compiledRules = new WeakMap<Inventory, WeakMap<Rule, CompiledRule>>();

export function compiled(rule: Rule, inventory: Inventory): CompiledRule {
  const known = remember(compiledRules, inventory, () => new WeakMap());
  return remember(known, rule, () => compileRule(rule, inventory));
}

/** Laws that double a word again and again stop here. */
const LONGEST_FORM = 1000;

const applied = (law: CompiledRule, form: Coded) => (form.length < LONGEST_FORM ? law.apply(form) : form);

/** What the laws from `from` on make of one form. */
export function derive(laws: readonly CompiledRule[], form: Coded, from = 0): Coded {
  for (let at = from; at < laws.length; at++) form = applied(laws[at]!, form);
  return form;
}

/** The laws that change one word, and its form after each. Laws are known by labels, which an edit elsewhere keeps. */
interface History {
  readonly labels: number[];
  readonly forms: Coded[];
  /** Its first step is its entry, before which it has no form. */
  readonly isLate: boolean;
}

const UNCHANGED: History = { labels: [], forms: [], isLate: false };

/** A law that changes a word. */
export interface Step {
  readonly law: number;
  readonly before: Coded;
  readonly after: Coded;
}

/** For each law its position in `base`, or -1 for one that is new or has moved up. */
function originsOf(rules: readonly Rule[], base: readonly Rule[]): number[] {
  let reached = 0;
  return rules.map((rule, at) => {
    const there = base[reached] === rule ? reached : base.indexOf(rule, reached);
    const next = there > reached ? base.indexOf(rules[at + 1]!, reached) : -1;
    if (there < 0 || (next >= 0 && next < there)) return -1;
    reached = there + 1;
    return there;
  });
}

/** Every word's way through a cascade. One is made from another, and only the words that an edit touches are derived. */
export class Derivation {
  readonly outputs: readonly Coded[];
  /** The words whose outputs differ from those of the derivation that this was made from. */
  readonly changed: readonly number[];
  private readonly laws: readonly CompiledRule[];
  private readonly labels: readonly number[];
  /** The position of the law with each label. */
  private readonly positions: number[] = [];
  private readonly histories: readonly History[];
  private readonly stages: (readonly Coded[] | undefined)[] = [];
  private readonly codes: (readonly number[] | undefined)[] = [];
  private wordsByLaw?: number[][];
  private index?: LawIndex;
  /** What the law that `nextLaw` last found makes of its form. */
  private nextForm = "";

  private constructor(
    readonly inventory: Inventory,
    readonly inputs: readonly Coded[],
    readonly rules: readonly Rule[],
    base?: Derivation,
  ) {
    if (!base) {
      [this.laws, this.labels, this.outputs, this.changed] = [[], [], inputs, [...inputs.keys()]];
      this.histories = inputs.map(() => UNCHANGED);
      return;
    }
    const origins = originsOf(rules, base.rules);
    let free = -1;
    const unused = () => {
      while (base.positions[++free] !== undefined);
      return free;
    };
    this.laws = origins.map((there, at) => (there < 0 ? compiled(rules[at]!, inventory) : base.laws[there]!));
    this.labels = origins.map((there) => (there < 0 ? unused() : base.labels[there]!));
    for (let at = 0; at < rules.length; at++) this.positions[this.labels[at]!] = at;

    const [outputs, histories, changed] = [base.outputs.slice(), base.histories.slice(), [] as number[]];
    const entries = [...rules.keys()].filter((at) => isEntry(rules[at]!));
    for (const [word, from] of this.partings(base, origins)) {
      const entry = entries.find((at) => (rules[at] as Entry).entering.has(word));
      const history = this.rederive(word, from, entry, base, origins);
      const output = history.forms.at(-1) ?? inputs[word]!;
      if (output !== outputs[word]) changed.push(word);
      histories[word] = history;
      outputs[word] = output;
    }
    [this.outputs, this.histories, this.changed] = [outputs, histories, changed];
  }

  /** The words before any law. */
  static of(inventory: Inventory, inputs: readonly Coded[]): Derivation {
    return new Derivation(inventory, inputs, []);
  }

  /** Laws are told apart by identity: the more of them that the two cascades share, the less is derived again. */
  under(rules: readonly Rule[], inputs = this.inputs): Derivation {
    return new Derivation(this.inventory, inputs, rules, this);
  }

  formBefore(word: number, law: number): Coded {
    const { labels, forms } = this.histories[word]!;
    let step = labels.length - 1;
    while (step >= 0 && this.positions[labels[step]!]! >= law) step--;
    return step < 0 ? this.firstForm(word) : forms[step]!;
  }

  formsBefore(law: number): readonly Coded[] {
    if (law >= this.rules.length) return this.outputs;
    let forms = this.stages[law];
    if (!forms) {
      const found = new Array<Coded>(this.inputs.length);
      for (let word = 0; word < found.length; word++) found[word] = this.formBefore(word, law);
      this.stages[law] = forms = found;
    }
    return forms;
  }

  /** The sounds that stand in the words before a law, by their numbers. */
  codesBefore(law: number): readonly number[] {
    if (!this.codes[law]) {
      const { segments } = this.inventory;
      const seen = new Uint8Array(segments.length);
      for (const form of this.formsBefore(law))
        for (let i = 0; i < form.length; i++) seen[form.charCodeAt(i)] = 1;
      const codes: number[] = [];
      for (let code = 0; code < seen.length; code++)
        if (seen[code] && !isMark(segments[code]!)) codes.push(code);
      this.codes[law] = codes;
    }
    return this.codes[law];
  }

  /** The words that a law changes. */
  touchedBy(law: number): readonly number[] {
    if (!this.wordsByLaw) {
      const words = this.rules.map((): number[] => []);
      for (let word = 0; word < this.histories.length; word++)
        for (const label of this.histories[word]!.labels) words[this.positions[label]!]!.push(word);
      this.wordsByLaw = words;
    }
    return this.wordsByLaw[law]!;
  }

  stepsOf(word: number): Step[] {
    const { labels, forms } = this.histories[word]!;
    return labels.map((label, step) => ({
      law: this.positions[label]!,
      before: step === 0 ? this.firstForm(word) : forms[step - 1]!,
      after: forms[step]!,
    }));
  }

  /** Each form that a word has, with the first and the last position at which a new law would meet it. */
  forEachForm(word: number, visit: (form: Coded, from: number, last: number) => void): void {
    const { labels, forms, isLate } = this.histories[word]!;
    let from = 0;
    for (let step = 0; step <= labels.length; step++) {
      const last = step < labels.length ? this.positions[labels[step]!]! : this.rules.length;
      if (step > 0 || !isLate) visit(step === 0 ? this.inputs[word]! : forms[step - 1]!, from, last);
      from = last + 1;
    }
  }

  lawAt(position: number): CompiledRule {
    return this.laws[position]!;
  }

  /** What the laws from `from` on make of a form. */
  finish(form: Coded, from: number): Coded {
    const until = this.laws.length;
    for (let at = this.nextLaw(form, from, until); at < until; at = this.nextLaw(form, at + 1, until))
      form = this.nextForm;
    return form;
  }

  /** The first law from `from` on that changes a form, or `until`. */
  nextLaw(form: Coded, from: number, until: number): number {
    if (from >= until) return until;
    this.index ??= new LawIndex(this.rules, this.inventory);
    for (let at = from; at < until; at = ((at >> 5) + 1) << 5) {
      let candidates = this.index.candidates(form, at >> 5) & (-1 << at);
      for (; candidates !== 0; candidates &= candidates - 1) {
        const law = (at & ~31) + 31 - Math.clz32(candidates & -candidates);
        if (law >= until) return until;
        this.nextForm = applied(this.laws[law]!, form);
        if (this.nextForm !== form) return law;
      }
    }
    return until;
  }

  private firstForm(word: number): Coded {
    return this.histories[word]!.isLate ? "" : this.inputs[word]!;
  }

  /** The words whose way differs from that in the base, each with the first position at which it may. */
  private partings(base: Derivation, origins: readonly number[]): Map<number, number> {
    const partings = new Map<number, number>();
    const part = (word: number, at: number) => partings.has(word) || partings.set(word, at);
    if (this.inputs !== base.inputs)
      for (const [word, form] of this.inputs.entries()) if (form !== base.inputs[word]) part(word, 0);
    const shared = new Set(this.rules.filter((rule, at) => isEntry(rule) && origins[at]! >= 0));
    for (const rule of [...base.rules, ...this.rules])
      if (isEntry(rule) && !shared.has(rule)) for (const word of rule.entering.keys()) part(word, 0);
    let reached = 0;
    for (let at = 0; at <= origins.length; at++) {
      const there = origins[at] ?? base.rules.length;
      if (there >= 0) {
        for (; reached < there; reached++) for (const word of base.touchedBy(reached)) part(word, at);
        reached++;
        continue;
      }
      const [forms, law] = [base.formsBefore(reached), this.laws[at]!];
      for (let word = 0; word < forms.length; word++)
        if (applied(law, forms[word]!) !== forms[word]) part(word, at);
    }
    return partings;
  }

  /** Keeps a word's history up to `from`. Runs of laws that the base has too are passed through by its index. */
  private rederive(
    word: number,
    parting: number,
    entry: number | undefined,
    base: Derivation,
    origins: readonly number[],
  ): History {
    const old = base.histories[word]!;
    let kept = 0;
    while (kept < old.labels.length && this.positions[old.labels[kept]!]! < parting) kept++;
    const isLate = entry !== undefined;
    const history =
      isLate && parting <= entry
        ? { labels: [this.labels[entry]!], forms: [(this.rules[entry] as Entry).entering.get(word)!], isLate }
        : { labels: old.labels.slice(0, kept), forms: old.forms.slice(0, kept), isLate };
    const from = isLate ? Math.max(parting, entry + 1) : parting;
    let form = history.forms.at(-1) ?? this.inputs[word]!;
    for (let at = from; at < origins.length; ) {
      const first = origins[at]!;
      if (first < 0) {
        const after = applied(this.laws[at]!, form);
        if (after !== form) {
          history.labels.push(this.labels[at]!);
          history.forms.push(after);
          form = after;
        }
        at++;
        continue;
      }
      let until = first;
      for (; origins[at] === until; at++) until++;
      for (
        let law = base.nextLaw(form, first, until);
        law < until;
        law = base.nextLaw(form, law + 1, until)
      ) {
        history.labels.push(base.labels[law]!);
        form = base.nextForm;
        history.forms.push(form);
      }
    }
    return history;
  }
}

const segmentHashes = new WeakMap<Inventory, number[]>();

/** A hash of a word's form that does not depend on how its segments are numbered. */
export function hashOf(word: number, form: Coded, inventory: Inventory): number {
  const hashes = remember(segmentHashes, inventory, () => []);
  let hash = Math.imul(word + 1, 0x9e3779b1);
  for (let at = 0; at < form.length; at++) {
    const code = form.charCodeAt(at);
    hashes[code] ??= murmur(inventory.segments[code]!).result();
    hash = Math.imul(hash ^ (hash >>> 15) ^ hashes[code], 0x85ebca6b);
  }
  return (hash ^ (hash >>> 13)) >>> 0;
}
