import { ancestorIn } from "../../formats/lexicon.ts";
import { parseLexicon } from "../../formats/parse-lexicon.ts";
import { type Reading, readForm } from "../../formats/reading.ts";
import type { Source } from "../../formats/source.ts";
import { InputError } from "../../input-error.ts";
import { checkLimit } from "../../limits.ts";
import { type CellOptions, readCells } from "../hidden/read-cells.ts";
import type { SoundPair } from "./phonemes.ts";
import type { AllophoneData } from "./task.ts";

export interface AllophoneOptions extends CellOptions {
  /** Sounds of one phoneme, each as `"l,r"` or `["l", "r"]`. Three or more may stand together. */
  readonly pairs?: readonly (string | readonly string[])[];
  /** The column of forms, in a table that has several. */
  readonly from?: string;
}

function pairsIn(given: string | readonly string[], reading: Reading): SoundPair[] {
  const texts = typeof given === "string" ? given.split(",") : given;
  const words = texts.map((text) => readForm(text.trim(), reading));
  const long = words.find((word) => word.length > 1);
  if (long)
    throw new InputError(
      `--pair ${texts}: ${long.join("")} is read as ${long.length} segments. Write it as the forms do, or with a tie bar.`,
    );
  const [first, ...others] = new Set(words.flat());
  if (others.length === 0 || words.some((word) => word.length === 0))
    throw new InputError(
      `--pair ${texts} should be two different sounds with a comma between them, such as l,r.`,
    );
  return others.map((other) => [first!, other]);
}

/** Reads a list of forms, and the pairs in the same spelling. */
export async function readAllophones(source: Source, options: AllophoneOptions = {}) {
  const lexicon = await parseLexicon(source, options, "forms");
  const cells = lexicon.formsOf(ancestorIn(lexicon, options));
  checkLimit("hiddenForms", cells.length, lexicon.name);
  const { forms, reading } = readCells(cells, options, lexicon);
  const pairs = options.pairs?.length ? options.pairs.flatMap((pair) => pairsIn(pair, reading)) : undefined;
  const attested = new Set(forms.flat());
  for (const sound of pairs?.flat() ?? [])
    if (!attested.has(sound)) lexicon.notices.add(`${sound} is in a pair but in no form, so it gets no rule`);
  const data: AllophoneData = { forms: forms.map((form) => form ?? []), reading, ...(pairs && { pairs }) };
  return { data, notices: lexicon.notices.sentences };
}
