import type { Segment, Word } from "../phonology/word.ts";
import type { Context, Output, Rule } from "../rules/rule.ts";
import { type Dice, times } from "./dice.ts";
import { isTelling, type Problem, problemOf, WORDS_PER_PROBLEM } from "./problem.ts";

// String manipulation laws: Algorithm 1 of Naik et al. 2024.

const SIZES = [
  [1, 0.7],
  [2, 0.2],
  [3, 0.1],
] as const;

const EDGE: Context = { anyOf: [{ kind: "edge" }] };
const ANY_SEGMENT: Context = { anyOf: [{ kind: "class", features: {} }] };

/** Word start, word end, not word start, not word end, and no condition. */
const BOUNDARY_CONDITIONS: readonly (readonly [Pick<Rule, "left" | "right">, number])[] = [
  [{ left: [EDGE], right: [] }, 1 / 16],
  [{ left: [], right: [EDGE] }, 1 / 16],
  [{ left: [ANY_SEGMENT], right: [] }, 1 / 16],
  [{ left: [], right: [ANY_SEGMENT] }, 1 / 16],
  [{ left: [], right: [] }, 3 / 4],
];

const literal = (segment: Segment) => ({ kind: "segment", segment }) as const;
const context = (segment: Segment): Context => ({ anyOf: [literal(segment)] });

/** What a phone becomes by an addition, a deletion or a substitution. */
function operate(phone: Segment, phones: readonly Segment[], dice: Dice): Output[] {
  const other = literal(dice.pick(phones.filter((candidate) => candidate !== phone)));
  return dice.pick<Output[]>([[literal(phone), other], [{ kind: "nothing" }], [other]]);
}

/** A law, with the string of phones that it looks for. */
export function smpLaw(phones: readonly Segment[], dice: Dice): { law: Rule; environment: Word } {
  const size = dice.weighted(SIZES);
  const boundary = dice.weighted(BOUNDARY_CONDITIONS);
  const environment = dice.sample(phones, size);
  const changing = dice.sample([...environment.keys()], dice.between(1, size));
  const [start, end] = [Math.min(...changing), Math.max(...changing) + 1];
  const span = environment.slice(start, end);
  const change = span.flatMap((phone, at) =>
    changing.includes(start + at) ? operate(phone, phones, dice) : literal(phone),
  );
  const law = {
    target: span.map(literal),
    change: change.slice(0, change.findLastIndex(({ kind }) => kind !== "nothing") + 1),
    left: [...boundary.left, ...environment.slice(0, start).map(context)],
    right: [...environment.slice(end).map(context), ...boundary.right],
  };
  return { law, environment };
}

/** A tenth of the words each have the environment first, last, once inside and twice inside. */
function protoformsFor(environment: Word, phones: readonly Segment[], dice: Dice): Word[] {
  const random = (least: number, most: number) => times(dice.between(least, most), () => dice.pick(phones));
  const tenth = WORDS_PER_PROBLEM / 10;
  return dice.sample([
    ...times(6 * tenth, () => random(3, 6)),
    ...times(tenth, () => [...environment, ...random(2, 4)]),
    ...times(tenth, () => [...random(2, 4), ...environment]),
    ...times(tenth, () => [...random(1, 2), ...environment, ...random(1, 2)]),
    ...times(tenth, () => [random(1, 2), environment, random(1, 2), environment, random(1, 2)].flat()),
  ]);
}

export function* smpProblems(phones: readonly Segment[], dice: Dice): Generator<Problem, never> {
  while (true) {
    const { law, environment } = smpLaw(phones, dice);
    const problem = problemOf([law], protoformsFor(environment, phones, dice));
    // An addition can put back what a deletion took.
    if (isTelling(problem, 1)) yield problem;
  }
}
