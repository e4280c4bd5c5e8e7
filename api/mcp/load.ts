import { z } from "zod";
import { holdsRun } from "../../host/run-folder.ts";
import { type WordListOptions, withProfiles } from "../../host/word-files.ts";
import { letteredForm, spelledForm } from "../../src/formats/reading.ts";
import { isProjectFile, textSource } from "../../src/formats/source.ts";
import { parseWordList, type WordList } from "../../src/formats/word-list.ts";
import { InputError } from "../../src/input-error.ts";
import { inChartOrder } from "../../src/phonology/chart-order.ts";
import { withoutStress } from "../../src/phonology/stress.ts";
import { isMark, spaced, type Word } from "../../src/phonology/word.ts";
import { evenSample, weightedOrder } from "../../src/random.ts";
import { count, glossed } from "../../src/reports/wording.ts";
import { lawsFor, optionsFor, strataFor, withSyllablesOf } from "../../src/rules/list-for-laws.ts";
import type { RuleFile } from "../../src/rules/rule-file.ts";
import { standing } from "../../tools/show-cascade.ts";
import { cascadeAt, listAt } from "../review/materials.ts";
import { noticeLines, pathIfGiven, READING, transcription } from "./reading-options.ts";
import { sessionTool, type Words, wordsOf } from "./session.ts";

const HELD_OUT = 0.2;
/** A list with fewer protoforms can spare none, and a fifth of it would tell little. */
const FEWEST_TO_DIVIDE = 50;

/** A repeated protoform is held out in all its rows, or it would be its own evidence. */
function heldIn({ pairs }: WordList, share?: number): Set<string> {
  const protoforms = [...new Set(pairs.map(({ protoform }) => spaced(protoform)))].sort();
  const held = Math.floor(
    protoforms.length * (share ?? (protoforms.length < FEWEST_TO_DIVIDE ? 0 : HELD_OUT)),
  );
  return new Set(weightedOrder(protoforms, () => 1, 0).slice(0, held));
}

async function listInText(text: string, laws: RuleFile | undefined, options: WordListOptions) {
  const reading = await withProfiles(laws ? optionsFor(laws, options) : options);
  const list = await parseWordList(textSource("The text", text), reading);
  return laws ? withSyllablesOf(laws, list) : list;
}

function account({ list: { pairs, reading, languages }, seen, heldOut }: Words): string[] {
  const soundsOf = (forms: readonly Word[]) =>
    [...new Set(forms.flat().map(withoutStress))].filter((sound) => !isMark(sound)).sort(inChartOrder);
  const examples = evenSample(seen, 3).map((pair) =>
    glossed(
      `${spaced(letteredForm(pair.protoform, reading))} > ${spaced(spelledForm(pair.reflex, reading))}`,
      pair,
    ),
  );
  return [
    `${count(pairs.length, "word")}${languages ? ` from ${languages[0]} to ${languages[1]}` : ""}, ` +
      `of which ${heldOut.length || "none"} are held out. They are divided like this: ${examples.join("; ")}.`,
    `Sounds of the protoforms: ${spaced(letteredForm(soundsOf(seen.map(({ protoform }) => protoform)), reading))}`,
    `Sounds of the reflexes: ${spaced(spelledForm(soundsOf(seen.map(({ reflex }) => reflex)), reading))}`,
  ];
}

export const loadTool = sessionTool({
  name: "load",
  description:
    "Loads protoforms with their reflexes, for the other tools to work on. A share of the words is held out: " +
    "no search learns from them and no tool shows them, so they tell a true law from one that only fits. " +
    "With neither file nor text the loaded words stay, so holdOut = 0 brings back those held out.",
  schema: z.strictObject({
    file: z
      .string()
      .optional()
      .describe("TSV, CSV, xlsx, LingPy or CLDF; or a run folder or .verner project, which brings its laws"),
    text: z.string().optional().describe('In place of a file: a table, or lines of "protoform > reflex"'),
    laws: z.string().optional().describe("The path of a rule file or a run, to start from"),
    holdOut: z
      .number()
      .min(0)
      .max(0.5)
      .optional()
      .describe(`Default ${HELD_OUT}, or 0 with under ${FEWEST_TO_DIVIDE} protoforms`),
    from: z.string().optional().describe("The ancestor's column or language"),
    to: z.string().optional().describe("The daughter's"),
    ...READING,
    reflexTranscription: transcription,
    reflexProfile: z.string().optional(),
  }),
  async run({ file, text, laws, holdOut, profile, reflexProfile, ...given }, { session, signal }) {
    if (file !== undefined && text !== undefined)
      throw new InputError("Give a file or a text, and not both.");
    const path = pathIfGiven(file);
    const options = { ...given, profile: pathIfGiven(profile), reflexProfile: pathIfGiven(reflexProfile) };
    const kept = path === undefined && text === undefined ? session.state : undefined;
    if (kept && Object.values(options).some((value) => value !== undefined))
      throw new InputError(
        "The loaded words are already read. To read them with other options, name their file.",
      );
    const source = pathIfGiven(laws) ?? (path && (holdsRun(path) || isProjectFile(path)) ? path : undefined);
    const cascade = source === undefined ? undefined : await cascadeAt(source, given.to);
    const list =
      kept?.words.list ??
      (await (path ? listAt(path, cascade, options) : listInText(text!, cascade, options)));
    const words = wordsOf(list, kept && holdOut === undefined ? kept.words.held : heldIn(list, holdOut));
    const rules = cascade ? lawsFor(cascade, list) : (kept?.rules ?? []);
    const strata = cascade ? strataFor(cascade, list) : (kept?.strata ?? []);
    signal.throwIfAborted();
    session.change("load", { words, rules, strata, agreement: kept?.agreement });
    const mayKnow = rules.length > 0 && words.heldOut.length > (cascade ? 0 : kept!.words.heldOut.length);
    return [
      ...account(words),
      standing(session.context),
      ...(mayKnow
        ? ["If these laws were made with the held-out words in view, those are no test of them."]
        : []),
      ...noticeLines([...(kept ? [] : list.notices), ...(words.task.notices ?? [])]),
    ].join("\n");
  },
});
