import type { WordAncestors } from "../../src/derivation/backward/ancestor-finder.ts";
import { finderFor } from "../../src/derivation/backward/list-finder.ts";
import type { CascadeKey, Project } from "../../src/formats/project.ts";
import type { WordRef } from "../document/word-ref.ts";
import { findWord } from "./evidence.ts";

const CANDIDATES = 20;

/** The protoforms that the laws would turn into a word's reflex. */
export function ancestorsOfWord(project: Project, key: CascadeKey, word: WordRef): WordAncestors | null {
  const { list, at = 0 } = findWord(project, key, word) ?? {};
  return list ? finderFor(list.rules, list).find(list.pairs[at]!.reflex, CANDIDATES) : null;
}
