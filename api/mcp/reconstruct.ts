import { join } from "node:path";
import { z } from "zod";
import { allowedPath } from "../../host/allowed-folders.ts";
import { DAUGHTERS_OF_RUN } from "../../host/rule-files.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { reconstructionSummary } from "../../src/reports/reconstruction-report.ts";
import { reconstruct } from "../reconstruct.ts";
import { noticeLines, pathIfGiven, READING } from "./reading-options.ts";
import { newPath } from "./save.ts";
import { seconds } from "./search.ts";
import { sessionTool } from "./session.ts";

const LINES_A_TABLE = 10;
const LONGEST_SUMMARY = 10_000;

/** Whole lines of a text, up to a length. */
const abridged = (text: string) =>
  text.length <= LONGEST_SUMMARY
    ? text
    : `${text.slice(0, text.lastIndexOf("\n", LONGEST_SUMMARY))}\n… and more.`;

export const reconstructTool = sessionTool({
  name: "reconstruct",
  description:
    "Finds protoforms, a family tree and the laws of each branch, for a table with a column for each of some " +
    "related languages, a LingPy list or a CLDF dataset. The loaded list stays as it is.",
  schema: z.strictObject({
    file: z.string(),
    out: z
      .string()
      .optional()
      .describe(
        "A new folder for the whole result. load takes its daughters/NAME, to go on with one daughter.",
      ),
    from: z.string().optional().describe("The column with the protoforms that are known so far"),
    daughters: z.array(z.string()).optional().describe("Default: all"),
    tree: z.string().optional().describe("A tree to keep: Newick, or the path of a file"),
    byMeaning: z.boolean().optional().describe("A row holds words of one meaning, which need not be cognate"),
    seconds,
    ...READING,
  }),
  async run({ file, out, tree, profile, seconds, ...options }, { signal, progress }) {
    const folder = out === undefined ? undefined : newPath(out);
    progress("Reconstructing");
    const result = await reconstruct(allowedPath(file), {
      ...options,
      out: folder,
      tree: tree?.trimStart().startsWith("(") ? tree : pathIfGiven(tree),
      profile: pathIfGiven(profile),
      signal: AbortSignal.any([signal, AbortSignal.timeout(Math.ceil(seconds * 1000))]),
      onEvent: ({ step }) => progress(`Reconstructing: step ${step}`),
    });
    signal.throwIfAborted();
    const saved = folder && `All the protoforms are in ${join(folder, "wordlist.tsv")}`;
    const ending =
      result.stopReason === "interrupted"
        ? "The time ran out, so this is unfinished. Give more seconds."
        : saved
          ? `${saved}, and each daughter's words and laws under ${join(folder, DAUGHTERS_OF_RUN)}.`
          : "Nothing was saved. With out, all the protoforms and laws are.";
    const summary = abridged(asText(reconstructionSummary(result, LINES_A_TABLE)));
    return [ending, ...noticeLines(result.notices), "", summary].join("\n");
  },
});
