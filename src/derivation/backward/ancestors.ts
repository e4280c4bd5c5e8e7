import type { Coded } from "../../phonology/inventory.ts";
import { SoundTables } from "../../rules/segment-table.ts";
import type { InverseCascade } from "./inverse-cascade.ts";
import { intersection, LatticeTooLarge } from "./lattice.ts";
import { likeliest, type PricedWord } from "./likely-paths.ts";

/** A word of a daughter, with the laws that lead to that daughter. */
export interface Reflex {
  readonly cascade: InverseCascade;
  readonly word: Coded;
}

export interface Ancestors {
  /** The likeliest first. The engine derives every reflex from each. None has a boundary that it can do without. */
  readonly candidates: readonly PricedWord[];
  /** Whether it is proved that there is no other among the forms of the ancestor's sounds. */
  readonly exhaustive: boolean;
}

/** Arcs for each segment of a word. Each width is tried if the one before it found nothing, and a narrower if the first is too wide to build. */
const WIDTHS = [30, 120];

/** How many forms of a lattice may be turned down before the rest are left untried. */
const MOST_REJECTED = 500;

const NONE_FOUND: Ancestors = { candidates: [], exhaustive: false };

function search(reflexes: readonly Reflex[], count: number, width: number): Ancestors {
  const preimages = [];
  for (const { cascade, word } of reflexes) {
    const preimage = cascade.preimage(word, width);
    if (!preimage.lattice.start) return { candidates: [], exhaustive: preimage.complete };
    preimages.push(preimage);
  }
  const { ancestor } = reflexes[0]!.cascade;
  const { mark } = SoundTables.of(ancestor.inventory);
  const fits = (form: Coded) => reflexes.every(({ cascade, word }) => cascade.derives(form, word));
  const hasIdleMark = (form: Coded) =>
    form
      .split("")
      .some((_, at) => mark.at(form.charCodeAt(at)) && fits(form.slice(0, at) + form.slice(at + 1)));

  const candidates: PricedWord[] = [];
  let rejected = 0;
  for (const path of likeliest(preimages.map(({ lattice }) => lattice).reduce(intersection), ancestor)) {
    if (candidates.length === count || rejected === MOST_REJECTED) return { candidates, exhaustive: false };
    if (path.word !== "" && fits(path.word) && !hasIdleMark(path.word)) candidates.push(path);
    else rejected++;
  }
  return { candidates, exhaustive: preimages.every(({ complete }) => complete) };
}

/** The `count` likeliest protoforms of a word, or of cognates whose cascades were readied with one ancestor. */
export function ancestorsOf(
  reflexes: readonly Reflex[],
  count: number,
  widths: readonly number[] = WIDTHS,
): Ancestors {
  for (const width of widths)
    try {
      const found = search(reflexes, count, width);
      if (found.candidates.length > 0 || found.exhaustive) return found;
    } catch (error) {
      if (!(error instanceof LatticeTooLarge)) throw error;
      return width === widths[0] && width > 2 ? ancestorsOf(reflexes, count, [width / 4]) : NONE_FOUND;
    }
  return NONE_FOUND;
}
