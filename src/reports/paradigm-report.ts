import type { ParadigmFindings } from "../problems/paradigm/findings.ts";
import type { Block } from "./document.ts";
import { heading, paragraph, section, type Table, table } from "./document.ts";
import { derivation, oneOfEach, ROWS_SHOWN, rulesSection, underlying } from "./sections/hidden-forms.ts";
import { count, written } from "./wording.ts";

const affixed = ({ prefix, suffix }: ParadigmFindings["affixes"][number]) =>
  [prefix && `${written(prefix)}-`, suffix && `-${written(suffix)}`].filter(Boolean).join(" ") || "∅";

/** The user's table again, with the affixes above it, the stems beside it, and the predictions in it. */
function lexicon({ columns, rows, stems, affixes, derivations, predictions }: ParadigmFindings): Table {
  const shown = rows.slice(0, ROWS_SHOWN).map(({ gloss }, row) => {
    const stem = stems[row];
    return { gloss: gloss ?? "", stem: stem ? underlying(stem) : "?", forms: columns.map(() => "") };
  });
  for (const { row, column, attested } of derivations) shown[row]?.forms.splice(column, 1, written(attested));
  for (const { row, column, output } of predictions)
    shown[row]?.forms.splice(column, 1, `(${written(output)})`);
  const glossed = shown.some(({ gloss }) => gloss !== "");
  const line = (stem: string, forms: readonly string[], gloss = "") => [
    stem,
    ...forms,
    ...(glossed ? [gloss] : []),
  ];
  return {
    kind: "table",
    header: line("", columns),
    rows: [
      line("", affixes.map(affixed)),
      ...shown.map(({ stem, forms, gloss }) => line(stem, forms, gloss)),
    ],
    numeric: line("", columns).map(() => false),
    omitted: rows.length - shown.length,
  };
}

/** The rules, the stems and affixes, and what is left. */
export function paradigmSummary(result: ParadigmFindings, rules: readonly string[]): Block[] {
  const { rows, columns, stems, derivations, unexplained, predictions } = result;
  const nearest = new Map(unexplained.map(({ row, nearestStem }) => [row, nearestStem]));
  const faults = table(
    derivations.filter(({ output, attested }) => output !== attested),
    {
      Line: ({ row }) => rows[row]!.line,
      "Nearest stem": ({ row }) => underlying(nearest.get(row)!),
      Column: ({ column }) => columns[column],
      Expected: ({ output }) => written(output),
      Attested: ({ attested }) => written(attested),
      Gloss: ({ row }) => rows[row]!.gloss,
    },
    ROWS_SHOWN,
  );
  const examples = table(
    oneOfEach(derivations.filter(({ row }) => stems[row])),
    { Form: ({ attested }) => written(attested), Derivation: derivation },
    ROWS_SHOWN,
  );
  const explained = `${stems.filter(Boolean).length} of ${count(rows.length, "row")} explained by ${count(rules.length, "rule")}.`;
  const predicted =
    predictions.length > 0 ? ` ${count(predictions.length, "empty cell")} predicted, in parentheses.` : "";
  return [
    ...rulesSection(rules),
    ...section(heading("Stems and affixes"), [lexicon(result)]),
    ...section(heading("Derivations"), examples),
    ...section(heading("Unexplained rows"), faults),
    paragraph(explained + predicted),
  ];
}
