import { letteredForm, spelledForm } from "../formats/reading.ts";
import { groupBy } from "../grouping.ts";
import type { Derivations } from "./derivations.ts";
import type { Evidence } from "./evidence.ts";
import { isCognate } from "./evidence.ts";
import type { RowPlaces } from "./places.ts";
import { plainest } from "./support.ts";

/** A sound of the protoforms and what stands for it in the reflexes. Either may be `""`, for nothing. */
export interface Correspondence {
  readonly from: string;
  readonly to: string;
  /** In how many places the laws give it, and in how many it stands against them. */
  readonly regular: number;
  readonly irregular: number;
  /** The laws that make it. */
  readonly laws: readonly number[];
  readonly example: number;
}

/** Follows each sound of each inherited word through the laws, which aligns better than the two ends alone would. */
export function correspondencesIn(
  derivations: Derivations,
  rowPlaces: readonly RowPlaces[],
  { words }: Evidence,
): Correspondence[] {
  const { rows, reading } = derivations;
  const places = rows.flatMap(({ applied, stratum }, word) =>
    (isCognate(words[word]!) && !stratum ? rowPlaces[word]!.histories : []).map((history) => ({
      word,
      from: history[0] ? letteredForm([history[0]], reading)[0]! : "",
      to: history.at(-1) ? spelledForm([history.at(-1)!], reading)[0]! : "",
      regular: history.at(-1) === history.at(-2),
      laws: applied.filter((_, step) => history[step] !== history[step + 1]),
    })),
  );
  const attested = places.filter(({ from, to }) => from || to);
  const { compare } = new Intl.Collator("en");
  return [...groupBy(attested, ({ from, to }) => `${from}\t${to}`).values()]
    .map((group): Correspondence => {
      const regular = group.filter((place) => place.regular);
      const shownBy = (regular.length > 0 ? regular : group).map(({ word }) => word);
      return {
        from: group[0]!.from,
        to: group[0]!.to,
        regular: regular.length,
        irregular: group.length - regular.length,
        laws: [...new Set(regular.flatMap(({ laws }) => laws))].sort((a, b) => a - b),
        example: plainest(derivations, shownBy)!,
      };
    })
    .sort(
      (a, b) =>
        Number(!a.from) - Number(!b.from) ||
        compare(a.from, b.from) ||
        b.regular - a.regular ||
        b.irregular - a.irregular,
    );
}
