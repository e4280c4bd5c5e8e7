import Papa from "papaparse";
import type { Ancestry } from "../../problems/family/ancestry.ts";
import type { FamilyTable } from "../../problems/family/table.ts";
import { cell, listedWords } from "./lingpy.ts";

const TERMS = "http://cldf.clld.org/v1.0/terms.rdf#";

/** Each column with its term of the CLDF ontology, if it has one, and what else the metadata say of it. */
type Columns = Record<string, readonly [term?: string, more?: object]>;

const LIST = { separator: " " };
const TABLES: Record<string, { component: string; columns: Columns; references?: Record<string, string> }> = {
  "languages.csv": { component: "LanguageTable", columns: { ID: ["id"], Name: ["name"] } },
  "parameters.csv": { component: "ParameterTable", columns: { ID: ["id"], Name: ["name"] } },
  "forms.csv": {
    component: "FormTable",
    columns: {
      ID: ["id"],
      Language_ID: ["languageReference"],
      Parameter_ID: ["parameterReference"],
      Form: ["form"],
      Segments: ["segments", LIST],
      Status: [],
    },
    references: { Language_ID: "languages.csv", Parameter_ID: "parameters.csv" },
  },
  "cognatesets.csv": {
    component: "CognatesetTable",
    columns: { ID: ["id"], Name: ["name"], Confidence: [undefined, { datatype: "decimal" }] },
  },
  "cognates.csv": {
    component: "CognateTable",
    columns: {
      ID: ["id"],
      Form_ID: ["formReference"],
      Cognateset_ID: ["cognatesetReference"],
      Alignment: ["alignment", LIST],
    },
    references: { Form_ID: "forms.csv", Cognateset_ID: "cognatesets.csv" },
  },
};

const METADATA = {
  "@context": ["http://www.w3.org/ns/csvw", { "@language": "en" }],
  "dc:conformsTo": `${TERMS}Wordlist`,
  "dc:title": "A reconstruction by Verner",
  tables: Object.entries(TABLES).map(([url, { component, columns, references = {} }]) => ({
    url,
    "dc:conformsTo": TERMS + component,
    tableSchema: {
      columns: Object.entries(columns).map(([name, [term, more]]) => ({
        name,
        propertyUrl: term && TERMS + term,
        ...more,
      })),
      primaryKey: ["ID"],
      foreignKeys: Object.entries(references).map(([column, resource]) => ({
        columnReference: [column],
        reference: { resource, columnReference: ["ID"] },
      })),
    },
  })),
};

/** The files of a CLDF Wordlist, by name: the daughters' words and the protoforms, in aligned cognate sets. */
export function asCldf(found: Ancestry, table: FamilyTable): Record<string, string> {
  const words = listedWords(found, table, true).map((word, at) => ({ ...word, id: at + 1 }));
  const concepts = new Map(
    [...new Set(words.map(({ concept }) => concept))].map((concept, at) => [concept, at + 1]),
  );
  const rows: Record<string, (string | number | null)[][]> = {
    "languages.csv": [found.nodes[0]!.name, ...found.languages].map((name, at) => [`L${at}`, name]),
    "parameters.csv": [...concepts].map(([concept, id]) => [id, concept]),
    "forms.csv": words.map(({ id, language, concept, form, tokens, mark }) => [
      id,
      `L${language}`,
      concepts.get(concept)!,
      form,
      tokens,
      mark,
    ]),
    "cognatesets.csv": found.etyma.flatMap(({ cited, confidence }, set) =>
      cited ? [[set + 1, `*${cited}`, confidence]] : [],
    ),
    "cognates.csv": words.flatMap(({ id, set, aligned }) => (aligned ? [[id, id, set + 1, aligned]] : [])),
  };
  const tables = Object.entries(TABLES).map(([name, { columns }]) => {
    const data = rows[name]!.map((row) =>
      row.map((value) => (typeof value === "string" ? cell(value) : value)),
    );
    return [name, `${Papa.unparse([Object.keys(columns), ...data], { newline: "\n" })}\n`];
  });
  return {
    ...Object.fromEntries(tables),
    "Wordlist-metadata.json": `${JSON.stringify(METADATA, null, 2)}\n`,
  };
}
