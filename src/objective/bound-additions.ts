import { groupBy, tally } from "../grouping.ts";
import type { Coded } from "../phonology/inventory.ts";
import type { Link } from "./aligner.ts";

export type Edge = "start" | "end";

interface Aligned {
  readonly reflex: Coded;
  readonly links: readonly Link[];
}

/** An addition is bound to a sound if it stands beside this share of that sound's places, and hardly elsewhere. */
const BOUND_FROM = 0.75;
const FEWEST = 3;

/** What a reflex adds at an edge, and its sound next to that. */
function additionAt(edge: Edge, { reflex, links }: Aligned): { added: Coded; beside: string } {
  if (edge === "start") {
    const length = links.findIndex(([at]) => at >= 0);
    return { added: reflex.slice(0, length), beside: reflex.charAt(length) };
  }
  const cut = reflex.length - (links.length - 1 - links.findLastIndex(([at]) => at >= 0));
  return { added: reflex.slice(cut), beside: reflex.charAt(cut - 1) };
}

/**
 * Tells the edges of a reflex whose added sounds go with one neighbour, as where every final t became tra. Those are
 * the work of sound laws, since an affix takes no account of the sound beside it.
 */
export function boundEdges(words: readonly Aligned[]): (word: Aligned) => Edge[] {
  const bound = new Set<string>();
  for (const edge of ["start", "end"] as const) {
    const additions = words.map((word) => additionAt(edge, word));
    const totals = tally(additions.map(({ added }) => added));
    for (const [beside, alike] of groupBy(additions, (addition) => addition.beside))
      for (const [added, count] of tally(alike.map((addition) => addition.added)))
        if (
          2 * alike.length < words.length &&
          count >= Math.max(FEWEST, BOUND_FROM * Math.max(alike.length, totals.get(added)!))
        )
          bound.add(edge + beside + added);
  }
  return (word) =>
    (["start", "end"] as const).filter((edge) => {
      const { added, beside } = additionAt(edge, word);
      return added.length > 1 && bound.has(edge + beside + added);
    });
}
