import { groupBy } from "../../grouping.ts";
import type { Coded } from "../../phonology/inventory.ts";
import { withoutStress } from "../../phonology/stress.ts";
import { MAX_DERIVED_SEGMENTS } from "../../rules/cascade.ts";
import { type CompiledRule, compileRule } from "../../rules/engine.ts";
import type { Rule } from "../../rules/rule.ts";
import { SoundTables } from "../../rules/segment-table.ts";
import { SequenceModel } from "../sequence-model.ts";
import { InverseLaw, type Preimage } from "./inverse-law.ts";
import { type Arc, Lattice, LatticeBuilder } from "./lattice.ts";
import { pruned } from "./likely-paths.ts";

export interface InverseOptions {
  /** Words do not show the stress that the laws leave them with. */
  readonly ignoreStress?: boolean;
  /** The position of the first law that applies, counted from 0. A loan has missed those before it. */
  readonly firstLaw?: number;
  /** How many deletions in a row one law may restore, and how many boundaries may stand together. */
  readonly run?: number;
}

/** The share of its allowed size that a lattice is cut to, so that not every law calls for a cut. */
const KEPT = 2 / 3;

interface Step {
  readonly forward: CompiledRule;
  readonly inverse: InverseLaw;
  /** The sounds and sequences of the language just before the law. */
  readonly model: () => SequenceModel;
}

/** A cascade, readied to be run backwards on many words. Its protoforms are made of the sounds of `ancestor`. */
export class InverseCascade {
  private readonly steps: readonly Step[];
  /** The sounds that the laws can leave, by what a word shows of them. A mark shows nothing. */
  private readonly shownAs: ReadonlyMap<Coded, readonly number[]>;
  private readonly ignoreStress: boolean;
  private readonly run: number;
  /** The ancestor's examples at each stage, as far as they have been needed. */
  private readonly examples: Coded[][] = [];

  constructor(
    rules: readonly Rule[],
    readonly ancestor: SequenceModel,
    { ignoreStress = false, firstLaw = 0, run = 3 }: InverseOptions = {},
  ) {
    const { inventory } = ancestor;
    this.ignoreStress = ignoreStress && !inventory.raw;
    this.run = run;
    let current = ancestor.sounds;
    this.steps = rules.slice(firstLaw).map((rule, stage) => {
      const sounds = current;
      const inverse = new InverseLaw(rule, inventory, sounds, run);
      current = inverse.soundsAfter;
      let model: SequenceModel | undefined;
      return {
        forward: compileRule(rule, inventory),
        inverse,
        model: () => (model ??= new SequenceModel(inventory, this.examplesAt(stage), { sounds, memory: 1 })),
      };
    });
    this.shownAs = groupBy(current, (code) => this.shown(String.fromCharCode(code)));
  }

  /**
   * The forms that may have become a word. A lattice that outgrows `width` arcs for each segment of the word is
   * pruned. It can hold forms that do not give the word, which `derives` tells. A few laws that each delete
   * many sounds can make it too large to build, and then it throws `LatticeTooLarge`.
   */
  preimage(word: Coded, width: number): Preimage {
    let { lattice, complete } = this.beforeHiding(word);
    const size = width * (word.length + 1);
    for (const { inverse, model } of this.steps.toReversed()) {
      const earlier = inverse.undo(lattice);
      const isWide = earlier.lattice.size > size;
      lattice = isWide ? pruned(earlier.lattice, model(), Math.ceil(size * KEPT)) : earlier.lattice;
      complete &&= earlier.complete && !isWide;
    }
    return { lattice, complete };
  }

  /** Whether the engine turns a protoform into a word. */
  derives(protoform: Coded, word: Coded): boolean {
    let form = protoform;
    for (const { forward } of this.steps) {
      form = forward.apply(form);
      if (form.length > MAX_DERIVED_SEGMENTS) return false;
    }
    return this.shown(form) === this.shown(word);
  }

  /** Whether the laws can leave this sound in a word. False is certain. */
  canLeave(code: number): boolean {
    return this.shownAs.has(this.shown(String.fromCharCode(code)));
  }

  private shown(form: Coded): Coded {
    const { inventory } = this.ancestor;
    const { mark } = SoundTables.of(inventory);
    const sounds = inventory.decode(form).filter((_, at) => !mark.at(form.charCodeAt(at)));
    return inventory.encode(this.ignoreStress ? sounds.map(withoutStress) : sounds);
  }

  /** A word with every stress and boundary that it does not show. */
  private beforeHiding(word: Coded): Preimage {
    const builder = new LatticeBuilder();
    const marks = this.shownAs.get("") ?? [];
    const afterMarks = (final: boolean, arcs: Arc[]) => {
      let node = builder.node(final, arcs);
      for (let row = 0; node && row < this.run; row++)
        node = builder.node(final, [...arcs, ...marks.map((code) => ({ code, to: node! }))]);
      return node;
    };
    const start = this.shown(word)
      .split("")
      .reduceRight(
        (to, sound) => to && afterMarks(false, this.shownAs.get(sound)?.map((code) => ({ code, to })) ?? []),
        afterMarks(true, []),
      );
    return { lattice: new Lattice(start), complete: !start || marks.length === 0 };
  }

  private examplesAt(stage: number): Coded[] {
    this.examples[0] ??= this.ancestor.examples();
    for (let known = this.examples.length - 1; known < stage; known++) {
      const forms = this.examples[known]!.map((form) => this.steps[known]!.forward.apply(form));
      this.examples.push(forms.filter(({ length }) => length <= MAX_DERIVED_SEGMENTS));
    }
    return this.examples[stage]!;
  }
}
