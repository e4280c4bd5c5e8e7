import murmur from "imurmurhash";
import type { Coded, Inventory } from "../phonology/inventory.ts";
import { isMark } from "../phonology/word.ts";
import { type CompiledRule, compileRule } from "../rules/engine.ts";
import type { Rule } from "../rules/rule.ts";
import { LawIndex } from "./law-index.ts";

const compiledRules = new WeakMap<Inventory, WeakMap<Rule, CompiledRule>>();

export function compiled(rule: Rule, inventory: Inventory): CompiledRule {
  const known = compiledRules.get(inventory) ?? new WeakMap<Rule, CompiledRule>();
  compiledRules.set(inventory, known);
  if (!known.has(rule)) known.set(rule, compileRule(rule, inventory));
  return known.get(rule)!;
}

/** Laws that double a word again and again stop here. */
const LONGEST_FORM = 1000;

const applied = (law: CompiledRule, form: Coded) => (form.length < LONGEST_FORM ? law.apply(form) : form);

/** What the laws from `from` on make of one form. */
export function derive(laws: readonly CompiledRule[], form: Coded, from = 0): Coded {
  for (let at = from; at < laws.length; at++) form = applied(laws[at]!, form);
  return form;
}

const codesIn = new WeakMap<readonly Coded[], readonly number[]>();

/** How a cascade lines up with the one that it was made from. */
interface Descent {
  readonly base: Derivation;
  /** For each law its position in the base, or -1 for one that is new or has moved up. */
  readonly origins: readonly number[];
}

function descentOf(rules: readonly Rule[], base: Derivation): Descent {
  let reached = 0;
  const origins = rules.map((rule, at) => {
    const there = base.rules.indexOf(rule, reached);
    const next = there > reached ? base.rules.indexOf(rules[at + 1]!, reached) : -1;
    if (there < 0 || (next >= 0 && next < there)) return -1;
    reached = there + 1;
    return there;
  });
  return { base, origins };
}

/** Every word's way through a cascade. One is made from another, and only the words that part from it are derived. */
export class Derivation {
  readonly outputs: readonly Coded[];

  /** The words whose outputs differ from those of the derivation that this was made from. */
  readonly changed: readonly number[];
  private readonly laws: readonly CompiledRule[];
  private index?: LawIndex;
  private lawsByWord?: number[][];
  /** What the law that `nextLaw` last found makes of its form. */
  private nextForm = "";
  /** The forms before each law. Most derivations are scored and dropped, so these are found only when asked for. */
  private readonly stages: (readonly Coded[])[];
  private readonly touched: (readonly number[] | undefined)[] = [];
  private descent?: Descent;

  private constructor(
    readonly inventory: Inventory,
    readonly inputs: readonly Coded[],
    readonly rules: readonly Rule[],
    base?: Derivation,
  ) {
    this.laws = rules.map((rule) => compiled(rule, inventory));
    this.stages = [inputs];
    this.descent = base && descentOf(rules, base);
    const outputs = (base?.outputs ?? inputs).slice();
    this.changed = base ? this.rederive(outputs) : [...inputs.keys()];
    this.outputs = outputs;
  }

  /** The words before any law. */
  static of(inventory: Inventory, inputs: readonly Coded[]): Derivation {
    return new Derivation(inventory, inputs, []);
  }

  /** Laws are told apart by identity: the more of them that the two cascades share, the less is derived again. */
  under(rules: readonly Rule[], inputs = this.inputs): Derivation {
    // With all its stages written, this one lets go of its own base.
    this.formsBefore(this.rules.length);
    return new Derivation(this.inventory, inputs, rules, this);
  }

  formsBefore(law: number): readonly Coded[] {
    const { stages, descent, laws } = this;
    if (law < stages.length) return stages[law]!;
    const { base, origins } = descent!;
    for (let at = stages.length - 1; at < law; at++) {
      const [before, there] = [stages[at]!, origins[at]!];
      const [then, next] = there < 0 ? [] : [base.stages[there], base.stages[there + 1]];
      if (before === then) {
        stages.push(next!);
        this.touched[at] = base.touched[there];
        continue;
      }
      const after = next?.slice() ?? before.slice();
      let parted = !next;
      for (let word = 0; word < before.length; word++) {
        if (before[word] === then?.[word]) continue;
        after[word] = applied(laws[at]!, before[word]!);
        parted ||= after[word] !== next![word];
      }
      stages.push(parted ? after : next!);
    }
    if (stages.length > laws.length) this.descent = undefined;
    return stages[law]!;
  }

