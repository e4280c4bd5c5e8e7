import type { WordAncestors } from "../../src/derivation/backward/ancestor-finder.ts";
import { finderFor } from "../../src/derivation/backward/list-finder.ts";
import type { CascadeKey, Project } from "../../src/formats/project.ts";
import { cascadeKeyOf } from "../../src/formats/project.ts";
import { lawsOfLayer } from "../../src/rules/stratum.ts";
import type { WordRef } from "../document/word-ref.ts";
import { derivationOf, findWord } from "./evidence.ts";
import { type DerivedList, listsUnder } from "./lists.ts";

const CANDIDATES = 20;

/** The protoforms that the laws of its layer would turn into a word's reflex. */
export function ancestorsOfWord(project: Project, key: CascadeKey, word: WordRef): WordAncestors | null {
  const { list, at = 0 } = findWord(project, key, word) ?? {};
  if (!list) return null;
  const laws = lawsOfLayer(list.rules, derivationOf(list, at).row.stratum);
  return finderFor(laws, list).find(list.pairs[at]!.reflex, CANDIDATES);
}

/** The same for any word of the daughter. */
export function ancestorsOfTyped(project: Project, typed: string): WordAncestors {
  const [list] = listsUnder(project, cascadeKeyOf(project)) as [DerivedList];
  const { read, find } = finderFor(list.rules, list);
  return find(read(typed), CANDIDATES);
}
