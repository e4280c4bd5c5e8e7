import { NotationError } from "../notation-error.ts";
import { FEATURES, type Feature, featuresOf, kindOfSegment } from "../phonology/features.ts";
import type { Segment } from "../phonology/word.ts";
import type { Term, WrittenLaw } from "./term.ts";

/** Words with which people describe an environment. Read as sounds, they would make a law that never applies. */
const PROSE =
  /^(?:before|after|between|when|where|unless|except|everywhere|elsewhere|always|word|final(?:ly)?|initial(?:ly)?|medial(?:ly)?|vowels?|consonants?|syllables?|stressed|unstressed|lost|deleted|nothing|zero)$/iu;

/** Letters beside other places, and this many, are a word of a remark and no sequence of sounds. */
const LONG_RUN = /^[A-Za-z][a-z]{6,}$/u;

function strayEdge(outward: readonly Term[]): Term | undefined {
  const at = outward.findIndex(({ body, repeat }) => body.kind === "edge" && !repeat);
  return at >= 0 && outward.slice(at + 1).some(({ repeat }) => !repeat) ? outward[at] : undefined;
}

/** Refuses a law that can be read, but not as its writer meant it. */
export function checkMisreadings(text: string, law: WrittenLaw): void {
  const environments = [...law.environments, ...law.exceptions];
  for (const { left, right } of environments) {
    const edge = strayEdge(left.toReversed()) ?? strayEdge(right);
    if (edge)
      throw new NotationError(
        "nothing can stand beyond #, the edge of the word; a comment begins with ;",
        text,
        edge.index,
      );
  }
  for (const part of [law.target, law.change, ...environments.flatMap(({ left, right }) => [left, right])])
    for (const { letters } of part) {
      const besideOthers = part.some((term) => term.letters !== letters);
      if (letters && (PROSE.test(letters.text) || (besideOthers && LONG_RUN.test(letters.text))))
        throw new NotationError(
          `"${letters.text}" looks like a word, not sounds. Write an environment as / _ i, and a comment after ;. ` +
            "If they are sounds, put spaces between them",
          text,
          letters.index,
        );
    }
}

/** Whether a law such as `p t k > b d g`, typed with spaces, is more like several changes than one of a sequence. */
export function looksParallel({ target, change }: WrittenLaw): boolean {
  const [from, to] = [target, change].map((terms) =>
    terms.flatMap(({ body }) => (body.kind === "segment" ? body.segment : [])),
  ) as [Segment[], Segment[]];
  const size = target.length;
  const areApart = new Set(target.map(({ letters }) => letters)).size === size;
  if (
    size < 2 ||
    !areApart ||
    [change.length, new Set(from).size, new Set(to).size].some((count) => count !== size)
  )
    return false;
  if (new Set([...from, ...to].map(kindOfSegment)).size > 1 || from.some((sound, at) => sound === to[at]))
    return false;
  const isShared = (feature: Feature) =>
    [from, to].every((side) => new Set(side.map((sound) => featuresOf(sound)[feature])).size === 1) &&
    featuresOf(from[0]!)[feature] !== featuresOf(to[0]!)[feature];
  return size > 2 || FEATURES.some(isShared);
}

const NUMBERED_CLASS = /(?<=[CV])[1-9](?!\d)/gu;

/** `C1C2 > C2C2` has indexes. `V1 > V2` has tones, since its change names a V2 that the law never matched. */
export function withDigitsAsIndexes(text: string): string {
  const [, target = "", change = "", rest = ""] = /^([^>→⟶⇒]*)([^/!;]*)([^;]*)/u.exec(text)!;
  const numbered = (part: string): string[] => part.match(/[CV][1-9](?!\d)/gu) ?? [];
  const matched = numbered(target + rest);
  const written = numbered(change);
  const areIndexes =
    written.every((name) => matched.includes(name)) &&
    (written.length > 0 || new Set(matched).size < matched.length);
  return areIndexes ? text.replace(NUMBERED_CLASS, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]!) : text;
}
