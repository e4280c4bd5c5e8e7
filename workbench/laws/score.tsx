import type { Project } from "../../src/formats/project.ts";
import { nameOfLanguage } from "../../src/formats/project.ts";
import { percent } from "../../src/reports/wording.ts";
import type { ListScore, Score } from "../engine/evidence.ts";
import { WordLinks } from "./word-links.tsx";

const Effects = ({ list: { mended, broken }, first }: { list: ListScore; first: number }) => (
  <>
    {Object.entries({ mended, broken }).map(
      ([effect, words]) =>
        words.length > 0 && (
          <span key={effect} class={`effect ${effect}`}>
            <b>
              {words.length} {effect}
            </b>{" "}
            <WordLinks words={words} first={first} />
          </span>
        ),
    )}
  </>
);

/** How many words the laws derive, and which the last step mended or broke, in each daughter. */
export function ScoreLines({ project, score: { lists, faults } }: { project: Project; score: Score }) {
  const total = (of: "derived" | "words") => lists.reduce((sum, list) => sum + list[of], 0);
  const only = lists.length === 1 ? lists[0] : undefined;
  return (
    <div class="score" data-region tabIndex={-1}>
      {total("words") > 0 && (
        <>
          <p role="status">
            <b>
              {total("derived")} of {total("words")}
            </b>{" "}
            {project.kind === "paradigm" ? "forms" : "words"} derived (
            {percent(total("derived") / total("words"))})
          </p>
          <meter min={0} max={total("words")} value={total("derived")} aria-label="Words derived" />
        </>
      )}
      {faults[0] && (
        <p class="bad" role="alert">
          Line {faults[0].number} is left out: {faults[0].reason}
        </p>
      )}
      {only && <Effects list={only} first={3} />}
      {only && project.kind === "reflexes" && (
        <p class="quiet reward">
          Reward {only.reward.toFixed(3)}: the share of the difference between protoforms and reflexes that
          the laws remove.
        </p>
      )}
      {!only &&
        lists.map((list) => (
          <p key={list.daughter} class="of-daughter">
            <bdi class="clipped">{nameOfLanguage(project, list.daughter!)}</bdi>
            <span class="figure">
              {list.derived} of {list.words}
            </span>
            <span>
              <Effects list={list} first={1} />
            </span>
          </p>
        ))}
    </div>
  );
}
