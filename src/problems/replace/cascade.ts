import { distance } from "fastest-levenshtein";
import type { Coded } from "../../phonology/inventory.ts";
import { type Program, run } from "./program.ts";

/** What a word costs for being wrong at all, in edits: however near it is, it needs another program. */
const WRONG = 2;

const errorOf = (output: Coded, target: Coded) => (output === target ? 0 : WRONG + distance(output, target));

/** A bit for each character, folded to 32. A word can hold a text only if it has all the text's bits. */
function maskOf(text: Coded): number {
  let mask = 0;
  for (let i = 0; i < text.length; i++) mask |= 1 << text.charCodeAt(i);
  return mask;
}

/** Programs with the forms that they pass through, on which a further program is tried cheaply. */
export class ProgramCascade {
  /** `stages[at]` holds the words as the program `at` receives them, and the last stage the outputs. */
  readonly stages: (readonly Coded[])[];
  readonly errors: readonly number[];
  readonly error: number;
  private readonly needs: number[];
  private readonly gives: number[];
  private readonly holders: Map<Coded, number[]>[] = [];

  constructor(
    readonly programs: readonly Program[],
    readonly targets: readonly Coded[],
    /** The first stages, of which the inputs are enough. */
    known: readonly (readonly Coded[])[],
  ) {
    this.stages = [...known];
    for (const [from, to] of programs.slice(known.length - 1))
      this.stages.push(this.outputs.map((word) => run(word, from, to)));
    this.errors = this.outputs.map((output, word) => errorOf(output, targets[word]!));
    this.error = this.errors.reduce((sum, error) => sum + error, 0);
    this.needs = programs.map(([from]) => maskOf(from));
    this.gives = programs.map(([, to]) => maskOf(to));
  }

  get outputs(): readonly Coded[] {
    return this.stages.at(-1)!;
  }

  /** Another cascade on the same words. It shares the forms of the programs that both begin with. */
  with(programs: readonly Program[]): ProgramCascade {
    const same = (a: Program, b?: Program) => a[0] === b?.[0] && a[1] === b[1];
    let shared = 0;
    while (shared < programs.length && same(programs[shared]!, this.programs[shared])) shared++;
    return new ProgramCascade(programs, this.targets, this.stages.slice(0, shared + 1));
  }

  /** The words that hold `text` as the program `at` receives them. */
  holding(at: number, text: Coded): readonly number[] {
    this.holders[at] ??= new Map();
    let words = this.holders[at].get(text);
    if (!words) {
      const stage = this.stages[at]!;
      const suspects = text.length > 1 ? this.holding(at, text[0]!) : stage.map((_, word) => word);
      words = suspects.filter((word) => stage[word]!.includes(text));
      this.holders[at].set(text, words);
    }
    return words;
  }

  /** Whether a program may act otherwise before the program `at` than after it. */
  interacts(at: number, [from, to]: Program): boolean {
    const [needs, gives] = [this.needs[at]!, this.gives[at]!];
    // A deletion brings any two characters together.
    return to === "" || gives === 0 || (maskOf(from) & (needs | gives)) !== 0 || (maskOf(to) & needs) !== 0;
  }

  /** The error once a replacement is made before the program `at`. */
  errorWith(at: number, [from, to]: Program): number {
    let { error } = this;
    for (const word of this.holding(at, from))
      error += this.change(word, run(this.stages[at]![word]!, from, to), at);
    return error;
  }

  errorWithout(at: number): number {
    let { error } = this;
    for (const word of this.holding(at, this.programs[at]![0]))
      error += this.change(word, this.stages[at]![word]!, at + 1);
    return error;
  }

  /** How a word's error changes if the program `at` receives this form of it. */
  private change(word: number, form: Coded, at: number): number {
    let mask = maskOf(form);
    for (; at < this.programs.length; at++) {
      if ((this.needs[at]! & ~mask) !== 0) continue;
      const program = this.programs[at]!;
      form = run(form, program[0], program[1]);
      mask |= this.gives[at]!;
    }
    return errorOf(form, this.targets[word]!) - this.errors[word]!;
  }
}
