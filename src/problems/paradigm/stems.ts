import { distance } from "fastest-levenshtein";
import { align } from "../../phonology/alignment.ts";
import type { Coded, Inventory } from "../../phonology/inventory.ts";

export interface Affixes {
  readonly prefix: Coded;
  readonly suffix: Coded;
}

/** What may be left of a form without its affixes, and by how many edits it fits worse than the best cut. */
interface Allomorph {
  readonly text: Coded;
  readonly slack: number;
}

const STEMS_AT_MOST = 40;
const ALLOMORPHS_MIXED = 5;
/** Two allomorphs that differ in more places than this are mixed one difference at a time. */
const DIFFERENCES_MIXED = 4;

/** The lengths that an affix might have on the surface, where rules may have changed it. */
function lengthsOf(affix: Coded, piece: (length: number) => Coded) {
  const lengths = (affix === "" ? [0] : [0, -1, 1, -2])
    .map((more) => affix.length + more)
    .filter((length) => length >= 0);
  const edits = lengths.map((length) => distance(affix, piece(length)));
  return lengths.map((length, i) => ({ length, slack: edits[i]! - Math.min(...edits) }));
}

function allomorphsIn(form: Coded, { prefix, suffix }: Affixes): Allomorph[] {
  const heads = lengthsOf(prefix, (length) => form.slice(0, length));
  const tails = lengthsOf(suffix, (length) => form.slice(Math.max(form.length - length, 0)));
  return heads.flatMap((head) =>
    tails.flatMap((tail) => {
      const slack = head.slack + tail.slack;
      const end = form.length - tail.length;
      return slack <= 1 && end > head.length ? { text: form.slice(head.length, end), slack } : [];
    }),
  );
}

/** The forms that take each segment from one allomorph or the other: Palauan daŋəb and dəŋob give daŋob. */
function mixtures(a: Coded, b: Coded, inventory: Inventory): Coded[] {
  const columns = align(inventory.decode(a), inventory.decode(b)).map((column) =>
    column.map((segment) => inventory.encode(segment === null ? [] : [segment])),
  );
  const differing = columns.flatMap(([x, y], at) => (x === y ? [] : at));
  const mixed = (fromSecond: (at: number) => boolean) =>
    columns.map((column, at) => column[Number(fromSecond(at))]).join("");
  if (differing.length > DIFFERENCES_MIXED)
    return differing.flatMap((place) => [mixed((at) => at === place), mixed((at) => at !== place)]);
  return Array.from({ length: 2 ** differing.length }, (_, choice) =>
    mixed((at) => differing.includes(at) && ((choice >> differing.indexOf(at)) & 1) === 1),
  );
}

/** The stems that a row might have: its allomorphs, commonest first, then their mixtures, then looser cuts. */
export function stemsOf(cells: readonly (Affixes & { form: Coded })[], inventory: Inventory): Coded[] {
  const allomorphs = cells.flatMap((cell) => allomorphsIn(cell.form, cell));
  const ranked = (slack: number) => {
    const counts = new Map<Coded, number>();
    for (const allomorph of allomorphs)
      if (allomorph.slack === slack) counts.set(allomorph.text, (counts.get(allomorph.text) ?? 0) + 1);
    return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
  };
  const [close, loose] = [ranked(0), ranked(1)];
  const parents = close.slice(0, ALLOMORPHS_MIXED);
  const mixed = parents.flatMap((a, i) => parents.slice(0, i).flatMap((b) => mixtures(b, a, inventory)));
  const likely = [...new Set([...close, ...mixed])].slice(
    0,
    STEMS_AT_MOST - Math.min(loose.length, STEMS_AT_MOST / 4),
  );
  const stems = [...new Set([...likely, ...loose])].filter(Boolean).slice(0, STEMS_AT_MOST);
  return stems.length > 0 ? stems : [cells[0]!.form];
}
