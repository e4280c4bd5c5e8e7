import { Derivations } from "../../src/evidence/derivations.ts";
import type { Project, SavedReconstruction, SetRef } from "../../src/formats/project.ts";
import { linesOf } from "../../src/formats/project.ts";
import { readForm, shownForm, spelledForm } from "../../src/formats/reading.ts";
import { rowOnLine } from "../../src/formats/table.ts";
import type { Word } from "../../src/phonology/word.ts";
import { spaced } from "../../src/phonology/word.ts";
import type { TreeNode } from "../../src/problems/family/ancestry.ts";
import { Branches } from "../../src/problems/family/branches.ts";
import { digestOfSets, protoformReading, withDecisions } from "../../src/problems/project-family.ts";
import { matchSets } from "../../src/problems/set-matching.ts";
import { written } from "../../src/reports/wording.ts";
import { typedLaws } from "../../src/rules/law-text.ts";
import { pathTo } from "../document/branches.ts";
import { familyTableOf, remembered, wordsOf } from "./tables.ts";

type SavedSet = SavedReconstruction["sets"][number];

const wordIn = (form = ""): Word => (form ? form.split(" ") : []);

/** The family as the table and the decisions now have it, with the protoforms of the last reconstruction. */
export const familyOf = remembered(
  (project) => [
    wordsOf(project),
    project.movedWords,
    project.keptProtoforms,
    project.pins,
    project.reconstruction,
  ],
  (project) => {
    const family = withDecisions(project, familyTableOf(project).table);
    const { table, daughters, refs } = family;
    const earlier = project.reconstruction?.sets ?? [];
    const saved: (SavedSet | undefined)[] = refs.map(() => undefined);
    for (const [at, set] of matchSets(earlier, refs).entries())
      if (set !== undefined) saved[set] = earlier[at];
    // A set that no reconstruction has seen is known by its first word.
    const taken = new Set(earlier.map(({ id }) => id));
    const ids = refs.map(({ words: [first] }, set) => {
      let id = first ? `${first.row} ${first.language}` : `empty ${set}`;
      while (!saved[set] && taken.size === taken.add(id).size) id += "+";
      return saved[set]?.id ?? id;
    });
    const protoforms = table.sets.map(
      ({ protoform }, set) => protoform ?? wordIn(refs[set]!.words.length > 1 ? saved[set]?.protoform : ""),
    );
    const star = [
      { languages: [], parent: -1, forms: protoforms.map(spaced) },
      ...daughters.map((_, at) => ({ languages: [at], parent: 0 })),
    ];
    const branches = new Branches(table, star as unknown as TreeNode[]);
    const lists = daughters.map((_, language) => branches.daughter(language));
    const digest = digestOfSets(table, daughters);
    return { ...family, saved, ids, protoforms, lists, reading: branches.reading, digest };
  },
);

/** The laws from the ancestor down to a daughter, branch by branch. */
export const lawsDownTo = (project: Project, daughter: string, cascades = project.cascades) =>
  pathTo(project, daughter).map((branch) => ({
    branch,
    ...typedLaws(linesOf({ cascades }, branch), familyOf(project).reading),
  }));

export interface FamilyWord {
  readonly language: string;
  readonly row: string;
  /** In the daughter's letters. */
  readonly segments: Word;
  /** What the laws give, if its set has a protoform. */
  readonly output?: Word;
  readonly isDerived: boolean;
  readonly alignment?: readonly string[];
  /** Why it is not compared with the others. */
  readonly remark?: string;
  /** The sisters whose reflexes it has in place of its own. */
  readonly donors?: readonly string[];
  /** The decision that brought it here. */
  readonly move?: string;
}

