import type { Evidence, WordEvidence } from "../../evidence/evidence.ts";
import type { StratumEvidence } from "../../evidence/strata.ts";
import { INHERITED } from "../../rules/stratum.ts";
import { type Block, section, subheading, table } from "../document.ts";
import { count, entryOf, etymology, loanRemark } from "../wording.ts";

const list = (label: string, items: readonly string[], limit = items.length): Block[] =>
  items.length > 0 ? [{ kind: "list", label, items, limit }] : [];

function layerOf(stratum: StratumEvidence, { words, rules }: Evidence, limit: number): Block[] {
  const { name, rows, laws, missed } = stratum;
  const quoted = (group: readonly WordEvidence[]) =>
    group.toSorted((a, b) => +!!a.exception - +!!b.exception).map(etymology);
  const members = rows.map((row) => words[row]!);
  const alike = words.filter((word) => word.alsoFits?.includes(name));
  const homes = [...new Set(alike.map((word) => word.stratum ?? INHERITED))];
  return [
    subheading(`Layer ${name}: ${count(rows.length, "word")}, which entered ${entryOf(stratum)}`),
    ...table(
      missed,
      {
        "#": ({ law }) => law + 1,
        "Law that it missed": ({ law }) => rules[law],
        Words: (law) => law.words,
      },
      2 * limit,
    ),
    ...table(laws, { "Adapted by": (law) => law }),
    ...list("Words", quoted(members), limit),
    ...homes.flatMap((home) => {
      const group = alike.filter((word) => (word.stratum ?? INHERITED) === home);
      return list(`Counted as ${home}, but fit this layer as well (${group.length})`, quoted(group), limit);
    }),
  ];
}

/** Each layer of loans, with its date and its words. A result of an earlier release has no `strata`. */
export const strataSection = (evidence: Evidence, limit: number): Block[] =>
  (evidence.strata ?? []).flatMap((stratum) => layerOf(stratum, evidence, limit));

/** The words left over that would be regular had they entered late. */
export function oddLoansSection({ words }: Evidence, limit: number): Block[] {
  const odd = words.filter((word) => word.fitsLoanAfter !== undefined);
  return section(
    subheading(`Odd words that may be loans (${odd.length})`),
    table(odd, { Line: (word) => word.line, Word: etymology, Remark: loanRemark }, limit),
  );
}
