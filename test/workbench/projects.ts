import { readFileSync } from "node:fs";
import { cascadeKeyOf, linesOf, type Project } from "../../src/formats/project.ts";
import { textSource } from "../../src/formats/source.ts";
import { projectFrom } from "../../src/problems/project-opening.ts";
import { withLawText } from "../../workbench/document/law-edits.ts";

export const pasted = async (text: string) => (await projectFrom(textSource("Pasted", text))).project;

export const example = (name: string) => pasted(readFileSync(`examples/${name}`, "utf8"));

export const typed = (project: Project, ...laws: string[]) =>
  withLawText(project, cascadeKeyOf(project), laws.join("\n"));

export const lines = (project: Project) => linesOf(project, cascadeKeyOf(project));

export const columnCalled = ({ table }: Project, name: string) =>
  table.columns.find((column) => column.name === name)!.id;

/** The first row that has all these cells. */
export const rowWith = ({ table }: Project, ...cells: string[]) =>
  table.rows.find((row) => cells.every((cell) => row.cells.includes(cell)))!.id;

export const unstopped = () => ({ signal: new AbortController().signal, onProgress() {} });

/** Invented words. North and East share p > f and s > h. North also has k > x, East t > d, South l > r and West m > b. */
const PROTOFORMS =
  "pala sina kumi tapu misa loki pisu naku supe kelo rapi tosa wake pemu lusi moka nipo sare tiku meta pote sopi tela".split(
    " ",
  );
const CHANGES = { North: "pf sh kx", East: "pf sh td", South: "lr", West: "mb" };

export const SETS = PROTOFORMS.map((protoform, at) => ({
  gloss: `gloss${"abcdefghijklmnopqrstuvwxyz"[at]}`,
  forms: Object.entries(CHANGES).map(([language, changes]) => ({
    language,
    form: changes.split(" ").reduce((form, [from, to]) => form.replaceAll(from, to), protoform),
  })),
}));

export const WIDE = [
  ["Gloss", ...Object.keys(CHANGES)],
  ...SETS.map(({ gloss, forms }) => [gloss, ...forms.map(({ form }) => form)]),
]
  .map((cells) => cells.join("\t"))
  .join("\n");

export const LONG = [
  "DOCULECT\tCONCEPT\tIPA\tCOGID\tNOTE",
  ...SETS.flatMap(({ gloss, forms }, at) =>
    forms.map(({ language, form }) => `${language}\t${gloss}\t${form}\t${at + 1}\tseen`),
  ),
].join("\n");
