import type { CascadeKey, Line, Project } from "../../src/formats/project.ts";
import { linesOf, newId, withLines } from "../../src/formats/project.ts";
import { isLawLine } from "../../src/rules/rule-file.ts";

export const textOf = (lines: readonly Line[]) => lines.map(({ text }) => text).join("\n");

/** How many items two lists share at their start, and then at their end. */
export function sharedEnds<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>): [number, number] {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [start, end];
}

/**
 * The lines of an edited text. One that is unchanged keeps its id, its lock and its switch, wherever it now stands, and
 * so does the one that was typed in. A lock never passes to a law that was pasted over several.
 */
function linesAfterEdit(lines: readonly Line[], texts: readonly string[]): Line[] {
  const [start, end] = sharedEnds(
    lines.map(({ text }) => text),
    texts,
  );
  const open = new Set(lines.slice(start, lines.length - end));
  const changed = texts.slice(start, texts.length - end);
  const same = changed.map((text) => [...open].find((line) => line.text === text && open.delete(line)));
  const isOneLine = open.size === 1 || (open.size === 2 && changed.length === 1);
  const [typedIn, at] = [isOneLine ? [...open][0] : undefined, same.indexOf(undefined)];
  const edited = changed.map((text, nth): Line => {
    if (same[nth] || !typedIn || nth !== at) return same[nth] ?? { id: newId(), text };
    return text.trim() === "" ? { id: typedIn.id, text } : { ...typedIn, text };
  });
  return [...lines.slice(0, start), ...edited, ...lines.slice(lines.length - end)];
}

/** A law that is typed on a family's branch is locked, since the next reconstruction finds all the others anew. */
export function withLawText(project: Project, key: CascadeKey, text: string): Project {
  const before = linesOf(project, key);
  const lines = linesAfterEdit(before, text.split(/\r\n?|\n/)).map((line) => {
    if (before.includes(line)) return line;
    const { locked, ...plain } = line;
    return isLawLine(line.text) && (locked || key.kind === "family") ? { ...plain, locked: true } : plain;
  });
  return withLines(project, key, lines);
}

export function withToggled(project: Project, key: CascadeKey, id: string, flag: "locked" | "off"): Project {
  const toggled = ({ [flag]: isSet, ...line }: Line) => (isSet ? line : { ...line, [flag]: true }) as Line;
  return withLines(
    project,
    key,
    linesOf(project, key).map((line) => (line.id === id ? toggled(line) : line)),
  );
}

export function withLineMoved(project: Project, key: CascadeKey, id: string, by: -1 | 1): Project {
  const lines = linesOf(project, key);
  const at = lines.findIndex((line) => line.id === id);
  if (at < 0 || !lines[at + by]) return project;
  return withLines(project, key, lines.with(at, lines[at + by]!).with(at + by, lines[at]!));
}
