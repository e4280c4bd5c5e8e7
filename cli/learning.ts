import { randomBytes } from "node:crypto";
import { join, parse } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { RunResult } from "../graphs/result.ts";
import type { RunOptions } from "../host/run-options.ts";
import { InputError } from "../src/input-error.ts";
import type { Prior } from "../src/prior/prior.ts";
import { modelOptions, modelOptionsOf } from "./model-options.ts";
import { numberThat, repeated, wholeNumber } from "./option-values.ts";

export { wholeNumber };

// These repeat settings.ts, which would load zod for every --help. The type checker holds them to it.
const STRATEGIES: NonNullable<RunOptions["strategy"]>[] = ["tree", "beam"];
const PARTS: NonNullable<RunOptions["without"]> = [
  "goal-tree",
  "backtracking",
  "insertion",
  "chains",
  "loans",
  "prior",
];

function part(name: string, earlier: string[] = []) {
  const names = name.split(",");
  if (!names.every((one) => (PARTS as string[]).includes(one)))
    throw new InvalidArgumentError(`Allowed choices are ${PARTS.join(", ")}.`);
  return [...earlier, ...names];
}

const learningOptions = () => [
  new Option("--out <dir>", "the run folder (default: a new folder under runs/)"),
  new Option("--json", "print the result as JSON"),
  new Option("--max-rules <n>", "at most this many rules").argParser(wholeNumber(0)),
  new Option("--rule-price <x>", "scales the price of a rule; 0 is bare reward (default: 1)").argParser(
    numberThat("a number, 0 or more", (value) => value >= 0),
  ),
  new Option("--steps <n>", "budget in steps of the search").argParser(wholeNumber(0)),
  new Option("--time <seconds>", "budget in seconds").argParser(numberThat("above 0", (value) => value > 0)),
  new Option("--proposals <n>", "budget in verified proposals").argParser(wholeNumber(1)),
  new Option("--seed <n>", "the same seed gives the same result (default: 0)").argParser(
    numberThat("a whole number", Number.isSafeInteger),
  ),
  new Option("--jobs <n>", "how much runs at once; never changes the result").argParser(wholeNumber(1)),
  new Option("--strategy <name>", "the planning graph (default), or flat beam search").choices(STRATEGIES),
  new Option("--beams <k>", "hypotheses that beam search keeps (default: 5)").argParser(wholeNumber(1)),
  new Option("--samples <s>", "proposals asked of a coder at a time (default: 4)").argParser(wholeNumber(1)),
  new Option("--without <part>", `leave out ${PARTS.join(", ")}; may be repeated`).argParser(part),
  new Option("--features <which>", "the features that a law may name (default: all)").choices([
    "all",
    "simple",
    "none",
  ]),
  new Option("--no-star", "no zero-or-more in environments"),
  new Option("--prior <file>", "what `verner prior` learned of likely laws, added to Verner's own prior"),
  new Option("--language <name>", "sound laws (default), or replace(from, to) on raw characters").choices([
    "sounds",
    "replace",
  ]),
  new Option("--tool <path>", "a module of tools, or an MCP configuration; may be repeated").argParser(
    repeated,
  ),
];

/** The options of `addLearningOptions`, as commander parses them. */
export type LearningFlags = Omit<RunOptions, "seconds" | "tools" | "models"> &
  Parameters<typeof modelOptionsOf>[0] & {
    readonly json?: boolean;
    readonly time?: number;
    readonly language?: "sounds" | "replace";
    readonly tool?: string[];
    readonly features?: "all" | "simple" | "none";
    readonly star?: boolean;
    readonly prior?: Prior;
  };

/** Adds some of the learning options, named without their dashes. */
export function addSomeLearningOptions(command: Command, names: readonly string[]): Command {
  for (const option of [...learningOptions(), ...modelOptions()])
    if (names.includes(option.name())) command.addOption(option);
  return command;
}

/** `omit` names options, without their dashes, that the command has no use for or defines in its own way. */
export function addLearningOptions(command: Command, { omit = [] as readonly string[] } = {}): Command {
  for (const option of learningOptions())
    if (!omit.includes(option.name())) command.addOption(option.helpGroup("Search:"));
  for (const option of modelOptions()) command.addOption(option.helpGroup("Language models:"));
  return command.hook("preAction", async () => {
    const { prior: path, language, without } = command.opts();
    if (path === undefined) return;
    if (language === "replace") throw new InputError("--prior prices sound laws, not --language replace.");
    if (without?.includes("prior")) throw new InputError("Give --prior or --without prior, not both.");
    const { readPrior } = await import("../host/read-prior.ts");
    command.setOptionValue("prior", await readPrior(path));
  });
}

const given = <Options extends object>(options: Options) =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Options;

/** The library's options for these flags: plain JSON, with only those that were given. */
export function runOptionsOf(flags: LearningFlags): RunOptions {
  const { out, maxRules, rulePrice, steps, proposals, seed, jobs, strategy, beams, samples, without } = flags;
  const same = { out, maxRules, rulePrice, steps, proposals, seed, jobs, strategy, beams, samples, without };
  const grammar = given({
    features: flags.features,
    star: flags.star === false ? false : undefined,
    prior: flags.prior,
  });
  return given({
    ...same,
    grammar: Object.keys(grammar).length > 0 ? grammar : undefined,
    seconds: flags.time,
    tools: flags.tool,
    models: modelOptionsOf(flags),
  });
}

/** The flags that are a command's own, and go to its library call under their own names. */
export function ownFlags<Flags extends LearningFlags>(flags: Flags): Omit<Flags, keyof LearningFlags> {
  const shared = [...learningOptions(), ...modelOptions()].map((option) => option.attributeName());
  return Object.fromEntries(Object.entries(flags).filter(([name]) => !shared.includes(name))) as Flags;
}

/** A file's name as part of a folder's. */
export const slugOf = (path: string) =>
  parse(path)
    .name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .slice(0, 40);

/** Folders sort by age, and two runs in one second get two. */
export function newFolder(source: string) {
  const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return join("runs", [time, slugOf(source), randomBytes(2).toString("hex")].join("-"));
}

/**
 * Runs a learning command's library call, with progress and Ctrl-C, and prints its result. `source` is the
 * input's path, which names the run folder unless --out does.
 */
export async function learn<Result extends RunResult>(
  source: string,
  flags: LearningFlags,
  call: (options: RunOptions, status: (text: string) => void) => Promise<Result>,
): Promise<Result> {
  const options = { out: newFolder(source), ...runOptionsOf(flags) };
  const { showRun } = await import("./show-run.ts");
  return showRun(flags, (controls, status) => call({ ...options, ...controls }, status));
}

export const branchStatus = (status: (text: string) => void) => (done: number, branches: number) =>
  status(`Finding the laws: ${done} of ${branches} branches`);
