import type { Pair } from "../../src/formats/pair.ts";
import type { CascadeKey, Line, Project } from "../../src/formats/project.ts";
import { cascadeId, linesOf } from "../../src/formats/project.ts";
import type { Reading } from "../../src/formats/reading.ts";
import { rowOnLine } from "../../src/formats/table.ts";
import { cellPairs } from "../../src/problems/paradigm/cell-pairs.ts";
import { strataWith } from "../../src/rules/entering.ts";
import type { TypedLaws, TypedStratum } from "../../src/rules/law-text.ts";
import { typedLaws } from "../../src/rules/law-text.ts";
import type { Rule } from "../../src/rules/rule.ts";
import type { Stratum } from "../../src/rules/stratum.ts";
import type { WordRef } from "../document/word-ref.ts";
import { familyOf, lawsDownTo } from "./family.ts";
import { inflected } from "./inflections.ts";
import { inflectionsOf, listOf } from "./tables.ts";

/** Words with all the laws that derive them. */
export interface DerivedList {
  /** The daughter of a family that they belong to. */
  readonly daughter?: string;
  readonly pairs: readonly Pair[];
  readonly words: readonly WordRef[];
  readonly reading: Reading;
  readonly rules: readonly Rule[];
  /** Each rule's line, with the id of the cascade that it is typed in. */
  readonly laws: readonly { readonly line: Line; readonly cascade: string }[];
  /** The layers of loans of a list of pairs, and the lines of those that are typed as such. */
  readonly strata?: readonly Stratum[];
  readonly layers?: readonly TypedStratum[];
}

function readingOf(project: Project): Reading {
  if (project.kind === "family") return familyOf(project).reading;
  return project.kind === "paradigm" ? inflectionsOf(project).paradigm.reading : listOf(project).reading;
}

export const lawsIn = (project: Project, key: CascadeKey): TypedLaws =>
  typedLaws(linesOf(project, key), readingOf(project));

const placed = (cascade: CascadeKey, { file, laws }: TypedLaws) => ({
  rules: file.rules,
  laws: laws.map((line) => ({ line, cascade: cascadeId(cascade) })),
});

function listsBelow(project: Project, key: CascadeKey): DerivedList[] {
  const { daughters, lists, ids, refs } = familyOf(project);
  return key.daughters.flatMap((daughter) => {
    const [list, path] = [lists[daughters.indexOf(daughter)], lawsDownTo(project, daughter)];
    if (!list || !path.some(({ branch }) => cascadeId(branch) === cascadeId(key))) return [];
    const parts = path.map((own) => placed(own.branch, own));
    const words = list.sets.map((set) => ({
      row: refs[set]!.words.find(({ language }) => language === daughter)!.row,
      language: daughter,
      set: ids[set]!,
    }));
    const { pairs, reading } = list.data;
    return {
      daughter,
      pairs,
      words,
      reading,
      rules: parts.flatMap(({ rules }) => rules),
      laws: parts.flatMap(({ laws }) => laws),
    };
  });
}

/** The lists that a cascade bears on: one, or for a family's branch one for each daughter below it. */
export function listsUnder(project: Project, key: CascadeKey): DerivedList[] {
  if (project.kind === "family") return listsBelow(project, key);
  const typed = lawsIn(project, key);
  const own = placed(key, typed);
  if (project.kind === "paradigm") {
    const { paradigm, columns } = inflectionsOf(project);
    const findings = inflected(project, own.rules);
    const words = findings.derivations.map(({ row, column }) => ({
      row: rowOnLine(project, paradigm.rows[row]!.line!),
      language: columns[column]!,
    }));
    return [{ ...own, pairs: cellPairs(paradigm, findings), words, reading: paradigm.reading }];
  }
  const { pairs, reading } = listOf(project);
  const seen = new Map<number, number>();
  const words = pairs.map(({ line = 0 }) => {
    const part = seen.get(line) ?? 0;
    seen.set(line, part + 1);
    return { row: rowOnLine(project, line), language: key.daughters[0] ?? "", part };
  });
  const strata = strataWith(
    typed.file,
    pairs.map(({ stratum }) => stratum),
  );
  return [{ ...own, pairs, words, reading, strata, layers: typed.strata }];
}
