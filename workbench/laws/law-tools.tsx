import type { CascadeKey, Line, Project } from "../../src/formats/project.ts";
import { cascadeId } from "../../src/formats/project.ts";
import { isLawLine } from "../../src/rules/rule-file.ts";
import { withLineMoved, withToggled } from "../document/law-edits.ts";
import { Button } from "../parts/button.tsx";
import { edit, running, selection } from "../state.ts";

/** What can be done to the chosen law. */
export function LawTools({ cascade, lines }: { cascade: CascadeKey; lines: readonly Line[] }) {
  const at = lines.findIndex(({ id }) => id === selection.value.line);
  const line = running.value ? undefined : lines[at];
  const isLaw = line !== undefined && isLawLine(line.text);
  const act = (label: string, change: (before: Project) => Project) => () =>
    edit({ label: `${label} ${line!.text}`, field: cascadeId(cascade) }, change);
  const move = (name: string, by: -1 | 1, title: string) => (
    <Button
      title={title}
      enabled={!!line?.text && lines[at + by] !== undefined}
      onPress={act("the move of", (before) => withLineMoved(before, cascade, line!.id, by))}
    >
      {name}
    </Button>
  );
  const toggle = (name: string, flag: "off" | "locked", title: string) => (
    <Button
      title={title}
      enabled={isLaw || !!line?.[flag]}
      pressed={!!lines[at]?.[flag]}
      onPress={act(`“${name}” on`, (before) => withToggled(before, cascade, line!.id, flag))}
    >
      {name}
    </Button>
  );
  return (
    <span class="tools aside">
      {move("Earlier", -1, "Move this law up (Alt+↑)")}
      {move("Later", 1, "Move this law down (Alt+↓)")}
      {toggle("Off", "off", "Leave this law out for now")}
      {toggle("Lock", "locked", "A search may not change this law")}
    </span>
  );
}
