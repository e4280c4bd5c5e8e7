import { cpSync, existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { beforeAll, describe, expect, test } from "vitest";
import { EFFECTS, UNMISTAKABLE } from "./effects.ts";
import { fillFolder, folder, type Outcome, outcomeOf } from "./folder.ts";
import { READERS, READERS_ON_THREADS, READINGS, SEARCH, SEARCHES } from "./shared.ts";

const program = new Command();
for (const file of readdirSync("cli/commands"))
  (await import(resolve("cli/commands", file))).register(program);

/** The options of each command, under its whole name. */
const OPTIONS = new Map(
  program.commands
    .flatMap((command) => (command.commands.length > 0 ? command.commands : command))
    .map((command) => [
      `${command.parent.name()} ${command.name()}`.trim(),
      command.options.map(({ long }) => long),
    ]),
);

const commandOf = (line: string) => [...OPTIONS.keys()].find((name) => `${line} `.startsWith(`${name} `))!;
const namesIn = (options: string) => options.split(" ").filter((word) => word.startsWith("--"));

/** Those of some options that the line's command has. */
const takenBy = (line: string, options: string[]) =>
  options.filter((option) => OPTIONS.get(commandOf(line))!.includes(namesIn(option)[0]!));

const searchOptionsOf = (line: string) => takenBy(line, [...Object.keys(SEARCH), "--json", "--out out"]);

/** `reconstruct` has a --from and a --to of another meaning. */
const readingOptionsOf = (line: string, file: string) =>
  takenBy(line, Object.keys(READINGS[file]!)).filter(
    (option) => commandOf(line) !== "reconstruct" || !/^--(from|to) /.test(option),
  );

const casesIn = <Sign>(table: Record<string, Record<string, Sign>>) =>
  Object.entries(table).flatMap(([line, signs]) =>
    Object.entries(signs).map(([option, sign]) => [line, option, sign] as const),
  );
const withEachFile = (lines: string[]) =>
  lines.flatMap((line) =>
    Object.keys(READINGS).map((file) => [line.replaceAll("FILE", file), file] as const),
  );

async function success(...words: string[]) {
  const outcome = await outcomeOf(words.join(" "));
  expect(outcome.status, outcome.stderr).toBe(0);
  return outcome;
}

beforeAll(fillFolder);

describe("an option shows its effect", { tags: "slow" }, () => {
  const plain = new Map<string, Outcome>();

  test.each(casesIn(EFFECTS))("%s %s", async (line, option, sign) => {
    if (!plain.has(line)) plain.set(line, await outcomeOf(line));
    const [without, given] = [plain.get(line)!, await outcomeOf(`${line} ${option}`)];
    const shows = (outcome: Outcome) =>
      sign instanceof RegExp ? sign.test(outcome.stdout) : sign(outcome, without);
    expect(shows(given), given.stderr + given.stdout.slice(0, 1000)).toBeTruthy();
    expect(shows(without), "it shows without the option too").toBeFalsy();
  });

  test.each(casesIn(UNMISTAKABLE))("%s %s", async (line, option, sign) => {
    const given = await outcomeOf(`${line} ${option} --jobs 1`);
    expect(sign(given), given.stderr).toBeTruthy();
  });
});

describe("the options of a search reach it", { tags: "slow" }, () => {
  test.each(SEARCHES)("%s", async (line) => {
    if (line === "resume modelled") {
      const { cwd } = await success("induce one.tsv --steps 1 --model old@SERVER --out modelled");
      cpSync(join(cwd, "modelled"), join(folder, "modelled"), { recursive: true });
    }
    const options = searchOptionsOf(line);
    const { file, json, cwd } = await success(line, ...options, "--jobs 1");
    const given = JSON.parse(file("given.json"));
    for (const option of options) expect(given, option).toMatchObject(SEARCH[option] ?? {});
    expect(json).toBeDefined();
    expect(existsSync(join(cwd, "out"))).toBe(options.includes("--out out"));
  });
});

describe("the options of reading reach the reader", { tags: "slow" }, () => {
  test.each(withEachFile(READERS))("%s", async (line, file) => {
    // `grammar` ignores stress by default.
    const options = readingOptionsOf(line, file).map((option) =>
      commandOf(line) === "grammar" ? option.replace("ignore", "compare") : option,
    );
    const { written } = await success(line, ...options);
    expect((await success(line, ...options)).written).toBe(written);
    for (const left of options) {
      const without = await outcomeOf([line, ...options.filter((option) => option !== left)].join(" "));
      expect(without.written, `without ${left}`).not.toBe(written);
      if (commandOf(line) !== "induce") continue;
      expect(written).toMatch(READINGS[file]![left]!);
      expect(without.written).not.toMatch(READINGS[file]![left]!);
    }
  });

  test.each(withEachFile(READERS_ON_THREADS))("%s", async (line, file) => {
    const options = readingOptionsOf(line, file);
    const { written } = await success(line, ...options, "--steps 0 --jobs 1 --out out");
    for (const option of options) expect(written, option).toMatch(READINGS[file]![option]!);
  });
});

test("no option is left untried", () => {
  const tried = [
    ...[...casesIn(EFFECTS), ...casesIn(UNMISTAKABLE)].map(([line, option]) => [line, option]),
    ...SEARCHES.map((line) => [line, ...searchOptionsOf(line)]),
    ...withEachFile([...READERS, ...READERS_ON_THREADS]).map(([line, file]) => [
      line,
      ...readingOptionsOf(line, file),
    ]),
  ].flatMap(([line, ...options]) => options.flatMap(namesIn).map((name) => `${commandOf(line!)} ${name}`));
  const untried = [...OPTIONS]
    .flatMap(([command, names]) => names.map((name) => `${command} ${name}`))
    .filter((pair) => !tried.includes(pair))
    // These need a database, so the tests of the queue have them.
    .filter((pair) => !/^(worker|fetch) |--queue$/.test(pair))
    // It changes no result. Its effect is shown once for each way of searching: alone, as a batch and as a family.
    .filter((pair) => !pair.endsWith("--jobs"));
  expect(untried).toEqual([]);
});
