import { LRUCache } from "lru-cache";
import { featuresOf } from "../../src/phonology/features.ts";
import { withoutStress } from "../../src/phonology/stress.ts";
import type { Rule } from "../../src/rules/rule.ts";
import { ruleFault } from "../../src/rules/well-formed.ts";
import { isDeclaration } from "./declaration.ts";
import { ActionFault, readDescription } from "./description.ts";
import { ruleOfAction } from "./rule-of-action.ts";
import { runInSandbox } from "./sandbox.ts";
import type { Alphabet } from "./tables.ts";

export interface Program {
  readonly code: string;
  /** Asked for only if the code may hold plain functions. */
  readonly alphabet: () => Alphabet;
}

export type ProgramResult = { readonly rule: Rule } | { readonly error: string };

const MAX_CODE_CHARACTERS = 20_000;
const NO_SEGMENTS: Alphabet = { segments: [], wanted: [] };
const FAULTS = {
  time: "did not finish in time",
  memory: "ran out of memory",
  size: "built something far too large for a rule",
};

/** What declarations meant, by their source. Searches propose the same laws again and again. */
const answers = new LRUCache<string, ProgramResult>({
  maxSize: 4_000_000,
  sizeCalculation: (_, key) => key.length,
});

function answerOf(line: string, alphabet: Alphabet): ProgramResult {
  try {
    const rule = ruleOfAction(readDescription(line), alphabet);
    const error = ruleFault(rule);
    return error ? { error } : { rule };
  } catch (error) {
    if (error instanceof ActionFault) return { error: error.message };
    throw error;
  }
}

async function runAlone({ code, alphabet: alphabetOf }: Program): Promise<ProgramResult> {
  if (code.length > MAX_CODE_CHARACTERS) return { error: `is over ${MAX_CODE_CHARACTERS} characters long` };
  const alphabet = alphabetOf();
  const sounds = alphabet.segments.map((segment) => ({
    segment,
    plain: withoutStress(segment),
    features: featuresOf(segment),
  }));
  const reply = await runInSandbox({ programs: [code], sounds });
  return "fault" in reply ? { error: FAULTS[reply.fault] } : answerOf(reply.lines, alphabet);
}

/** Runs BasicAction programs in the sandbox. Code that misbehaves gets an error, and harms no other. */
export async function rulesOfPrograms(programs: readonly Program[]): Promise<ProgramResult[]> {
  const found = new Map(programs.map(({ code }) => [code, answers.get(code)]));
  const declarations = [...found.keys()].filter(
    (code) => !found.get(code) && code.length <= MAX_CODE_CHARACTERS && isDeclaration(code),
  );
  if (declarations.length > 0) {
    const { lines } = (await runInSandbox({ programs: declarations })) as { lines: string };
    for (const [i, line] of lines.split("\n").entries()) {
      const answer = answerOf(line, NO_SEGMENTS);
      found.set(declarations[i]!, answer);
      answers.set(declarations[i]!, answer);
    }
  }
  return Promise.all(programs.map((program) => found.get(program.code) ?? runAlone(program)));
}
