import { join } from "node:path";
import { dataOfPage } from "../../host/pages.ts";
import type { Outcome } from "./folder.ts";

/** Holds of a command with an option, and not without. A pattern is looked for in standard output. */
type Sign = RegExp | ((outcome: Outcome, without: Outcome) => unknown);

const lacks = (pattern: RegExp) => (outcome: Outcome) => !pattern.test(outcome.stdout);
const writes =
  (path: string, pattern = /./) =>
  (outcome: Outcome) =>
    pattern.test(outcome.file(path));
const replaces = (path: string) => (outcome: Outcome) => outcome.file(path) !== "mine";
const prints = ({ stdout }: Outcome, without: Outcome) => stdout !== without.stdout;
const isJson = ({ json }: Outcome) => json;
const stops = (reason: string) => (outcome: Outcome) => outcome.json.stopReason === reason;
const asks = (holds: (question: Outcome["questions"][number]) => unknown) => (outcome: Outcome) =>
  outcome.questions.length > 0 && outcome.questions.every(holds);
const opens = (pattern: RegExp) => (outcome: Outcome) =>
  outcome.file("page.html") && pattern.test(JSON.stringify(dataOfPage(join(outcome.cwd, "page.html"))));

const MODEL = "induce one.tsv --json --models-only --model";
const PROMPTS = {
  "--prompt short": ({ stdout }: Outcome, without: Outcome) => stdout.length < without.stdout.length / 2,
  "--prompt-words 1": ({ stdout }: Outcome, without: Outcome) => stdout.length < without.stdout.length,
  "--no-ites": ({ stdout }: Outcome, without: Outcome) => stdout.length > without.stdout.length,
};
const hasLines = (count: number) => (outcome: Outcome) => outcome.stdout.trim().split("\n").length === count;

