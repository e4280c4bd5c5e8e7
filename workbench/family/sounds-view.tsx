import { useState } from "preact/hooks";
import type { Project } from "../../src/formats/project.ts";
import { nameOfLanguage } from "../../src/formats/project.ts";
import { count } from "../../src/reports/wording.ts";
import { Shortened } from "../../traces/ui/shortened.tsx";
import type { FamilySet } from "../engine/family.ts";
import { Link } from "../parts/button.tsx";
import { Detail } from "../parts/detail.tsx";
import { matches, SearchBox } from "../parts/search-box.tsx";
import { select, selection } from "../state.ts";
import type { Correspondence } from "./correspondences.ts";
import { correspondenceId, reflexText, shows } from "./correspondences.ts";
import { ReconstructButton, Shortcoming, useFamily } from "./family-bar.tsx";

const REFLEXES_IN_A_TITLE = 6;

const Marked = ({ cells, places }: { cells?: readonly string[]; places: readonly number[] }) => (
  <bdi class="form">
    {cells?.map((cell, at) => (places.includes(at) ? <b key={at}>{cell || "‸"}</b> : cell))}
  </bdi>
);

function Examples({
  project,
  sets,
  chosen,
}: {
  project: Project;
  sets: readonly FamilySet[];
  chosen: Correspondence;
}) {
  const { daughters } = project.reconstruction!;
  const examples = sets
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
      <p class="quiet">It fits {count(examples.length, "cognate set")}.</p>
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

/** The correspondence sets under their proto-sounds, each with the cognate sets that show it. */
export function SoundsView({ project }: { project: Project }) {
  const family = useFamily(project);
  const [query, setQuery] = useState("");
  const { daughters, correspondences } = project.reconstruction!;
  const rows = correspondences.filter(({ sound, reflexes }) =>
    matches(query, [sound, ...reflexes.map(reflexText)]),
  );
  const picked = correspondences.find((one) => correspondenceId(one) === selection.value.correspondence);
  const chosen = picked ?? rows[0];
  return (
    <main class="family-view">
      <section class="work" aria-label="Correspondence sets">
        <div class="bar">
          <ReconstructButton project={project} family={family} />
          <SearchBox label="Find a sound" query={query} onQuery={setQuery} />
        </div>
        <Shortcoming project={project} family={family} />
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
                  onClick={() => select({ correspondence: correspondenceId(row) })}
                >
                  <td class={row.sound === rows[at - 1]?.sound ? "again" : undefined}>
                    <button type="button" class="word" aria-current={row === chosen}>
                      *{row.sound}
                    </button>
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
                  <td>{row.environment}</td>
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
        {chosen && family.value && <Examples project={project} sets={family.value.sets} chosen={chosen} />}
      </Detail>
    </main>
  );
}