export interface FamilySet {
  readonly id: string;
  readonly ref: SetRef;
  readonly gloss?: string;
  /** With its rivals. Empty if it has none. */
  readonly cited: string;
  /** Text that is read as the protoform's very segments. */
  readonly typed: string;
  readonly segments: Word;
  /** The decision that keeps its protoform, or the row of the table that gives it. */
  readonly kept?: string;
  readonly givenOn?: string;
  readonly instead?: string;
  /** These three are absent if the set has changed since it was reconstructed. */
  readonly alignment?: readonly string[];
  readonly confidence?: number;
  readonly confidences?: readonly number[];
  readonly words: readonly FamilyWord[];
  /** The words that the user took out of it. */
  readonly departed: readonly { readonly language: string; readonly move: string; readonly to: string }[];
}

/** Every set with its words, and what the laws make of each. A reconstruction is current if it was made from `digest`. */
export function family(project: Project) {
  const { table, daughters, refs, moves, kept, saved, ids, protoforms, lists, digest, faultyPins } =
    familyOf(project);
  const derived = lists.map(({ sets, data: { pairs, reading } }, language) => {
    const rules = lawsDownTo(project, daughters[language]!).flatMap(({ file }) => file.rules);
    const { rows, inventory } = new Derivations(rules, pairs, reading);
    const outcomes = rows.map(({ output, distance }) => ({
      output: spelledForm(inventory.decode(output), reading),
      isDerived: distance === 0,
    }));
    return new Map(sets.map((set, at) => [set, outcomes[at]!]));
  });
  const sets = table.sets.map((own, set): FamilySet => {
    const [ref, earlier, protoform] = [refs[set]!, saved[set], protoforms[set]!];
    const segments = spelledForm(protoform, table.reading);
    const text = protoform.length > 0 ? written(spaced(segments)) : "";
    const formsOf = ({ words }: SetRef) =>
      JSON.stringify(words.map(({ language, form }) => [language, form]).sort());
    const hasSameProtoform =
      earlier?.protoform === spaced(shownForm(protoform, table.reading)) ||
      earlier?.protoform === spaced(protoform);
    const same = earlier && hasSameProtoform && formsOf(earlier) === formsOf(ref) ? earlier : undefined;
    const words = daughters.flatMap((language, at): FamilyWord | [] => {
      const { standing = "cognate", word } = own.witnesses?.[at] ?? {};
      const form = own.forms[at] ?? word;
      if (!form) return [];
      const { alignment, donors } = same?.words.find((one) => one.language === language) ?? {};
      const isStranger = same && protoform.length > 0 && !alignment;
      return {
        language,
        row: rowOnLine(project, own.lines?.[at] ?? own.line!),
        segments: spelledForm(form, table.daughters[at]!.reading),
        isDerived: false,
        ...derived[at]!.get(set),
        alignment,
        donors,
        remark: standing !== "cognate" ? standing : isStranger ? "does not seem to belong" : undefined,
        move: moves.findLast((move) => move.to === set && move.language === at)?.id,
      };
    });
    const decision = kept.find((one) => one.set === set)?.id;
    return {
      id: ids[set]!,
      ref,
      gloss: own.gloss,
      cited: own.protoform || !text ? text : earlier!.cited,
      typed:
        spaced(readForm(text, protoformReading(table, text))) === spaced(protoform) ? text : spaced(segments),
      segments,
      kept: decision,
      givenOn: own.protoform && !decision ? rowOnLine(project, own.lines?.at(-1) ?? own.line!) : undefined,
      instead: own.protoform && same?.instead,
      alignment: protoform.length > 0 ? same?.alignment : undefined,
      ...(!own.protoform && { confidence: same?.confidence, confidences: same?.confidences }),
      words,
      departed: moves
        .filter(({ from }) => from === set)
        .map(({ id, language, to }) => ({ language: daughters[language]!, move: id, to: ids[to]! })),
    };
  });
  return {
    sets: sets.filter(({ words, segments }) => words.length + segments.length > 0),
    digest,
    faultyPins,
  };
}

export type FamilyAnswer = ReturnType<typeof family>;
