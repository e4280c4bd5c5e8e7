import { shownForm } from "../../formats/reading.ts";
import { InputError } from "../../input-error.ts";
import { stressMarkOf } from "../../phonology/stress.ts";
import { MORPHEME_BOUNDARY, type Segment } from "../../phonology/word.ts";
import { printRule } from "../print.ts";
import type { Rule } from "../rule.ts";
import type { RuleFile } from "../rule-file.ts";
import {
  expectedBy,
  mappingStep,
  namesBoundary,
  printingStep,
  spellingsOf,
  stressSteps,
  withAllStresses,
} from "./alphabet.ts";
import { type Case, casesOf } from "./cases.ts";
import { isEmpty, isSettled, placesOf } from "./places.ts";
import { type Branch, type Environment, type Place, type Plan, type Step, Unsayable } from "./step.ts";

/** An export that would not give the forms that `apply` gives. */
export class RefusedLaw extends InputError {
  constructor(
    title: string,
    override readonly cause: Unsayable,
  ) {
    super(`Cannot export ${title}\n  because ${cause.message}.`);
  }
}

/** Does some work on a law, and names the law if it cannot be said. */
export function saying<T>(title: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Unsayable ? new RefusedLaw(title, error) : error;
  }
}

const titleOf = (rule: Rule, at: number) => `law ${at + 1}: ${printRule(rule)}`;

const outputsOf = ({ rewrites, inserted = [] }: Case) => [
  ...inserted,
  ...rewrites.flat(2).flatMap(([, to]) => to),
];

/** Undefined if no word can have it. */
function possible({ left, right }: Environment): Environment | undefined {
  if ([...left, ...right].some((place) => isEmpty(place) && !place.repeat)) return undefined;
  const filled = (places: readonly Place[]) => places.filter((place) => !isEmpty(place));
  return { left: filled(left), right: filled(right) };
}

function stepFor(
  rule: Rule,
  at: number,
  cases: readonly Case[],
  sounds: readonly Segment[],
  raw: boolean,
): Step[] {
  const whole = {
    left: placesOf(rule.left.toReversed(), sounds, raw),
    right: placesOf(rule.right, sounds, raw),
  };
  const branches = cases.flatMap(({ neighbours, ...change }): Branch[] => {
    const sides = { ...whole };
    for (const [source, group] of neighbours) {
      const side = source.part as "left" | "right";
      const index = side === "left" ? rule.left.length - 1 - source.place : source.place;
      const place = whole[side][index]!;
      if (!isSettled(whole[side], index) || (place.boundary && place.sounds.length > 0))
        throw new Unsayable("more than one neighbour can be the one that it draws on");
      const held = group.length > 0 ? { sounds: group } : { ...place, sounds: [] };
      sides[side] = sides[side].with(index, held);
    }
    const environment = possible(sides);
    return environment ? [{ ...environment, ...change }] : [];
  });
  if (branches.length === 0) return [];
  return [{ name: `law-${at + 1}`, title: titleOf(rule, at), ...possible(whole)!, branches }];
}

/** The cases of each law over the segments that can reach it, and every segment that there is at the end. */
function traced({ rules, reading }: RuleFile, sounds: readonly Segment[]) {
  const present = new Set(sounds);
  const cases = rules.map((rule, at) => {
    const found = saying(titleOf(rule, at), () => casesOf(rule, [...present], reading.raw));
    for (const segment of found.flatMap(outputsOf)) present.add(segment);
    return found;
  });
  return { cases, all: [...new Set([...present, ...shownForm([...present], reading)])] };
}

/** Restates a cascade over these segments, and those that its laws name. */
export function planFor(file: RuleFile, segments: readonly Segment[], preface: readonly string[]): Plan {
  const { rules } = file;
  const { raw } = file.reading;
  const isSound = (segment: Segment) => raw || segment !== MORPHEME_BOUNDARY;
  const completed = (some: readonly Segment[]) =>
    raw ? [...new Set(some)] : withAllStresses(some.filter(isSound));

  const given = completed([...segments, ...expectedBy(rules)]);
  let sounds = given;
  let trace = traced(file, sounds);
  let spellings = spellingsOf(file, given, trace.all);
  // Taking a digraph apart can bring in a segment that the laws have not yet met.
  for (let read = [...spellings.values()].flat(); completed([...sounds, ...read]).length > sounds.length; ) {
    sounds = completed([...sounds, ...read]);
    trace = traced(file, sounds);
    spellings = spellingsOf(file, given, trace.all);
    read = [...spellings.values()].flat();
  }

  const all = trace.all.filter(isSound);
  const boundaries = !raw && (rules.some(namesBoundary) || ![...segments, ...trace.all].every(isSound));
  const marks = raw ? [] : [...new Set(sounds.map(stressMarkOf))].filter(Boolean);
  const signs = [...marks, ...(boundaries ? [MORPHEME_BOUNDARY] : [])];
  const input = [...new Set([...spellings.keys(), ...sounds, ...signs])];
  const steps = [
    ...mappingStep("spelling", "Words are read as Verner reads them", [...spellings]),
    ...stressSteps(marks, sounds),
    ...rules.flatMap((rule, at) =>
      saying(titleOf(rule, at), () => stepFor(rule, at, trace.cases[at]!, all, raw)),
    ),
    ...printingStep(file, boundaries ? [...all, MORPHEME_BOUNDARY] : all),
  ];
  return { input, symbols: [...new Set([...input, ...all])], boundaries, steps, preface };
}
