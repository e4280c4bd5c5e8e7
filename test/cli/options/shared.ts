import { expect } from "vitest";

// Options that many commands share. A command is given all that it has of a group at once, and each leaves its own sign.

/** The options of a search, and what each must put in the search's record. `effects.ts` shows what a search does with it. */
export const SEARCH: Record<string, object> = {
  "--max-rules 3": { settings: { maxRules: 3 } },
  "--rule-price 0.7": { settings: { rulePrice: 0.7 } },
  "--steps 0": { settings: { steps: 0 } },
  "--time 600": { settings: { seconds: 600 } },
  "--proposals 55": { settings: { proposals: 55 } },
  "--seed 9": { settings: { seed: 9 } },
  "--strategy beam": { settings: { strategy: "beam" } },
  "--beams 2": { settings: { beams: 2 } },
  "--samples 3": { settings: { samples: 3 } },
  "--without insertion": { settings: { without: expect.arrayContaining(["insertion"]) } },
  "--features simple": { settings: { grammar: { features: "simple" } } },
  "--no-star": { settings: { grammar: { star: false } } },
  "--prior voiced.json": { settings: { grammar: { prior: { fittedTo: { cascades: 2 } } } } },
  "--tool spy.mjs": { tools: [expect.stringContaining("spy.mjs")] },
  "--model m": { models: { models: [{ name: "m" }] } },
  "--base-url SERVER": { models: { models: [{ baseUrl: expect.stringContaining("127.0.0.1") }] } },
  "--model-key m=MADE_UP_KEY": { models: { models: [{ keyVariable: "MADE_UP_KEY" }] } },
  "--models-only": { models: { alone: true } },
  "--planner symbolic": { models: { planner: "symbolic" } },
  "--prompt short": { models: { prompt: "short" } },
  "--no-ites": { models: { selectExamples: false } },
  "--prompt-words 5": { models: { examples: 5 } },
  "--reviews 2": { models: { reviews: 2 } },
  "--tool-rounds 0": { models: { toolRounds: 0 } },
  "--temperature 0.3": { models: { temperature: 0.3 } },
  "--reply-tokens 50": { models: { replyTokens: 50 } },
  "--token-budget 5000": { models: { tokenBudget: 5000 } },
  "--model-concurrency 1": { models: { concurrency: 1 } },
  "--model-timeout 30": { models: { timeoutSeconds: 30 } },
  "--model-retries 0": { models: { retries: 0 } },
};

/** The commands that search. */
export const SEARCHES = [
  "induce one.tsv",
  "evaluate one.tsv --folds 2",
  "paradigm nouns.tsv",
  "allophones forms.txt --pair s,ʃ",
  "grammar --pattern ABB",
  "reconstruct daughters.tsv --to West,East",
  "family one.tsv",
  "batch strings.jsonl",
  "fork run",
  "resume modelled",
  "replay run",
  "experiment single law.txt words.tsv",
  "experiment cascades law.txt words.tsv --count 1 --laws 1",
  "experiment reflexes one.tsv",
  "experiment smp --count 1",
  "experiment ling --count 1",
];

/** Two odd files, the options that each needs, and what each of those leaves in the record of a run. */
export const READINGS: Record<string, Record<string, RegExp>> = {
  "odd.xlsx": {
    "--sheet Second": /ð/,
    "--from Old": /"protoform":\[[^\]]*"ð","a","m","i"\]/,
    "--to New": /"reflex":\[[^\]]*"ð","a","m","i","l"\]/,
    "--profile old.prf": /"χ","ˈ?o"/,
    "--reflex-profile new.prf": /"ɣ","ˈ?o"/,
    "--stress ignore": /"ignoreStress":true/,
  },
  "odd.tsv": {
    "--encoding windows-1252": /ð/,
    "--from Old": /"protoform":\[[^\]]*"ð","a","m","i"\]/,
    "--to New": /"reflex":\[[^\]]*"ð","a","m","i","l"\]/,
    "--no-fold": /"o","'","o"/,
    "--sounds =": /"o","=","o"/,
    "--transcription americanist": /\["j","o"/,
    "--reflex-transcription ipa": /\["y","o"/,
  },
};

/** Commands whose output must change when any one option of a reading is left out. FILE is the odd file. */
export const READERS = [
  "read FILE",
  "induce FILE --steps 0 --out out",
  "evaluate FILE --steps 0 --folds 2",
  "paradigm FILE --steps 0 --out out",
  "allophones FILE --steps 0 --out out",
  "grammar FILE --steps 0 --out out",
  "check vowels.txt FILE --json",
  "explain vowels.txt first --in FILE --json",
  "report vowels.txt FILE",
  "apply vowels.txt FILE",
  "ancestors vowels.txt FILE --protoforms FILE --json",
  "etymologies vowels.txt FILE FILE --confidence 0.01 --json",
  "export vowels.txt --format foma --forms FILE",
  "import shifts.txt --forms FILE",
  "generate smp --count 1 --words FILE",
  "generate ling --count 1 --words FILE",
];

/** These start threads, which is slow. They run once for each file, and are held to the signs. */
export const READERS_ON_THREADS = [
  "family FILE",
  "batch FILE.jsonl",
  "experiment reflexes FILE",
  "reconstruct FILE",
];
