import { groupBy } from "../../grouping.ts";
import { written } from "../../phonology/written.ts";
import { newickOf } from "../../problems/family/newick.ts";
import type { Reconstruction } from "../../problems/family/reconstruction.ts";
import { oneLine } from "../document.ts";

/** NEXUS reads an underscore as a space, and has more punctuation than Newick. */
const quoted = (text: string) =>
  /^[a-z][a-z\d]*$/iu.test(text) ? text : `'${oneLine(text).replaceAll("'", "''")}'`;

/** The tree, and a matrix with a character for each change that a law makes. One that arose twice is one character. */
export function asNexus({ languages, nodes, branches }: Reconstruction): string {
  const made = branches.flatMap(({ changes }, node) => changes.map((change) => ({ ...change, node })));
  const characters = [...groupBy(made, ({ from, to }) => `${written(from)} > ${written(to)}`)];
  const statesOf = (language: number) =>
    characters
      .map(([, own]) => Number(own.some(({ node }) => nodes[node]!.languages.includes(language))))
      .join("");
  const block = (name: string, lines: readonly string[]) => [
    `BEGIN ${name};`,
    ...lines.map((line) => `  ${line}`),
    "END;",
  ];
  const matrix = [
    `DIMENSIONS NCHAR=${characters.length};`,
    'FORMAT DATATYPE=STANDARD SYMBOLS="01";',
    `CHARSTATELABELS ${characters.map(([label], at) => `${at + 1} ${quoted(label)}`).join(",\n    ")};`,
    "MATRIX",
    ...languages.map((name, at) => `${quoted(name)} ${statesOf(at)}`),
    ";",
  ];
  return `${[
    "#NEXUS",
    ...block("TAXA", [
      `DIMENSIONS NTAX=${languages.length};`,
      `TAXLABELS ${languages.map(quoted).join(" ")};`,
    ]),
    ...(characters.length > 0 ? block("CHARACTERS", matrix) : []),
    ...block("TREES", [`TREE verner = [&R] ${newickOf(nodes, languages, quoted)}`]),
  ].join("\n")}\n`;
}
