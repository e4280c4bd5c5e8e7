import writeExcelFile from "write-excel-file/universal";
import type { FullEvidence } from "../../evidence/full-evidence.ts";
import { type Cells, oneLine } from "../document.ts";
import { protoSound } from "../sections/correspondences.ts";
import { WORD_COLUMNS } from "../sections/words.ts";
import { etymology, written } from "../wording.ts";
import { delimited } from "./delimited.ts";

type Rows = (string | number)[][];

function rowsOf<Item>(items: readonly Item[], cells: Cells<Item>): Rows {
  const rows = items.map((item, index) => Object.values(cells).map((cell) => cell(item, index) ?? ""));
  return [
    Object.keys(cells),
    ...rows.map((row) => row.map((cell) => (typeof cell === "string" ? oneLine(cell) : cell))),
  ];
}

/** A spreadsheet would take `1, 2` or `1–3` for a number or a date. */
const lawsCell = ({ laws }: { laws: readonly number[] }) => laws.map((law) => `L${law + 1}`).join(" ");

/** The columns on loans come last, so that the others stand where programs expect them. */
function wordRows({ words }: FullEvidence) {
  const { Layer, Remark, ...columns } = WORD_COLUMNS;
  const hasLoans = words.some((word) => Layer(word) ?? Remark(word));
  return rowsOf(words, {
    ...columns,
    Laws: lawsCell,
    Expected: (word) => written(word.output),
    ...(hasLoans && { Layer, Remark }),
  });
}

function sheetsOf(evidence: FullEvidence): Record<string, Rows> {
  const { laws, orders, correspondences, words, strata } = evidence;
  const quoted = (word?: number) => (word === undefined ? undefined : etymology(words[word]!));
  return {
    Words: wordRows(evidence),
    Laws: rowsOf(laws, {
      Number: (_, at) => `L${at + 1}`,
      Law: (law) => law.rule,
      Changes: (law) => law.changes.length,
      Mends: (law) => law.mends.length,
      Exceptions: (law) => law.counterexamples.length,
      Support: (law) => law.strength,
      Example: (law) => quoted(law.example),
    }),
    ...(strata.length > 0 && {
      Layers: rowsOf(strata, {
        Layer: (layer) => layer.name,
        Words: (layer) => layer.rows.length,
        "Enters after": ({ entersAfter }) => (entersAfter > 0 ? `L${entersAfter}` : undefined),
        Missed: ({ missed }) => missed.map(({ law, words }) => `L${law + 1} (${words})`).join(" "),
        "Adapted by": (layer) => layer.laws.join("; "),
      }),
    }),
    Ordering: rowsOf(orders, {
      First: (order) => `L${order.first + 1}`,
      Second: (order) => `L${order.second + 1}`,
      Standing: (order) => order.standing,
      Relation: ({ relation, stratum }) => (stratum ? `${relation} ${stratum}` : relation),
      For: (order) => order.inFavour.length,
      Against: (order) => order.against.length,
      Witness: (order) => quoted(order.witness),
      "If reversed": (order) => written(order.reversed),
    }),
    Correspondences: rowsOf(correspondences, {
      Sound: (reflex) => protoSound(reflex.from),
      Reflex: (reflex) => written(reflex.to),
      Regular: (reflex) => reflex.regular,
      Irregular: (reflex) => reflex.irregular,
      Laws: lawsCell,
      Example: (reflex) => quoted(reflex.example),
    }),
  };
}

/** Cells are typed as text, so `-an` and `=ku` need no guard, and stay text when edited. */
export async function asWorkbook(evidence: FullEvidence): Promise<Uint8Array> {
  const sheets = Object.entries(sheetsOf(evidence)).map(([sheet, rows]) => ({
    sheet,
    stickyRowsCount: 1,
    columns: rows[0]!.map((_, at) => ({
      width: Math.min(50, 2 + rows.reduce((width, row) => Math.max(width, String(row[at]).length), 0)),
    })),
    data: rows.map((row, at) =>
      row.map((value) => ({
        value,
        ...(typeof value === "string" && { type: String, format: "@" }),
        fontWeight: at === 0 ? ("bold" as const) : undefined,
      })),
    ),
  }));
  return new Uint8Array(await (await writeExcelFile(sheets).toBlob()).arrayBuffer());
}

/** The words alone. */
export const asDelimited = (evidence: FullEvidence, delimiter: string): string =>
  delimited(wordRows(evidence), delimiter);
