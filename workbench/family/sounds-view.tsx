import { useState } from "preact/hooks";
import type { Project } from "../../src/formats/project.ts";
import { nameOfLanguage } from "../../src/formats/project.ts";
import { soundOfPin } from "../../src/problems/project-pins.ts";
import { count } from "../../src/reports/wording.ts";
import { Shortened } from "../../traces/ui/shortened.tsx";
import type { FamilyAnswer } from "../engine/family.ts";
import { Link } from "../parts/button.tsx";
import { Detail } from "../parts/detail.tsx";
import { matches, SearchBox } from "../parts/search-box.tsx";
import { select, selection } from "../state.ts";
import type { Correspondence } from "./correspondences.ts";
import {
  correspondenceAt,
  correspondenceId,
  correspondencesOf,
  reflexText,
  shows,
} from "./correspondences.ts";
import { ReconstructButton, Shortcoming, useFamily } from "./family-bar.tsx";
import { OpenDirections } from "./open-directions.tsx";
import { PinField, Pins, pinOver } from "./pins.tsx";

const REFLEXES_IN_A_TITLE = 6;

const Marked = ({ cells, places }: { cells?: readonly string[]; places: readonly number[] }) => (
  <bdi class="form">
    {cells?.map((cell, at) => (places.includes(at) ? <b key={at}>{cell || "‸"}</b> : cell))}
  </bdi>
);

function Examples({
  project,
  family,
  chosen,
}: {
  project: Project;
  family: FamilyAnswer;
  chosen: Correspondence;
}) {
  const { daughters } = project.reconstruction!;
  const examples = family.sets
    .map((set) => ({
      set,
      places: [...(set.alignment?.keys() ?? [])].filter((at) => shows(set, at, chosen, daughters)),
    }))
    .filter(({ places }) => places.length > 0)
    .sort((a, b) => b.set.words.length - a.set.words.length);
  return (
    <>
      <h2>
        <bdi class="headline">
          *{chosen.sound}
          {daughters.length <= REFLEXES_IN_A_TITLE && ` > ${chosen.reflexes.map(reflexText).join(" : ")}`}
        </bdi>{" "}
        {chosen.environment && <span class="badge">{chosen.environment}</span>}
      </h2>
      <PinField project={project} family={family} correspondence={chosen} />
      <h3>
        It fits {count(examples.length, "cognate set")}
        {chosen.irregular && (
          <span class="quiet">, too few for a sound of its own, and in no one environment</span>
        )}
      </h3>
      <Shortened items={examples} first={50}>
        {(shown) => (
          <div class="scrolling">
            <table class="listing">
              <thead>
                <tr>
                  <th scope="col">protoform</th>
                  {daughters.map((language) => (
                    <th key={language} scope="col">
                      {nameOfLanguage(project, language)}
                    </th>
                  ))}
                  <th scope="col">gloss</th>
                </tr>
              </thead>
              <tbody>
                {shown.map(({ set, places }) => (
                  <tr key={set.id}>
                    <td>
                      <Link onPress={() => select({ view: "protoforms", set: set.id })}>*{set.cited}</Link>
                    </td>
                    {daughters.map((language) => (
                      <td key={language}>
                        <Marked
                          cells={set.words.find((word) => word.language === language)?.alignment}
                          places={places}
                        />
                      </td>
                    ))}
                    <td class="quiet">{set.gloss}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        )}
      </Shortened>
    </>
  );
}

/** The user's sound for a row, or else the one that would fit as well. */
function Standing({ project, row, rival }: { project: Project; row: Correspondence; rival?: string }) {
  const pin = pinOver(project, row);
  if (pin)
    return <bdi class="badge winning">pinned {soundOfPin(pin) !== `*${row.sound}` && soundOfPin(pin)}</bdi>;
  return rival === undefined ? null : <bdi class="badge">or *{reflexText(rival)}</bdi>;
}

/** The correspondence sets under their proto-sounds, each with the cognate sets that show it. */
export function SoundsView({ project }: { project: Project }) {
  const family = useFamily(project);
  const [query, setQuery] = useState("");
  const { daughters, correspondences, directions = [] } = project.reconstruction!;
  const rivals = new Map(
    directions.flatMap((open) =>
      correspondencesOf(open, project.reconstruction!).map((one) => [correspondenceId(one), open.other]),
    ),
  );
  const rows = correspondences.filter(({ sound, reflexes }) =>
    matches(query, [sound, ...reflexes.map(reflexText)]),
  );
  const picked = correspondenceAt(correspondences, selection.value.correspondence);
  const chosen = picked ?? rows[0];
  return (
    <main class="family-view">
      <section class="work" aria-label="Correspondence sets">
        <div class="bar">
          <ReconstructButton project={project} family={family} />
          <SearchBox label="Find a sound" query={query} onQuery={setQuery} />
        </div>
        <Shortcoming project={project} family={family} />
        <div class="decisions" data-region tabIndex={-1}>
          <OpenDirections project={project} />
          <Pins project={project} family={family.value} />
        </div>
        <div class="scrolling correspondences">
          <table class="listing">
            <thead>
              <tr>
                <th scope="col">sound</th>
                <th
                  scope="col"
                  title="Places that attest every reflex, and after + those that attest only some"
                >
                  places
                </th>
                {daughters.map((language) => (
                  <th key={language} scope="col">
                    {nameOfLanguage(project, language)}
                  </th>
                ))}
                <th scope="col">environment</th>
              </tr>
            </thead>
            <tbody>
              {rows.map((row, at) => (
                <tr
                  key={correspondenceId(row)}
                  class={row === chosen ? "chosen" : undefined}
                  onClick={() => select({ correspondence: row })}
                >
                  <td class={row.sound === rows[at - 1]?.sound ? "again" : undefined}>
                    <button type="button" class="word" aria-current={row === chosen}>
                      *{row.sound}
                    </button>
                    <Standing project={project} row={row} rival={rivals.get(correspondenceId(row))} />
                  </td>
                  <td>
                    {row.places}
                    {!!row.partial && <small class="quiet"> + {row.partial} in part</small>}
                  </td>
                  {row.reflexes.map((reflex, language) => (
                    <td key={language} class={reflex === row.sound || reflex === null ? "quiet" : undefined}>
                      {reflexText(reflex)}
                    </td>
                  ))}
                  <td>{row.irregular ? <span class="quiet">irregular</span> : row.environment}</td>
                </tr>
              ))}
            </tbody>
          </table>
          {rows.length === 0 && <p class="empty">No correspondence has that sound.</p>}
        </div>
      </section>
      <Detail
        label="The chosen correspondence"
        shown={chosen && correspondenceId(chosen)}
        isChosen={!!picked}
        isCurrent={family.isCurrent}
        onClose={() => select({ correspondence: undefined })}
      >
        {chosen && family.value && (
          // The first is shown unasked. Once it is worked on it must stay, whatever the search box holds.
          <div onFocusIn={() => select({ correspondence: chosen })}>
            <Examples project={project} family={family.value} chosen={chosen} />
          </div>
        )}
      </Detail>
    </main>
  );
}
