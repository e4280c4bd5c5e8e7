import { letteredForm, shownForm, spelledForm } from "../../formats/reading.ts";
import { InputError } from "../../input-error.ts";
import { stressMarkOf } from "../../phonology/stress.ts";
import { isTone } from "../../phonology/tones.ts";
import { isMark, MORPHEME_BOUNDARY, type Segment, SYLLABLE_DOT } from "../../phonology/word.ts";
import { printRule } from "../print.ts";
import { contextsOf, namesSyllables, type Rule } from "../rule.ts";
import type { RuleFile, Stage } from "../rule-file.ts";
import { quoted } from "../tokens.ts";
import {
  expectedBy,
  namesBoundary,
  printingSteps,
  readingPart,
  spellingsOf,
  withAllStresses,
} from "./alphabet.ts";
import { type Alphabet, directStep, type Instance, instancesOf } from "./direct-step.ts";
import { markedSteps } from "./marked-steps.ts";
import { Marking } from "./marking.ts";
import { hasMark } from "./signs.ts";
import { outputsOf, type Part, type Plan, type Tool, Unsayable } from "./step.ts";
import { SyllableMarks } from "./syllable-marks.ts";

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

/** The instances of each law over the segments that can reach it, and every segment that there is at the end. */
function traced({ rules, reading }: RuleFile, sounds: readonly Segment[]) {
  const present = new Set(sounds);
  const instances = rules.map((law, at) => {
    const own = saying(titleOf(law, at), () => instancesOf(law, [...present], reading.raw));
    for (const segment of own.flatMap(({ cases }) => cases.flatMap(outputsOf))) present.add(segment);
    return own;
  });
  return { instances, all: [...new Set([...present, ...shownForm([...present], reading)])] };
}

function lawPart(
  law: Rule,
  at: number,
  instances: readonly Instance[],
  alphabet: Alphabet,
  tool: Tool,
): Part {
  const names = { name: `law-${at + 1}`, title: titleOf(law, at) };
  if (instances.length === 0) return { ...names, steps: [] };
  const syllabified = namesSyllables(law);
  const isPlain = !syllabified && !contextsOf(law).some(({ same }) => same);
  const step = isPlain ? directStep(instances, alphabet) : undefined;
  if (step?.length === 0) return { ...names, steps: [] };
  if (step && tool.says(step)) return { ...names, steps: [step] };
  const steps = saying(names.title, () => markedSteps(instances, alphabet, syllabified, !!tool.oneSided));
  return { ...names, syllabified, steps };
}

function syllablesPart({ reading }: RuleFile, { sounds, dividers, raw }: Alphabet, tool: Tool): Part {
  // In a raw file no law sees through `+` and `.`, but they still divide syllables.
  const dividing = raw ? sounds.filter(isMark) : dividers;
  const marking = new Marking(dividing, !!tool.oneSided);
  new SyllableMarks(marking, sounds).divide(dividing, reading.onsets ?? null);
  return { name: "mark-syllables", title: "The edges of the syllables are marked", steps: marking.steps };
}

/** A stage's name in the letters that every tool allows, with its number where that alone would not tell it apart. */
function stageNames(stages: readonly Stage[]): string[] {
  const words = stages.map(({ name }) =>
    (
      name
        .normalize("NFD")
        .replace(/\p{M}/gu, "")
        .toLowerCase()
        .match(/[a-z\d]+/g) ?? []
    ).join("-"),
  );
  return words.map((word, at) =>
    /^[a-z]/.test(word) && !word.startsWith("stage") && words.indexOf(word) === at
      ? word
      : [`stage-${at + 1}`, word].filter(Boolean).join("-"),
  );
}

/** Restates a cascade for a tool, over these segments and those that its laws name. */
export function planFor(
  file: RuleFile,
  segments: readonly Segment[],
  tool: Tool,
  preface: readonly string[],
): Plan {
  const { rules, reading, stages = [] } = file;
  const { raw } = reading;
  const isSound = (segment: Segment) => raw || !isMark(segment);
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
  const reserved = trace.all.find(hasMark);
  if (reserved) throw new InputError(`An export has a use of its own for the symbol ${quoted(reserved)}.`);

  const held = [...segments, ...trace.all, ...(rules.some(namesBoundary) ? [MORPHEME_BOUNDARY] : [])];
  const dividers = raw ? [] : [MORPHEME_BOUNDARY, SYLLABLE_DOT].filter((divider) => held.includes(divider));
  const alphabet = { sounds: trace.all.filter(isSound), dividers, raw };
  const stresses = raw ? [] : [...new Set(sounds.map(stressMarkOf))].filter(Boolean);
  if (dividers.includes(MORPHEME_BOUNDARY) && !reading.sounds.includes("-"))
    spellings.set("-", [MORPHEME_BOUNDARY]);
  const input = [...new Set([...spellings.keys(), ...sounds, ...stresses, ...dividers])];

  const laws = rules.map((law, at) => lawPart(law, at, trace.instances[at]!, alphabet, tool));
  const names = stageNames(stages);
  for (const [at, { name, after }] of [...stages.entries()].toReversed()) {
    const steps = printingSteps(reading, alphabet, letteredForm);
    laws.splice(after, 0, { name: names[at]!, title: `stage: ${name}`, steps, stage: true });
  }
  const parts = [
    readingPart([...spellings], stresses, { ...alphabet, sounds }),
    ...laws,
    {
      name: "printing",
      title: "Forms are printed as Verner prints them",
      steps: printingSteps(reading, alphabet, spelledForm),
    },
  ].filter(({ steps, stage }: Part) => stage || steps.length > 0);
  const syllables = laws.some(({ syllabified }) => syllabified)
    ? syllablesPart(file, alphabet, tool)
    : undefined;
  const written = [...parts, ...(syllables ? [syllables] : [])].flatMap(({ steps }) =>
    steps.flat().flatMap(outputsOf),
  );
  return {
    input,
    tones: raw ? [] : input.filter(isTone),
    symbols: [...new Set([...input, ...alphabet.sounds, ...written])],
    dividers,
    syllables,
    parts,
    preface,
  };
}
