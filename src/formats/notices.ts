const MOST_RUNS = 12;

/** `3, 9 and 29 to 33`, cut short where there are many. */
export function listed(places: readonly (number | string)[]): string {
  const runs: (number | string)[][] = [];
  for (const place of places) {
    const last = runs.at(-1)?.at(-1);
    if (last !== undefined && Number(place) === Number(last) + 1) runs.at(-1)!.push(place);
    else runs.push([place]);
  }
  const shown = runs
    .slice(0, MOST_RUNS)
    .flatMap((run) => (run.length > 2 ? [`${run[0]} to ${run.at(-1)}`] : run.map(String)));
  const rest = runs.slice(MOST_RUNS).reduce((sum, run) => sum + run.length, 0);
  if (rest > 0) shown.push(`${rest} more`);
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}

export const linesNamed = (lines: readonly number[]): string =>
  `${lines.length === 1 ? "line" : "lines"} ${listed(lines)}`;

export const codePointOf = (character: string): string =>
  `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;

/** Says that something was changed or skipped, and how the user can have it otherwise. */
export type Note = (what: string, remedy?: string) => void;

/** What reading changed or skipped: one sentence for each kind of thing, with all its lines. */
export class Notices {
  private readonly kinds = new Map<string, { lines: number[]; remedy?: string }>();

  add(what: string, line?: number, remedy?: string): void {
    if (!this.kinds.has(what)) this.kinds.set(what, { lines: [], remedy });
    if (line !== undefined) this.kinds.get(what)!.lines.push(line);
  }

  at(line: number | undefined): Note {
    return (what, remedy) => this.add(what, line, remedy);
  }

  get sentences(): string[] {
    return [...this.kinds].map(([what, { lines, remedy }]) => {
      const sorted = [...new Set(lines)].sort((a, b) => a - b);
      return `${what}${sorted.length > 0 ? `: ${linesNamed(sorted)}` : ""}.${remedy ? ` ${remedy}` : ""}`;
    });
  }
}
