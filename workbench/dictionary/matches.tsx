import type { Project } from "../../src/formats/project.ts";
import { departures, oneIn, rivalsOf } from "../../src/reports/etymology-tables.ts";
import { count, percent, starred, written } from "../../src/reports/wording.ts";
import { Shortened } from "../../traces/ui/shortened.tsx";
import { hasPair, takesPairs, withPair } from "../document/dictionary-edits.ts";
import type { Match, Reflexes } from "../engine/dictionary.ts";
import { Button } from "../parts/button.tsx";
import { saveFile } from "../parts/save-file.ts";
import { edit, running } from "../state.ts";

const Form = ({ form, gloss }: { form: string; gloss?: string }) => (
  <>
    <bdi class="form">{form}</bdi> {gloss && <bdi class="quiet">‘{gloss}’</bdi>}
  </>
);

const add = (matches: readonly Match[]) =>
  edit({ label: `the adding of ${count(matches.length, "word")}` }, (before) =>
    matches.reduce((project, { pair }) => withPair(project, pair), before),
  );

function MatchCard({ project, match }: { project: Project; match: Match }) {
  const steps = match.steps.map((form, step) => `${written(form)} (${match.lawTexts[step]})`);
  const remarks = [departures(match), rivalsOf(match)].filter(Boolean).join("; ");
  const isAdded = takesPairs(project) && hasPair(project, match.pair);
  return (
    <li class="match">
      <div>
        <p>
          <Form form={starred(match.etymon)} gloss={match.protoformGloss} /> &gt;{" "}
          <Form form={written(match.reflex)} gloss={match.gloss} />
        </p>
        <p class="quiet">
          <bdi>{steps.join(" → ") || "No law applies"}</bdi>
          {remarks && <span class="departs"> · {remarks}</span>}
        </p>
      </div>
      <p class="odds">
        <b>{percent(match.confidence!)}</b>
        <span class="quiet">by luck {oneIn(match.luck)}</span>
      </p>
      {takesPairs(project) && (
        <Button enabled={!isAdded && !running.value} onPress={() => add([match])}>
          {isAdded ? "Added" : "Add"}
        </Button>
      )}
    </li>
  );
}

/** The etymologies that a search proposes, the surest first. */
export function Matches({ project, found }: { project: Project; found: Reflexes & { isCurrent: boolean } }) {
  const { searched, table, isCurrent } = found;
  const matches = found.matches.toSorted((a, b) => b.confidence! - a.confidence! || a.luck - b.luck);
  const left = takesPairs(project) ? matches.filter(({ pair }) => !hasPair(project, pair)) : [];
  return (
    <>
      <div class="bar">
        <span role="status">
          <b>{count(matches.length, "new match", "new matches")}</b> for{" "}
          {count(searched.protoforms, "protoform")} among {count(searched.words, "word")}
          {searched.known > 0 && `, besides ${searched.known} in your table`}
        </span>
        {matches.length > 0 && (
          <span class="aside tools">
            {takesPairs(project) && (
              <Button enabled={left.length > 0 && !running.value} onPress={() => add(left)}>
                Add all to the table
              </Button>
            )}
            <Button onPress={() => saveFile(`${project.name} etymologies.tsv`, table)}>Download these</Button>
          </span>
        )}
      </div>
      <div class="body">
        {!isCurrent && <p class="remark">The laws or the lists have changed since. Search again.</p>}
        {matches.length > 0 && (
          <p class="quiet key">
            The percentage is the chance that the word is this protoform’s reflex. By luck is the chance that
            a dictionary of this size would hold so good a match anyway.
          </p>
        )}
        <Shortened items={matches} first={100}>
          {(shown) => (
            <ul>
              {shown.map((match) => (
                <MatchCard key={match.pair.newRow} project={project} match={match} />
              ))}
            </ul>
          )}
        </Shortened>
        {found.notices.map((notice) => (
          <p key={notice} class="quiet key">
            {notice}
          </p>
        ))}
      </div>
    </>
  );
}