  /** The sounds that stand in the words before a law, by their numbers. */
  codesBefore(law: number): readonly number[] {
    const forms = this.formsBefore(law);
    if (!codesIn.has(forms)) {
      const { segments } = this.inventory;
      const seen = new Uint8Array(segments.length);
      for (const form of forms) for (let i = 0; i < form.length; i++) seen[form.charCodeAt(i)] = 1;
      codesIn.set(
        forms,
        segments.flatMap((segment, code) => (seen[code] && !isMark(segment) ? code : [])),
      );
    }
    return codesIn.get(forms)!;
  }

  /** The words that a law changes. */
  touchedBy(law: number): readonly number[] {
    const [after, before] = [this.formsBefore(law + 1), this.formsBefore(law)];
    if (!this.touched[law]) {
      const words: number[] = [];
      for (let word = 0; word < before.length; word++) if (before[word] !== after[word]) words.push(word);
      this.touched[law] = words;
    }
    return this.touched[law];
  }

  /** For each word, the laws that change it. */
  get histories(): readonly (readonly number[])[] {
    if (!this.lawsByWord) {
      this.lawsByWord = this.inputs.map(() => []);
      for (let law = 0; law < this.rules.length; law++)
        for (const word of this.touchedBy(law)) this.lawsByWord[word]!.push(law);
    }
    return this.lawsByWord;
  }

  /** What the laws from `from` up to `until` make of a form. */
  finish(form: Coded, from: number, until = this.laws.length): Coded {
    for (let at = this.nextLaw(form, from, until); at < until; at = this.nextLaw(form, at + 1, until))
      form = this.nextForm;
    return form;
  }

  /** The first law from `from` on that changes a form, or `until`. */
  nextLaw(form: Coded, from: number, until = this.laws.length): number {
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

  /** Walks the two cascades side by side, carrying only the words whose forms differ. Returns those that end so. */
  private rederive(outputs: Coded[]): number[] {
    const { base, origins } = this.descent!;
    const { inputs, laws } = this;
    const parted = new Map<number, Coded>();
    if (inputs !== base.inputs)
      for (const [word, form] of inputs.entries()) if (form !== base.inputs[word]) parted.set(word, form);

    let reached = 0;
    const skipTo = (law: number) => {
      for (; reached < law; reached++)
        for (const word of base.touchedBy(reached))
          if (!parted.has(word)) parted.set(word, base.stages[reached]![word]!);
    };
    for (let at = 0; at < laws.length; at++) {
      if (origins[at]! < 0) {
        const standing = base.stages[reached]!;
        for (const [word, form] of parted) parted.set(word, applied(laws[at]!, form));
        for (let word = 0; word < standing.length; word++) {
          const form = applied(laws[at]!, standing[word]!);
          if (form !== standing[word] && !parted.has(word)) parted.set(word, form);
        }
        continue;
      }
      skipTo(origins[at]!);
      const from = reached++;
      for (; origins[at + 1] === reached; at++) reached++;
      for (const [word, form] of parted)
        if (form === base.stages[from]![word]) parted.delete(word);
        else parted.set(word, base.finish(form, from, reached));
    }
    skipTo(base.rules.length);

    const changed: number[] = [];
    for (const [word, form] of parted) {
      if (form !== outputs[word]) changed.push(word);
      outputs[word] = form;
    }
    return changed;
  }
}

const segmentHashes = new WeakMap<Inventory, number[]>();

/** A hash of a word's form that does not depend on how its segments are numbered. */
export function hashOf(word: number, form: Coded, inventory: Inventory): number {
  const hashes = segmentHashes.get(inventory) ?? [];
  if (hashes.length === 0) segmentHashes.set(inventory, hashes);
  let hash = Math.imul(word + 1, 0x9e3779b1);
  for (let at = 0; at < form.length; at++) {
    const code = form.charCodeAt(at);
    hashes[code] ??= murmur(inventory.segments[code]!).result();
    hash = Math.imul(hash ^ (hash >>> 15) ^ hashes[code], 0x85ebca6b);
  }
  return (hash ^ (hash >>> 13)) >>> 0;
}
