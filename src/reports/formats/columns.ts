import stringWidth from "string-width";

const GAP = "  ";
/** A wider cell does not widen its column: its row goes on in the next line. */
const WIDEST = 48;

/** Lines of cells that line up on a terminal, where combining marks take no room. */
export function columns(
  rows: readonly (readonly string[])[],
  rightAligned: readonly boolean[] = [],
): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [at, cell] of row.entries()) {
      const width = stringWidth(cell);
      widths[at] = Math.max(widths[at] ?? 0, width > WIDEST ? 0 : width);
    }
  return rows.flatMap((row) => {
    const lines = [""];
    let end = 0;
    for (const [at, cell] of row.entries()) {
      const room = widths[at]! - stringWidth(cell);
      const padding = " ".repeat(Math.max(room, 0));
      end += widths[at]! + GAP.length;
      lines.push(lines.pop() + (rightAligned[at] ? padding + cell : cell + padding) + GAP);
      if (room < 0 && row.slice(at + 1).some(Boolean)) lines.push(" ".repeat(end));
    }
    return lines.map((line) => line.trimEnd());
  });
}
