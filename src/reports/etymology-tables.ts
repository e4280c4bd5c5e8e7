import type { ProposedSet } from "../etymologies/cognate-sets.ts";
import type { Etymology } from "../etymologies/etymologies.ts";
import type { Daughter, Provenance } from "../etymologies/reflex-finder.ts";
import { letteredForm, spelledForm } from "../formats/reading.ts";
import { spaced } from "../phonology/word.ts";
import type { Etymon } from "../problems/family/ancestry.ts";
import type { Reconstruction } from "../problems/family/reconstruction.ts";
import { differences, percent, starred } from "./wording.ts";

// Tables that `induce` and `reconstruct` read: the words that were known, and below them those that are proposed.

/** A chance as `1 in 300`. */
export function oneIn(chance: number): string {
  if (chance < 1e-6) return "under 1 in a million";
  return chance > 0.5 ? percent(chance) : `1 in ${Number((1 / chance).toPrecision(1)).toLocaleString("en")}`;
}

/** What sets the word apart from a regular, inherited one. */
export const departures = (word: Provenance): string =>
  [word.stratum && `a loan of the layer ${word.stratum}`, differences(word)].filter(Boolean).join(", ");

export const rivalsOf = ({ pairedWith }: Pick<Etymology, "pairedWith">): string =>
  pairedWith.length > 0 ? `already under ${pairedWith.map(starred).join(", ")}` : "";

const withoutEmptyColumns = (rows: string[][], always: number): string[][] => {
  const isUsed = rows[0]!.map((_, at) => at < always || rows.slice(1).some((row) => row[at]));
  return rows.map((row) => row.filter((_, at) => isUsed[at]));
};

export function etymologyTable(
  { pairs, reading }: Pick<Daughter, "pairs" | "reading">,
  matches: readonly Etymology[],
): string[][] {
  const known = pairs.map(
    ({
      protoform,
      otherProtoforms = [],
      reflex,
      dividedReflex = reflex,
      otherReflexes = [],
      gloss = "",
      aside = "",
      stratum = "",
    }) => [
      [protoform, ...otherProtoforms].map((word) => spaced(letteredForm(word, reading))).join(", "),
      [dividedReflex, ...otherReflexes].map((word) => spaced(spelledForm(word, reading))).join(", "),
      gloss,
      aside,
      stratum,
      "",
    ],
  );
  const proposed = matches.flatMap((match) => {
    const { etymon, reflex, gloss, protoformGloss, confidence, luck } = match;
    if (confidence === null) return [];
    const notes = [
      `proposed: confidence ${percent(confidence)}`,
      `by luck ${oneIn(luck)}`,
      departures(match),
      rivalsOf(match),
      gloss && protoformGloss && gloss !== protoformGloss && `from ‘${protoformGloss}’`,
    ];
    return [[etymon, reflex, gloss ?? protoformGloss ?? "", "", "", notes.filter(Boolean).join("; ")]];
  });
  const distinct = new Map(proposed.map((row) => [row.join("\t"), row]));
  return withoutEmptyColumns(
    [["Protoform", "Reflex", "Gloss", "Status", "Stratum", "Notes"], ...known, ...distinct.values()],
    2,
  );
}

/** A daughter's cognate in a set, as segments with spaces between. */
export const formIn = ({ alignment }: Etymon, language: number): string =>
  spaced(alignment[language + 1]?.filter(Boolean) ?? []);

/** Only the user's own protoforms stand in the ancestor's column, so that the others are reconstructed afresh. */
export function cognateTable(
  { languages, etyma, ancestor }: Pick<Reconstruction, "languages" | "etyma" | "ancestor">,
  sets: readonly ProposedSet[],
): string[][] {
  const formOf = (set: ProposedSet | undefined, name: string) =>
    set?.words.find(({ language }) => language === name)?.reflex;
  const notesOn = ({ words }: ProposedSet) =>
    words
      .flatMap(({ language, luck }) => (luck === null ? [] : `${language} by luck ${oneIn(luck)}`))
      .join("; ");
  const additions = new Map(sets.map((set) => [set.joins, set]));
  const known = etyma.map((etymon, at) => {
    const added = additions.get(at);
    const unused = (language: number) => {
      const word = etymon.unused?.find((each) => each.language === language);
      return word?.reason === "loan" ? `${word.form} (loan)` : "";
    };
    return [
      ...languages.map(
        (name, language) => formOf(added, name) ?? (formIn(etymon, language) || unused(language)),
      ),
      etymon.given ? `*${etymon.protoform}` : "",
      etymon.gloss ?? "",
      added ? `proposed: ${notesOn(added)}` : "",
    ];
  });
  const proposed = sets
    .filter(({ joins }) => joins === undefined)
    .map((set) => [
      ...languages.map((name) => formOf(set, name) ?? "?"),
      "",
      [...new Set(set.words.flatMap(({ gloss }) => gloss ?? []))].join("; "),
      `proposed: ${starred(set.protoform)}; ${notesOn(set)}`,
    ]);
  return withoutEmptyColumns(
    [[...languages, ancestor, "Gloss", "Notes"], ...known, ...proposed],
    languages.length,
  );
}
