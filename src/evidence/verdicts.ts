import { type Feature, featuresOf } from "../phonology/features.ts";
import type { Rule } from "../rules/rule.ts";
import type { Derivations, DerivedRow } from "./derivations.ts";
import type { RowPlaces } from "./places.ts";
import type { History } from "./stages.ts";

/** What a reflex says of a law at one place that the law changes. `undoes` is an earlier step of the same word. */
export type Verdict = "for" | "against" | "silent" | { readonly undoes: number };

/** The features that a law sets, if it says nothing else of its output, as `V > [-long]` does. */
function featuresSetBy({ change }: Rule): Feature[] | undefined {
  const matrices = change.flatMap((output) => (output.kind === "features" ? output : []));
  if (matrices.length === 0 || change.some(({ kind }) => kind !== "features" && kind !== "nothing"))
    return undefined;
  return matrices.flatMap(
    ({ features, variables }) => Object.keys({ ...features, ...variables }) as Feature[],
  );
}

/** The law changes the place from `history[step]` to `history[step + 1]`. */
function verdictAt(history: History, step: number, features?: readonly Feature[]): Verdict {
  const [before, after] = [history[step]!, history[step + 1]!];
  const [output, reflex] = [history.at(-2)!, history.at(-1)!];
  const [earlier, later] = [history.slice(0, step), history.slice(step + 1, -1)];
  if (later.includes(reflex)) {
    // A sound that is inserted and lost again, or changed and changed back, leaves no trace of either law.
    if (later.slice(0, later.indexOf(reflex) + 1).includes(before)) return "silent";
    return earlier.includes(after) ? { undoes: earlier.lastIndexOf(after) } : "for";
  }
  if (reflex === before) return "against";
  // The place escaped an earlier law, and never had this one's input.
  if (earlier.includes(reflex)) return "silent";
  if (!features || output === null) return "against";
  // A wrong vowel that is short, or no vowel at all, is no exception to a law that shortens vowels.
  return reflex === null || features.every((name) => featuresOf(reflex)[name] === featuresOf(output)[name])
    ? "silent"
    : "against";
}

/** For each law that applies to a row, a verdict for each place that it changes. */
export function verdictsOn(derivations: Derivations, row: DerivedRow, { histories }: RowPlaces): Verdict[][] {
  // The word as the reflex shows it to have been: without the laws that it escaped.
  let form = row.forms[0]!;
  return row.applied.map((law, step) => {
    const features = featuresSetBy(derivations.rules[law]!);
    const isChanged = (history: History) => history[step] !== history[step + 1];
    const all = histories.map((history) =>
      isChanged(history) ? verdictAt(history, step, features) : undefined,
    );
    // Neighbouring places are one site: `ɐ > e j` takes back `e > ɐ`, though its j is new.
    const verdicts = all.flatMap((verdict, at) =>
      verdict === "for" && [all[at - 1], all[at + 1]].some((other) => typeof other === "object")
        ? []
        : (verdict ?? []),
    );
    const next = form === row.forms[law] ? row.forms[law + 1]! : derivations.laws[law]!.apply(form);
    if (next === form) return verdicts.map((verdict) => (verdict === "against" ? "silent" : verdict));
    const isEscaped =
      verdicts.includes("against") &&
      histories.filter(isChanged).every((history) => history.at(-1) === history[step]);
    if (!isEscaped) form = next;
    return verdicts;
  });
}
