import { align } from "../../src/phonology/alignment.ts";
import type { Word } from "../../src/phonology/word.ts";
import type { Example } from "../../src/problems/task.ts";
import { isDerived } from "../inspection/words.ts";

export const Form = ({ word }: { word: Word }) => <bdi class="form clipped">{word.join("") || "∅"}</bdi>;

/** What the laws give, with the segments that differ from the target marked. */
export function Output({ example }: { example: Pick<Example, "output" | "target"> }) {
  if (isDerived(example)) return <bdi class="form clipped good">{example.output.join("") || "∅"}</bdi>;
  return (
    <bdi class="form clipped">
      {align(example.output, example.target).map(([segment, wanted], at) =>
        segment === wanted ? (
          segment
        ) : (
          <mark key={at} class={segment ? undefined : "gap"}>
            {segment}
          </mark>
        ),
      )}
    </bdi>
  );
}
