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
  for (let groups = Array.from(items, (item): Group => [item]); ; ) {
    let [best, most]: [Group[], number] = [[], threshold];
    for (const [at, a] of groups.entries())
      for (const b of groups.slice(0, at)) {
        const likeness = between(a, b);
        if (likeness > most) [best, most] = [[a, b], likeness];
      }
    if (best.length === 0) return groups.sort((a, b) => b.length - a.length || a[0]! - b[0]!);
    groups = [...groups.filter((group) => !best.includes(group)), best.flat().sort((a, b) => a - b)];
  }
}
