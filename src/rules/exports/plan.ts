import { shownForm, spelledForm } from "../../formats/reading.ts";
import { InputError } from "../../input-error.ts";
import { stressMarkOf } from "../../phonology/stress.ts";
import { MORPHEME_BOUNDARY, type Segment, SYLLABLE_DOT } from "../../phonology/word.ts";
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
import { hasTag, plainRules } from "./plain-rules.ts";
import { type Branch, type ListedPlace, type Plan, type Sides, type Step, Unsayable } from "./step.ts";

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
function possible({ left, right }: Sides): Sides | undefined {
  if ([...left, ...right].some((place) => isEmpty(place) && !place.repeat)) return undefined;
  const filled = (places: readonly ListedPlace[]) => places.filter((place) => !isEmpty(place));
  return { left: filled(left), right: filled(right) };
}

/** A law that every tool can be given, and what it does. One law of the cascade may take several. */
interface Part extends Pick<Step, "name" | "title"> {
  readonly rule: Rule;
  readonly cases: readonly Case[];
}

function stepFor({ rule, cases, name, title }: Part, sounds: readonly Segment[], raw: boolean): Step[] {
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
  return [{ name, title, ...possible(whole)!, branches }];
}

/** The cases of each law over the segments that can reach it, and every segment that there is at the end. */
function traced({ rules, reading }: RuleFile, sounds: readonly Segment[]) {
  const present = new Set(sounds);
  const parts = rules.flatMap((law, at) => {
    const title = titleOf(law, at);
    const isFinal = (segment: Segment) => !hasTag(segment);
    return saying(title, () =>
      plainRules(law, [...present].filter(isFinal), reading).map((rule, step, all): Part => {
        const cases = casesOf(rule, [...present], reading.raw);
        for (const segment of cases.flatMap(outputsOf)) present.add(segment);
        return { rule, cases, title, name: `law-${at + 1}${all.length > 1 ? `-step-${step + 1}` : ""}` };
      }),
    );
  });
  return { parts, all: [...new Set([...present, ...shownForm([...present], reading)])] };
}

/** Restates a cascade over these segments, and those that its laws name. */
export function planFor(file: RuleFile, given: readonly Segment[], preface: readonly string[]): Plan {
  const segments = given.filter((segment) => file.reading.raw || segment !== SYLLABLE_DOT);
  const { rules } = file;
  const { raw } = file.reading;
  const isSound = (segment: Segment) => raw || segment !== MORPHEME_BOUNDARY;
  const completed = (some: readonly Segment[]) =>
    raw ? [...new Set(some)] : withAllStresses(some.filter(isSound));

  const expected = completed([...segments, ...expectedBy(rules)]);
  let sounds = expected;
  let trace = traced(file, sounds);
  let spellings = spellingsOf(file, expected, trace.all);
  // Taking a digraph apart can bring in a segment that the laws have not yet met.
  for (let read = [...spellings.values()].flat(); completed([...sounds, ...read]).length > sounds.length; ) {
    sounds = completed([...sounds, ...read]);
    trace = traced(file, sounds);
    spellings = spellingsOf(file, expected, trace.all);
    read = [...spellings.values()].flat();
  }

  const all = trace.all.filter(isSound);
  const boundaries = !raw && (rules.some(namesBoundary) || ![...segments, ...trace.all].every(isSound));
  const marks = raw ? [] : [...new Set(sounds.map(stressMarkOf))].filter(Boolean);
  const signs = [...marks, ...(boundaries ? [MORPHEME_BOUNDARY] : [])];
  if (boundaries && !file.reading.sounds.includes("-")) spellings.set("-", [MORPHEME_BOUNDARY]);
  const input = [...new Set([...spellings.keys(), ...sounds, ...signs])];
  const steps = [
    ...mappingStep("spelling", "Words are read as Verner reads them", [...spellings]),
    ...stressSteps(marks, sounds),
    ...trace.parts.flatMap((part) => saying(part.title, () => stepFor(part, all, raw))),
    ...printingStep(file, boundaries ? [...all, MORPHEME_BOUNDARY] : all),
  ];
  return {
    input,
    symbols: [...new Set([...input, ...all, ...spelledForm(all, file.reading)])],
    boundaries,
    steps,
    preface,
  };
}
