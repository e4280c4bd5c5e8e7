import type { WordAncestors } from "../../src/derivation/backward/ancestor-finder.ts";
import { finderFor } from "../../src/derivation/backward/list-finder.ts";
import type { CascadeKey, Project } from "../../src/formats/project.ts";
import { cascadeKeyOf } from "../../src/formats/project.ts";
import type { WordRef } from "../document/word-ref.ts";
import { findWord } from "./evidence.ts";
import { type DerivedList, listsUnder } from "./lists.ts";

const CANDIDATES = 20;

/** The protoforms that the laws would turn into a word's reflex. */
export function ancestorsOfWord(project: Project, key: CascadeKey, word: WordRef): WordAncestors | null {
  const { list, at = 0 } = findWord(project, key, word) ?? {};
  return list ? finderFor(list.rules, list).find(list.pairs[at]!.reflex, CANDIDATES) : null;
}

/** The same for any word of the daughter. */
export function ancestorsOfTyped(project: Project, typed: string): WordAncestors {
  const [list] = listsUnder(project, cascadeKeyOf(project)) as [DerivedList];
  const { read, find } = finderFor(list.rules, list);
  return find(read(typed), CANDIDATES);
}
