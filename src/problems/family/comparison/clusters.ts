/** Some of a list's items, by their indexes. */
export type Group = readonly number[];
export type Likeness = (a: Group, b: Group) => number;

/** The mean likeness of the pairs across two groups, of those that have one. */
export const averageLinkage =
  (between: (a: number, b: number) => number | undefined): Likeness =>
  (a, b) => {
    const known = a.flatMap((i) => b.flatMap((j) => between(i, j) ?? []));
    return known.length > 0 ? known.reduce((sum, one) => sum + one) / known.length : -Infinity;
  };

/** Joins the two groups that are likest, for as long as they are like enough. The largest comes first. */
export function clustered(items: Iterable<number>, between: Likeness, threshold: number): Group[] {
  const groups = new Set<Group>();
  let pairs: { a: Group; b: Group; likeness: number }[] = [];
  const add = (a: Group) => {
    for (const b of groups) pairs.push({ a, b, likeness: between(a, b) });
    groups.add(a);
  };
  for (const item of items) add([item]);
  while (pairs.length > 0) {
    const { a, b, likeness } = pairs.reduce((best, other) => (other.likeness > best.likeness ? other : best));
    if (likeness <= threshold) break;
    groups.delete(a);
    groups.delete(b);
    pairs = pairs.filter((pair) => groups.has(pair.a) && groups.has(pair.b));
    add([...a, ...b].sort((x, y) => x - y));
  }
  return [...groups].sort((a, b) => b.length - a.length || a[0]! - b[0]!);
}
