import type { ReplaceFindings } from "../../src/problems/replace/task.ts";
import { count } from "../../src/reports/wording.ts";

const MISSES_SHOWN = 10;

const quoted = (text: string) => JSON.stringify(text);

export function printResult({ programs, misses }: ReplaceFindings): string {
  const width = String(programs.length).length;
  return [
    ...programs.map(
      ([from, to], at) => `${String(at + 1).padStart(width)}. replace(${quoted(from)}, ${quoted(to)})`,
    ),
    programs.length > 0 ? "" : "No program.",
    misses.length > 0 ? `${count(misses.length, "example")} not derived:` : "Every example is derived.",
    ...misses
      .slice(0, MISSES_SHOWN)
      .map(
        ({ input, output, target }) => `  ${quoted(input)} gives ${quoted(output)}, not ${quoted(target)}`,
      ),
    ...(misses.length > MISSES_SHOWN
      ? [`  and ${misses.length - MISSES_SHOWN} more, which --json lists`]
      : []),
  ].join("\n");
}
