import type { CognateSetsResult } from "../../api/etymologies/cognate-sets.ts";
import type { EtymologiesResult } from "../../api/etymologies/etymologies.ts";
import type { Cognate } from "../../src/etymologies/cognate-sets.ts";
import type { Provenance } from "../../src/etymologies/reflex-finder.ts";
import { departures, oneIn, rivalsOf } from "../../src/reports/etymology-tables.ts";
import { columns } from "../../src/reports/formats/columns.ts";
import { count, glossed, percent, starred, written } from "../../src/reports/wording.ts";

const EVIDENCE = ["Confidence", "By luck", "Derivation"];
const LUCK =
  "By luck: the chance that a dictionary of this size would hold so good a match for the protoform.";

function evidenceOf(word: Provenance & Pick<Cognate, "confidence" | "luck">, remark = ""): string[] {
  const steps = word.laws.map((law, step) => `(${law + 1}) ${written(word.steps[step]!)}`);
  return [
    word.confidence === null ? "" : percent(word.confidence),
    word.luck === null ? "" : oneIn(word.luck),
    [steps.join(" → ") || "no law applies", departures(word), remark].filter(Boolean).join("; "),
  ];
}

export function etymologiesText({ matches, searched }: EtymologiesResult): string {
  const proposed = matches.filter(({ confidence }) => confidence !== null);
  const rows = proposed.map((match) => [
    glossed(starred(match.etymon), { gloss: match.protoformGloss }),
    glossed(written(match.reflex), match),
    ...evidenceOf(match, rivalsOf(match)),
  ]);
  const known = matches.length - proposed.length;
  return [
    ...(rows.length > 0
      ? [...columns([["Protoform", "Word", ...EVIDENCE], ...rows], [false, false, true]), "", LUCK]
      : []),
    `${count(rows.length, "new match", "new matches")} for ${count(searched.protoforms, "protoform")} among ${count(searched.words, "word")}.` +
      (known > 0 ? ` ${known} more ${known === 1 ? "was" : "were"} paired already.` : ""),
    ...(searched.pairs === 0
      ? ["No etymologies were given, so no sporadic change or affix is known. A run or --pairs gives them."]
      : []),
  ].join("\n");
}

export function cognateSetsText({ sets }: CognateSetsResult): string {
  const rows = sets.flatMap(({ protoform, joins, words }) =>
    words.map((word, at) => [
      at > 0 ? "" : `${starred(protoform)}${joins === undefined ? "" : " (known)"}`,
      word.language,
      glossed(written(word.reflex), word),
      ...evidenceOf(word),
    ]),
  );
  const joined = sets.flatMap(({ joins, words }) => (joins === undefined ? [] : words)).length;
  const fresh = sets.filter(({ joins }) => joins === undefined).length;
  return [
    ...(rows.length > 0
      ? [
          ...columns([["Protoform", "Language", "Word", ...EVIDENCE], ...rows], [false, false, false, true]),
          "",
          LUCK,
        ]
      : []),
    ...(fresh > 0
      ? ["The word without figures is the one from which the others of its set were found."]
      : []),
    `${count(fresh, "new cognate set")}, and ${count(joined, "new word")} in the sets of the run.`,
  ].join("\n");
}
