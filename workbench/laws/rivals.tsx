import type { Project } from "../../src/formats/project.ts";
import { engines } from "../engine/engine.ts";
import { useAnswer } from "../use-answer.ts";
import { RevisionCards } from "./revision-cards.tsx";

/** Other laws that could stand on a line, each with what it would do there. */
export function Rivals({ project, line, laws }: { project: Project; line: string; laws: readonly string[] }) {
  const { value, isCurrent } = useAnswer(
    () => engines.searching.call("rivals", project, line, laws),
    [project, line, laws.join("\n")],
    150,
  );
  return isCurrent && value ? (
    <RevisionCards project={project} revisions={value} action="the rival law" />
  ) : null;
}
