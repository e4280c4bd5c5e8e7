import { letteredForm } from "../../src/formats/reading.ts";
import { inChartOrder } from "../../src/phonology/chart-order.ts";
import type { Word } from "../../src/phonology/word.ts";
import { count } from "../../src/reports/wording.ts";
import { lawPrinter, lawReading, printerFor } from "../../src/rules/print.ts";
import { tryEdits } from "../../tools/trial.ts";
import type { ReviewLog, Situation } from "../contracts.ts";
import { differs, selectWords } from "./example-selection.ts";
import { inLetters } from "./law-prompt.ts";
import { promptFrom } from "./prompt-files.ts";
import { plainText } from "./reply.ts";

/** The most words in a review, unless the user says otherwise. */
export const WORDS_SHOWN = 150;

export const EMPTY_LOG: ReviewLog = { groups: [], loans: [] };

const PAST_GROUPS_SHOWN = 12;

export interface ReviewOptions {
  readonly examples: number;
  readonly selectExamples: boolean;
  readonly log: ReviewLog;
  /** Words that must be shown, since a goal names them. */
  readonly named?: readonly number[];
}

/** Each law with what the cascade would lose without it. */
function lawLines(situation: Situation): string {
  const { task, hypothesis } = situation;
  if (hypothesis.laws.length === 0) return "There are no laws yet.";
  const lines = hypothesis.laws.map(({ rule, author, fixed }, at) => {
    const law = `${at + 1}. ${lawPrinter(task.reading)(rule)} ;`;
    if (fixed) return `${law} locked: no edit may touch it`;
    const { saved, paid, mended, broken } = tryEdits(situation, [{ kind: "remove", at }]);
    const support = `mends ${broken.length}${mended.length > 0 ? `, breaks ${mended.length}` : ""}`;
    const price = paid < 0 ? `, costs ${Math.round(-paid)}` : "";
    return `${law} ${support}, saves ${Math.round(-saved)}${price}${author === "user" ? ", the user's own" : ""}`;
  });
  const layers = (task.strataOf?.(hypothesis) ?? []).map(
    ({ name, entersAfter, laws }) =>
      `\n\nThe layer ${JSON.stringify(plainText(name, 60))} missed the first ${count(entersAfter, "law")}.` +
      (laws.length > 0
        ? ` Its own laws are: ${laws.map((rule) => lawPrinter(task.reading)(rule)).join("; ")}`
        : ""),
  );
  return `After each law stand the words that it mends and breaks, and the bits that it saves and costs.\n\n${lines.join("\n")}${layers.join("")}`;
}

function wordLines({ task, hypothesis, seed }: Situation, options: ReviewOptions): string {
  const { examples, selectExamples, log, named = [] } = options;
  const loans = new Set(log.loans.flatMap(({ words }) => words));
  const all = task.examples(hypothesis).map((example, at) => ({ ...example, form: example.output, at }));
  const wanted = new Set(named.slice(0, examples >> 1));
  const others = all.filter(({ at }) => !wanted.has(at) && !loans.has(at));
  for (const { at } of selectWords(others, { examples: examples - wanted.size, selectExamples, seed }))
    wanted.add(at);

  const shown = (word: Word) => inLetters(letteredForm(word, lawReading(task.reading))) || "∅";
  const line = (word: (typeof all)[number]) =>
    `${word.at + 1}. *${shown(word.input)} > ${shown(word.target)}` +
    (word.gloss ? ` ${JSON.stringify(plainText(word.gloss, 40))}` : "") +
    (differs(word) && hypothesis.laws.length > 0 ? `, but the laws give ${shown(word.output)}` : "");
  const part = (title: string, words: typeof all) => {
    const lines = words.filter(({ at }) => wanted.has(at)).map(line);
    const share = lines.length < words.length ? ` (${lines.length} of ${words.length})` : "";
    return lines.length > 0 ? [`${title}${share}:\n\n${lines.join("\n")}`] : [];
  };
  const derived = all.filter((word) => !differs(word));
  return [
    ...part("Words that fail", all.filter(differs)),
    ...part("Words that are derived", derived),
    ...(loans.size > 0 ? [`Left out, since you took them for loans: ${count(loans.size, "word")}.`] : []),
  ].join("\n\n");
}

function pastPart({ groups }: ReviewLog): string {
  if (groups.length === 0) return "";
  const lines = groups.slice(-PAST_GROUPS_SHOWN).map(({ summary }) => `- ${summary}`);
  return `\n# What has been tried\n\nWhat paid is in the cascade above, unless it clashed with something that paid more. Do not ask again for what was refused.\n\n${lines.join("\n")}`;
}

/** The whole state of the search, as a planner and a coder both see it. */
export function reviewOf(situation: Situation, options: ReviewOptions): string {
  const { task, hypothesis } = situation;
  const examples = task.examples(hypothesis);
  const [ancestor, daughter] = task.languages?.map((name) => JSON.stringify(plainText(name, 60))) ?? [];
  const sounds = (side: "input" | "target") =>
    [...new Set(examples.flatMap((example) => example[side]))]
      .sort(inChartOrder)
      .map(printerFor(lawReading(task.reading)).segment)
      .join(" ");
  const derived = examples.filter(({ output, target }) => !differs({ form: output, target })).length;
  return promptFrom("review", {
    ancestor: ancestor ?? "the forms marked *",
    daughter: daughter ?? "their reflexes",
    soundsBefore: sounds("input"),
    soundsAfter: sounds("target"),
    laws: lawLines(situation),
    score: `The cascade derives ${derived} of ${count(examples.length, "word")}, and costs ${Math.round(task.assess(hypothesis).cost)} bits.`,
    words: wordLines(situation, options),
    past: pastPart(options.log),
  });
}
