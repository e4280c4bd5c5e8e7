import type { Coded, Inventory } from "../phonology/inventory.ts";
import { MORPHEME_BOUNDARY } from "../phonology/word.ts";
import { type CompiledRule, compileRule } from "../rules/engine.ts";
import type { Rule } from "../rules/rule.ts";
import type { Targets } from "./targets.ts";

const compiledRules = new WeakMap<Inventory, WeakMap<Rule, CompiledRule>>();

export function compiled(rule: Rule, inventory: Inventory): CompiledRule {
  const known = compiledRules.get(inventory) ?? new WeakMap<Rule, CompiledRule>();
  compiledRules.set(inventory, known);
  if (!known.has(rule)) known.set(rule, compileRule(rule, inventory));
  return known.get(rule)!;
}

/** Laws that double a word again and again stop here. */
const LONGEST_FORM = 1000;

const codesIn = new WeakMap<readonly Coded[], readonly number[]>();

interface History {
  /** The forms before each law, and after the last. */
  readonly stages: readonly (readonly Coded[])[];
  /** The words that each law changes. */
  readonly touched: (readonly number[] | undefined)[];
}

/** Every word's way through a cascade. One is made from another, and only the words that part from it are derived. */
export class Derivation {
  readonly outputs: readonly Coded[];
  readonly errors: Float64Array;
  readonly error: number;
  /** The words whose outputs may differ from those of the derivation that this was made from. */
  readonly changed: readonly number[];
  private readonly laws: readonly CompiledRule[];
  /** Most derivations are scored and dropped, so the history is written only once it is asked for. */
  private past: History | Derivation;

  private constructor(
    readonly targets: Targets,
    readonly inputs: readonly Coded[],
    readonly rules: readonly Rule[],
    base?: Derivation,
  ) {
    this.laws = rules.map((rule) => compiled(rule, targets.inventory));
    this.past = base ?? { stages: [inputs], touched: [] };
    const { forms, parted } = base ? this.rederive(base) : { forms: inputs, parted: [...inputs.keys()] };
    this.outputs = forms;
    this.changed = parted;
    this.errors = base?.errors.slice() ?? new Float64Array(inputs.length);
    for (const word of parted) this.errors[word] = targets.error(word, forms[word]!);
    this.error = this.errors.reduce((sum, error) => sum + error, 0);
  }

  /** The words before any law. */
  static of(targets: Targets, inputs: readonly Coded[]): Derivation {
    return new Derivation(targets, inputs, []);
  }

  /** Laws are told apart by identity: the more of them that the two cascades share, the less is derived again. */
  under(rules: readonly Rule[], inputs = this.inputs): Derivation {
    return new Derivation(this.targets, inputs, rules, this);
  }

  formsBefore(law: number): readonly Coded[] {
    return this.history().stages[law]!;
  }

  /** The sounds that stand in the words before a law, by their numbers. */
  codesBefore(law: number): readonly number[] {
    const forms = this.formsBefore(law);
    if (!codesIn.has(forms)) {
      const { segments } = this.targets.inventory;
      const seen = new Uint8Array(segments.length);
      for (const form of forms) for (let i = 0; i < form.length; i++) seen[form.charCodeAt(i)] = 1;
      codesIn.set(
        forms,
        segments.flatMap((segment, code) => (seen[code] && segment !== MORPHEME_BOUNDARY ? code : [])),
      );
    }
    return codesIn.get(forms)!;
  }

  touchedBy(law: number): readonly number[] {
    const { stages, touched } = this.history();
    if (!touched[law]) {
      const [before, after] = [stages[law]!, stages[law + 1]!];
      const words: number[] = [];
      for (let word = 0; word < before.length; word++) if (before[word] !== after[word]) words.push(word);
      touched[law] = words;
    }
    return touched[law];
  }

  /** What the laws from this one on make of a form. */
  finish(form: Coded, law: number): Coded {
    const { laws } = this;
    for (let at = law; at < laws.length && form.length < LONGEST_FORM; at++) form = laws[at]!.apply(form);
    return form;
  }

  private history(): History {
    if (this.past instanceof Derivation) {
      const history = { stages: [this.inputs], touched: [] };
      this.rederive(this.past, history);
      this.past = history;
    }
    return this.past;
  }

  /** Walks the two cascades side by side, carrying only the words whose forms differ. */
  private rederive(base: Derivation, history?: History & { stages: (readonly Coded[])[] }) {
    const { stages } = base.history();
    const { rules, inputs } = this;
    let reached = 0;
    let parted = new Map<number, Coded>();
    if (inputs !== base.inputs)
      for (const [word, form] of inputs.entries()) if (form !== base.inputs[word]) parted.set(word, form);

    const forms = () => {
      if (parted.size === 0) return stages[reached]!;
      const forms = stages[reached]!.slice();
      for (const [word, form] of parted) forms[word] = form;
      return forms;
    };
    const skipTo = (law: number) => {
      for (; reached < law; reached++)
        for (const word of base.touchedBy(reached))
          if (!parted.has(word)) parted.set(word, stages[reached]![word]!);
    };

    for (const [at, rule] of rules.entries()) {
      const law = this.laws[at]!;
      const apply = (form: Coded) => (form.length < LONGEST_FORM ? law.apply(form) : form);
      const there = base.rules.indexOf(rule, reached);
      const next = there > reached ? base.rules.indexOf(rules[at + 1]!, reached) : -1;
      const movedUp = next >= 0 && next < there;
      if (there >= 0 && !movedUp) {
        skipTo(there);
        const after = stages[++reached]!;
        for (const [word, before] of parted) {
          const form = apply(before);
          if (form === after[word]) parted.delete(word);
          else if (form !== before) parted.set(word, form);
        }
        if (history && parted.size === 0 && history.stages[at] === stages[there])
          history.touched[at] = base.history().touched[there];
      } else {
        const [before, standing] = [forms(), stages[reached]!];
        parted = new Map();
        for (let word = 0; word < before.length; word++) {
          const form = apply(before[word]!);
          if (form !== standing[word]) parted.set(word, form);
        }
      }
      history?.stages.push(forms());
    }
    skipTo(base.rules.length);
    return { forms: forms(), parted: [...parted.keys()] };
  }
}
