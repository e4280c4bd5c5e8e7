import type { WordEvidence } from "../../src/evidence/evidence.ts";
import type { Line, Project } from "../../src/formats/project.ts";
import { count, protoformOf, reflexOf, written } from "../../src/reports/wording.ts";
import { stratumNamed } from "../../src/rules/stratum.ts";
import type { WeighedList } from "../engine/evidence.ts";
import type { LineNote } from "./editor.tsx";

/** `*mata > maka`, or in a table of inflections `/kitab-te/ > kitapta`. */
export const pairOf = ({ kind }: Project, word: WordEvidence) =>
  `${kind === "paradigm" ? `/${written(word.protoform)}/` : protoformOf(word)} > ${reflexOf(word)}`;

/** The lists in which a line's law was weighed, with its place in each. */
export const weighingsOf = (lists: readonly WeighedList[], cascade: string, id: string | undefined) =>
  lists.flatMap((list) => {
    const at = list.laws.findIndex((law) => law.line.id === id && law.cascade === cascade);
    return at < 0 ? [] : { list, at, law: list.evidence.laws[at]! };
  });

/** The layer of loans that a line brings in, or adapts. */
export function layerOn([list]: readonly WeighedList[], id: string | undefined) {
  const typed = list?.layers?.find(({ line, laws }) => [line, ...laws].some((own) => own.id === id));
  return list && typed && { list, typed, layer: stratumNamed(list.evidence.strata, typed.name)! };
}

/** A law above several daughters counts cognate sets, and has a grade only in each daughter. A law that was edited since it was weighed has no note. */
export function notesOn(
  lists: readonly WeighedList[],
  cascade: string,
  lines: readonly Line[],
): Map<string, LineNote> {
  const notes = lines.flatMap(({ id, text }): [string, LineNote][] => {
    const { typed, layer } = layerOn(lists, id) ?? {};
    if (layer && typed?.line.text === text)
      return [
        [
          id,
          {
            text: `${count(layer.rows.length, "loan")} · missed ${count(layer.missed.length, "law")}`,
            tone: "",
          },
        ],
      ];
    const weighings = weighingsOf(lists, cascade, id);
    const [first] = weighings;
    if (!first || first.list.laws[first.at]!.line.text !== text) return [];
    if (weighings.every(({ law }) => law.idle)) return [[id, { text: "changes no word", tone: "none" }]];
    const total = (kind: "mends" | "counterexamples") =>
      new Set(weighings.flatMap(({ list, law }) => law[kind].map((word) => list.words[word]!.set ?? word)))
        .size;
    const grade = weighings.length === 1 ? first.law.strength : "";
    const exceptions = total("counterexamples") > 0 && count(total("counterexamples"), "exception");
    const parts = [count(total("mends"), grade ? "word" : "set"), exceptions, grade];
    return [[id, { text: parts.filter(Boolean).join(" · "), tone: grade }]];
  });
  return new Map(notes);
}