/** For a command line, the options to add to it one by one, each with the sign of its effect. */
export const EFFECTS: Record<string, Record<string, Sign>> = {
  "induce words.tsv --json": {
    "--max-rules 1": ({ json }) => json.rules.length === 1,
    "--rule-price 1000": ({ json }) => json.rules.length === 0,
    "--steps 0": stops("step-limit"),
    "--start law.txt": ({ json }) => json.authors.includes("user"),
    "--leave-out moana": ({ json }) => !json.words.some(({ protoform }) => protoform === "m o a n a"),
  },
  "induce words.tsv --json --start wrong.txt": { "--keep all": ({ json }) => json.rules.includes("a > e") },
  "induce chain.tsv --json --start law.txt --keep all": {
    "--without insertion": ({ json }) => json.accuracy < 1,
  },
  "induce voicing.tsv --json": {
    "--features none": ({ json }) => !json.rules.join().includes("["),
    "--prior voiced.json": ({ json }, without) => json.cost < without.json.cost,
  },
  "induce harmony.tsv --json": { "--no-star": ({ json }) => !json.rules.join().includes("*") },
  "ancestors laws.txt apa.txt": { "--json": isJson, "--protoforms words.tsv": /of 16 protoforms/ },
  "ancestors law.txt one.tsv --json": { "--top 1": ({ json }) => json.candidates[0].length === 1 },
  "etymologies laws.txt words.tsv words.tsv": {
    "--json": isJson,
    "--pairs one.tsv": /paired already/,
    "--table found.csv": writes("found.csv", /m a t a,m a k a/),
  },
  "etymologies wrong.txt words.tsv words.tsv": { "--confidence 0.99": prints },
  "etymologies laws.txt words.tsv words.tsv --table one.tsv": { "--force": writes("one.tsv", /proposed/) },
  ...Object.fromEntries(
    [
      "read",
      "induce",
      "check law.txt",
      "report law.txt",
      "explain law.txt mata --in",
      "evaluate --folds 2",
    ].map((command) => [`${command} added.tsv`, { "--affixes affixes.txt": prints }]),
  ),
  "induce strings.tsv --json": { "--language replace": ({ json }) => json?.programs },
  "induce one.tsv --json --model m@SERVER": { "--models-only": ({ json }) => json.authors[0] === "model:m" },
  [`${MODEL} m@SERVER`]: {
    "--model n@SERVER": ({ questions }) => questions.some(({ body }) => body.model === "n"),
    "--model-key m=MADE_UP_KEY": asks(({ headers }) => headers.authorization === "Bearer made-up"),
    "--planner symbolic": ({ plans }) => plans.length === 0,
    "--strategy beam": ({ plans }) => plans.length === 0,
    "--prompt short": asks(({ prompt }) => !prompt.includes("changePos")),
    "--no-ites": ({ questions }) => questions[0]!.prompt.includes("*sol > sol"),
    "--prompt-words 2": ({ questions }) => questions[0]!.prompt.match(/^.*t.* > .*k.*$/gm)!.length < 5,
    "--tool-rounds 0": asks(({ body }) => !body.tools),
    "--temperature 0.3": asks(({ body }) => body.temperature === 0.3),
    "--reply-tokens 500": asks(({ body }) => body.max_tokens === 500),
    "--seed 1": ({ questions }, without) => questions[0]!.body.seed !== without.questions[0]!.body.seed,
    "--token-budget 100": stops("token-limit"),
  },
  [`${MODEL} m@SERVER --prompt short`]: {
    "--samples 7": ({ questions }) => questions.some(({ body }) => body.n === 7),
  },
  [`${MODEL} wrong@SERVER`]: {
    "--proposals 1": stops("step-limit"),
    "--reviews 1": ({ plans }) => plans.length === 1,
  },
  [`${MODEL} flaky@SERVER --strategy beam`]: { "--model-retries 0": ({ stderr }) => stderr.includes("busy") },
  [`${MODEL} slow@SERVER --model slow-too@SERVER --strategy beam --model-retries 0 --steps 1`]: {
    "--time 0.1": stops("time-limit"),
    "--model-timeout 0.1": ({ stderr }) => stderr.includes("timed out"),
    "--model-concurrency 1": ({ mostAtOnce }) => mostAtOnce === 1,
    "--jobs 1": ({ mostAtOnce }) => mostAtOnce === 1,
  },
  "induce words.tsv --models-only --model varied@SERVER --strategy beam --steps 2": {
    "--beams 1": ({ questions }, without) => questions.length < without.questions.length,
  },
  "evaluate words.tsv --json --steps 0": {
    "--folds 2": ({ json }) => json.folds.length === 2,
    "--start law.txt": /"t > k"/,
    "--leave-out mata": lacks(/m a t a/),
  },
  "evaluate words.tsv --json --folds 2 --start wrong.txt": { "--keep all": /"a > e"/ },
  "paradigm nouns.tsv --json --steps 0": { "--no-header": ({ json }) => json.stems.length === 5 },
  "allophones forms.txt --json --steps 0": { "--pair k,m": /"k","m"/ },
  "reconstruct family.tsv --json --steps 0 --jobs 1": {
    "--from North": ({ json }) => json.ancestor === "North" && json.etyma[0].given,
    "--to West,East --by-meaning --out out --report r.md": (outcome) =>
      outcome.json.languages.length === 2 && outcome.file("out/cognates.tsv") && outcome.file("r.md"),
    "--tree tree.nwk": ({ json }) => /\((West,East|East,West)\)/.test(json.tree),
  },
  "reconstruct daughters.tsv --json --steps 0 --jobs 1": {
    "--pin q=West:f,North:h": ({ json }) => json.protoforms.join().includes("q"),
    "--start West=laws.txt": ({ json }) => json.rules.includes("t > k"),
    "--keep West=laws.txt": ({ json }) => json.rules.includes("t > k"),
  },
  "compare tree.nwk tree.nwk": { "--words daughters.tsv": /equally well/ },
  "reconstruct daughters.tsv --steps 0 --jobs 1 --report mine.html": { "--force": replaces("mine.html") },
  "family family.tsv --steps 0 --jobs 1 --report mine.html": { "--force": replaces("mine.html") },
  "family family.tsv --steps 0 --jobs 1": { "--report r.md": writes("r.md") },
  "batch strings.jsonl --json": { "--language replace": /"programs"/ },
  "predict family": { "--json": isJson },
  "predict family wanted.xlsx --json": { "--sheet Second": /"East":"r i m a"/ },
  "predict family wanted.tsv --json": { "--encoding windows-1252": /"East":"r i m a"/ },
  "workbench family.tsv --out page.html": {
    "--from East --to North": ({ cwd }) => {
      const { options, table } = dataOfPage(join(cwd, "page.html"));
      return options.from === table.columns[2].id && options.to === table.columns[3].id;
    },
    "--transcription americanist": opens(/americanist/),
  },
  "workbench plain.xlsx": { "--sheet Second --out page.html": opens(/ðomu/) },
  "workbench plain.tsv --out page.html": { "--encoding windows-1252": opens(/ðomu/) },
  "workbench --out mine.html": { "--force": replaces("mine.html") },
  "read words.tsv": { "--json": isJson },
  "apply laws.txt words.tsv": { "--join": /^maka$/m, "--stages": /\bLate\b/, "--json": isJson },
  "check laws.txt words.tsv": { "--against law.txt": /Mended/, "--json": isJson },
  "check none.txt many.tsv": { "--all": /zit/ },
  "explain laws.txt mata": { "--law 2": prints, "--reflex mala": /mala/, "--json": isJson },
  "apply laws.txt words.tsv --join": { "--enter Late": /^mata$/m },
  "explain laws.txt mata --json": { "--enter Late": ({ json }) => json.words[0].output === "m a t a" },
  "export laws.txt --format basic-action": { "--enter Late": lacks(/t > k/) },
  "ancestors laws.txt one.tsv --json": { "--enter Late": prints },
  "explain laws.txt maka": { "--in words.tsv": /mata/ },
  "report laws.txt words.tsv": {
    "--out r.md": writes("r.md", /t \\?> k/),
    "--format latex": /\\documentclass/,
    "--title Shifts": /^# Shifts/,
    "--examples 1": ({ stdout }, without) => stdout.length < without.stdout.length,
    "--against law.txt": /Mended/,
  },
  "report laws.txt words.tsv --out mine.html": { "--force": replaces("mine.html") },
  "export vowels.txt --format foma": {
    "--format lexurgy": /=>/,
    "--forms rare.txt": prints,
    "--json": isJson,
  },
  "export laws.txt --format foma": { "--separate": prints },
  "export laws.txt --format foma --separate": { "--no-separate": prints },
  "import shifts.txt": { "--format sca": (outcome) => outcome.status === 2, "--json": isJson },
  "import spirants.txt": { "--symbols symbols.csv --forms apa.txt": /\bf\b/ },
  "import spirants.txt --symbols symbols.csv --forms apa.txt": { "--implications implications.txt": prints },
  "trace trace.jsonl": {
    "--html page.html": opens(/louse/),
    "--otlp calls.json": writes("calls.json", /resourceSpans/),
    "--node 1": /Mends 3 words/,
    "--calls": /model tiny/,
    "--path": lacks(/e > o/),
    "--all": /m > k/,
    "--word louse": lacks(/e > o/),
    "--law ʔ": lacks(/e > o/),
    "--agent tiny": lacks(/e > o/),
    "--verdict no-gain": /m > k/,
    "--search SyntaxError": lacks(/e > o/),
    "--json": isJson,
  },
  "trace trace.jsonl --json": { "--follow": hasLines(6) },
  "trace trace.jsonl --html mine.html": { "--force": replaces("mine.html") },
  "compare many lawless": { "--all": /zit/, "--json": isJson },
  "resume family --report mine.html": { "--force": replaces("mine.html") },
  "resume family": { "--report r.md": writes("r.md") },
  "fork run --json --steps 0": { "--node 0": ({ json }) => json.rules.length === 0 },
  tools: { "--tool spy.mjs": /spy\(\)/, "--json": isJson },
  "tools correspondences": { "--run lawless": /t > k/ },
  "tools correspondences --run many": { "--node 0": /"words": \[\s*0,/ },
  "generate smp --count 2": {
    "--count 1": hasLines(1),
    "--seed 1": prints,
    "--words many.tsv": prints,
    ...PROMPTS,
  },
  "generate ling --count 8": {
    "--count 1": hasLines(1),
    "--seed 1": prints,
    "--words many.tsv": prints,
    ...PROMPTS,
  },
  "generate run run": { "--reflexes": prints, ...PROMPTS },
  "generate run many --prompt-words 3": { "--seed 1": prints },
  "prior run voiced-1.txt": { "--out new.json": writes("new.json"), "--json": isJson },
  "prior voiced-1.txt voiced-2.txt --json": {
    "--changes changes.tsv": ({ json }) => json.prior.fittedTo.changes === 1,
    "--alone": ({ json }) => json.prior.alone,
    "--credit Handbook": ({ json }) => json.prior.credit[0] === "Handbook",
    "--test vowels.txt": ({ json }) => json.test?.laws.length === 1,
  },
  "prior short voiced-1.txt voiced-2.txt": {
    "--min-accuracy 1": ({ stderr }) => stderr.includes("Left out short"),
  },
  "prior run voiced-1.txt --out mine.json": { "--force": replaces("mine.json") },
  "grammar --json --out out --steps 0": { "--pattern ABB": isJson },
  "grammar --json --out out --steps 0 --pattern ABB": {
    "--against AAB": ({ json }, without) => JSON.stringify(json.tests) !== JSON.stringify(without.json.tests),
    "--words 2": ({ file }) => JSON.parse(file("out/run.json")).task.data.words.length === 2,
    "--no-syllables": writes("out/run.json", /"syllables":false/),
  },
  "grammar forms.txt --json --steps 0": { "--test sasa,saka": ({ json }) => json.tests.length === 1 },
  "grammar --json --steps 0 --pattern ABB --words 1": { "--curves c.svg": writes("c.svg", /^<svg/) },
  "grammar --json --steps 1 --pattern ABB --words 1 --no-syllables --curves c.svg": { "--trials 3": prints },
  "grammar --steps 0 --pattern ABB --words 1 --curves mine.svg": { "--force": replaces("mine.svg") },
};

const SLOWLY = "--models-only --model slow@SERVER --strategy beam --steps 1";
const ONE_AT_A_TIME = { "--jobs 1": ({ mostAtOnce }: Outcome) => mostAtOnce === 1 };
const EACH = "--json --steps 0 --model m@SERVER";
const hasRowsOfOneTask = ({ json }: Outcome) => json.rows.length === 3 && json.rows[0].tasks.length === 1;
const refusesIt = ({ status, stderr }: Outcome) => status === 2 && stderr.includes("nowhere");

/** The same for commands that take long. No default gives these signs, so the line is not also run without. */
export const UNMISTAKABLE: Record<string, Record<string, (outcome: Outcome) => unknown>> = {
  [`experiment single law.txt words.tsv ${EACH}`]: { "--each": hasRowsOfOneTask },
  [`experiment cascades laws.txt words.tsv ${EACH}`]: {
    "--each --count 1 --laws 1": (outcome) =>
      hasRowsOfOneTask(outcome) && outcome.json.rows[0].tasks[0].laws.length === 1,
  },
  ...Object.fromEntries(
    [
      "family added.tsv",
      "batch added.jsonl",
      "experiment reflexes added.tsv",
      "reconstruct added-family.tsv",
    ].map((line) => [
      `${line} --steps 0 --out out`,
      { "--affixes affixes.txt": ({ written }: Outcome) => /"(stems|word)":\[/.test(written) },
    ]),
  ),
  [`experiment reflexes one.tsv ${EACH}`]: { "--each": hasRowsOfOneTask },
  [`experiment smp ${EACH}`]: { "--each --count 1": hasRowsOfOneTask },
  [`experiment ling ${EACH}`]: { "--each --count 1": hasRowsOfOneTask },
  ...Object.fromEntries(
    ["single law.txt", "cascades law.txt", "smp --words", "ling --words"].flatMap((suite) => [
      [`experiment ${suite} words.tsv`, { "--from nowhere": refusesIt, "--encoding nowhere": refusesIt }],
      [`experiment ${suite} plain.xlsx`, { "--sheet Second --from nowhere": refusesIt }],
    ]),
  ),
  [`batch tasks.jsonl ${SLOWLY}`]: ONE_AT_A_TIME,
  [`family family.tsv ${SLOWLY}`]: ONE_AT_A_TIME,
  "experiment smp": { "--words nowhere": refusesIt },
  "experiment ling": { "--words nowhere": refusesIt },
};
