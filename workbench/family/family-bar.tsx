import type { Project } from "../../src/formats/project.ts";
import { engines } from "../engine/engine.ts";
import type { FamilyAnswer } from "../engine/family.ts";
import { SearchButton } from "../parts/search-button.tsx";
import { searchFamily } from "../searching.ts";
import type { Answer } from "../use-answer.ts";
import { useAnswer } from "../use-answer.ts";

export const useFamily = (project: Project, engine = engines.quick, delayMs = 0) =>
  useAnswer(() => engine.call("family", project), [project], delayMs);

export interface FamilyProps {
  readonly project: Project;
  readonly family: Answer<FamilyAnswer>;
}

function shortcomingOf({ project: { reconstruction }, family }: FamilyProps): string | undefined {
  if (!reconstruction) return undefined;
  if (reconstruction.partial) return "This reconstruction was stopped before its end.";
  // Compared here, since the answer may still be that from before a search.
  return family.value && family.value.digest !== reconstruction.madeFrom
    ? "Your words or decisions have changed since this reconstruction."
    : undefined;
}

export const ReconstructButton = (props: FamilyProps) => (
  <SearchButton
    label={props.project.reconstruction ? "Reconstruct again" : "Reconstruct"}
    isUrged={!props.project.reconstruction || shortcomingOf(props) !== undefined}
    onSearch={searchFamily}
  />
);

/** Why what is shown may not be relied on, if it may not. */
export function Shortcoming(props: FamilyProps) {
  const text = props.family.error ?? shortcomingOf(props);
  return text ? (
    <p class="alert" role="status">
      {text}
    </p>
  ) : null;
}
