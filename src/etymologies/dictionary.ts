import { hashOf } from "../derivation/derivation.ts";
import { SequenceModel } from "../derivation/sequence-model.ts";
import type { Headword } from "../formats/headwords.ts";
import { groupBy } from "../grouping.ts";
import type { Alphabet } from "../objective/aligner.ts";
import type { Coded, Inventory } from "../phonology/inventory.ts";
import { spaced } from "../phonology/word.ts";
import { evenSample } from "../random.ts";
import { ETYMOLOGIES } from "../tuning.ts";
import { GlossIndex } from "./glosses.ts";
import { Shortlist } from "./shortlist.ts";

const FOLDS = 4;
/** A trigram model gains little from more words than this. */
const MOST_LEARNED = 10_000;

const inOrder = (forms: Iterable<Coded>, inventory: Inventory) =>
  [...new Set(forms)]
    .map((form) => ({ form, spelling: spaced(inventory.decode(form)) }))
    .sort((a, b) => (a.spelling < b.spelling ? -1 : 1))
    .map(({ form }) => form);

/** The distinct forms of a dictionary as they are compared, in the order of their spelling. */
export class Dictionary {
  readonly forms: readonly Coded[];
  /** For each form, the headwords that have it. */
  readonly rows: readonly (readonly number[])[];
  readonly glosses: GlossIndex;
  readonly shortlist: Shortlist;
  private readonly numbers: ReadonlyMap<Coded, number>;
  private readonly inventory: Inventory;
  /** By code, halfway between a sound's frequency and an even share. */
  private readonly soundChances: readonly number[];
  private readonly endChance: number;
  private readonly models: readonly SequenceModel[];
  private readonly probabilities: (number | undefined)[] = [];

  /** `others` are further words of the language, from which its sound sequences are learned too. */
  constructor(
    readonly headwords: readonly Headword[],
    { inventory, shown, segmentBits }: Alphabet,
    others: readonly Coded[],
  ) {
    this.inventory = inventory;
    const spellings = headwords.flatMap(({ spellings }, row) =>
      spellings.map((word) => ({ row, form: shown(inventory.encode(word)) })),
    );
    const byForm = groupBy(spellings, ({ form }) => form);
    this.forms = inOrder(byForm.keys(), inventory);
    this.numbers = new Map(this.forms.map((form, at) => [form, at]));
    this.rows = this.forms.map((form) => [...new Set(byForm.get(form)!.map(({ row }) => row))]);
    this.glosses = new GlossIndex(this.rows.map((rows) => rows.map((row) => headwords[row]!.gloss)));
    this.shortlist = new Shortlist(this.forms);

    const learned = inOrder([...evenSample(this.forms, MOST_LEARNED), ...others], inventory);
    const spoken = segmentBits.filter((bits) => bits !== undefined).length;
    this.soundChances = segmentBits.map((bits) => (bits === undefined ? 0 : (2 ** -bits + 1 / spoken) / 2));
    this.endChance = learned.length / (learned.length + learned.join("").length);
    const sounds = new Set(this.forms.flatMap((form) => form.split("").map((unit) => unit.charCodeAt(0))));
    this.models = Array.from({ length: FOLDS }, (_, fold) => {
      const words = learned.filter((form) => this.foldOf(form) !== fold);
      return new SequenceModel(inventory, words, { sounds });
    });
  }

  numberOf(form: Coded): number | undefined {
    return this.numbers.get(form);
  }

  /** The chance that a word of this language has a form. It is judged by a model that has not seen that form. */
  probabilityOf(form: Coded): number {
    const { odd } = ETYMOLOGIES;
    // Without this a foreign word would be likelier as anything's reflex, with many faults, than as a word of its own.
    let atRandom = this.endChance;
    for (let at = 0; at < form.length; at++)
      atRandom *= (1 - this.endChance) * (this.soundChances[form.charCodeAt(at)] ?? 0);
    return (1 - odd) * 2 ** -this.models[this.foldOf(form)]!.bits(form) + odd * atRandom;
  }

  probabilityAt(number: number): number {
    this.probabilities[number] ??= this.probabilityOf(this.forms[number]!);
    return this.probabilities[number];
  }

  /**
   * How many times more often the dictionary holds words like these by luck than `probabilityOf` expects. It is
   * measured on decoys: the first half of one word with the second of another.
   */
  crowding(words: readonly Coded[]): number {
    const real = new Set(words);
    const decoys = new Set<Coded>();
    const each = Math.ceil(ETYMOLOGIES.decoys / real.size);
    for (const alike of groupBy(inOrder(real, this.inventory), ({ length }) => length).values())
      for (const [at, word] of alike.entries())
        for (let nth = 1; nth <= Math.min(each, alike.length - 1); nth++) {
          const other = alike[(at + Math.ceil((nth * alike.length) / (each + 1))) % alike.length]!;
          decoys.add(word.slice(0, word.length / 2) + other.slice(word.length / 2));
        }
    let [met, expected] = [ETYMOLOGIES.decoyHits, ETYMOLOGIES.decoyHits];
    for (const decoy of decoys) {
      if (real.has(decoy)) continue;
      const chance = -Math.expm1(-this.forms.length * this.probabilityOf(decoy));
      // An unlikely word counts for more, as it would in a match.
      const weight = ETYMOLOGIES.unlikely / (ETYMOLOGIES.unlikely + chance);
      met += weight * Number(this.numbers.has(decoy));
      expected += weight * chance;
    }
    return Math.max(1, met / expected);
  }

  private foldOf(form: Coded): number {
    return hashOf(0, form, this.inventory) % FOLDS;
  }
}
