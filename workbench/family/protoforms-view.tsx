import { useState } from "preact/hooks";
import type { Project } from "../../src/formats/project.ts";
import { spaced } from "../../src/phonology/word.ts";
import { written } from "../../src/reports/wording.ts";
import { RowList } from "../../traces/ui/row-list.tsx";
import type { FamilySet } from "../engine/family.ts";
import { Button } from "../parts/button.tsx";
import { Detail } from "../parts/detail.tsx";
import { matches, SearchBox } from "../parts/search-box.tsx";
import { running, select, selection } from "../state.ts";
import { Confidence } from "./confidence.tsx";
import { ReconstructButton, Shortcoming, useFamily } from "./family-bar.tsx";
import { SetPanel } from "./set-panel.tsx";

const formsOf = ({ words }: FamilySet) => [
  ...new Set(words.map(({ segments }) => written(spaced(segments)))),
];

const hasLoan = ({ words }: FamilySet) => words.some(({ donors }) => donors);

/** Below this a protoform is likelier wrong than right. */
const UNSURE = 0.5;

const FILTERS = {
  All: () => true,
  Irregular: ({ words }: FamilySet) => words.some(({ output, isDerived }) => output && !isDerived),
  Unsure: ({ confidence = 1 }: FamilySet) => confidence < UNSURE,
  Loans: hasLoan,
  Yours: ({ kept, givenOn, departed, words }: FamilySet) =>
    !!(kept ?? givenOn) || departed.length > 0 || words.some(({ move }) => move),
};

function Remark({ set }: { set: FamilySet }) {
  const tested = set.words.filter(({ output }) => output);
  const derived = tested.filter(({ isDerived }) => isDerived).length;
  return (
    <span class="clipped">
      {tested.length > 0 && (
        <span class={derived < tested.length ? "bad" : "quiet"}>
          {derived} of {tested.length}
        </span>
      )}{" "}
      {hasLoan(set) && <span class="badge loan">loan</span>}
    </span>
  );
}

const Standing = ({ set }: { set: FamilySet }) => (
  <span class="clipped">
    {(set.kept ?? set.givenOn) ? (
      <span class={set.instead ? "badge failed" : "badge winning"}>
        {set.instead ? "questioned" : "yours"}
      </span>
    ) : (
      <Confidence share={set.confidence} />
    )}
  </span>
);

export function ProtoformsView({ project }: { project: Project }) {
  const family = useFamily(project);
  const [filter, setFilter] = useState<keyof typeof FILTERS>("All");
  const [query, setQuery] = useState("");
  const sets = (project.reconstruction && family.value?.sets) || [];
  const picked = sets.find(({ id }) => id === selection.value.set);
  // The chosen set stays in the list when an edit has made it regular.
  const rows = sets.filter(
    (set) =>
      (FILTERS[filter](set) || set === picked) &&
      matches(query, [set.cited, set.typed, set.gloss, ...formsOf(set)]),
  );
  const chosen = picked ?? rows[0];
  const absent = running.value ? "Comparing the languages…" : "Nothing is reconstructed yet.";
  return (
    <main class="family-view">
      <section class="work word-list" aria-label="Protoforms">
        <div class="bar">
          <ReconstructButton project={project} family={family} />
          {sets.length > 0 && (
            <>
              <span class="tools">
                {Object.entries(FILTERS)
                  .filter(([name, test]) => name === filter || sets.some(test))
                  .map(([name, test]) => (
                    <Button
                      key={name}
                      pressed={name === filter}
                      onPress={() => setFilter(name as typeof filter)}
                    >
                      {name} {sets.filter(test).length}
                    </Button>
                  ))}
              </span>
              <SearchBox label="Find a set" query={query} onQuery={setQuery} />
            </>
          )}
        </div>
        <Shortcoming project={project} family={family} />
        <div class="row heads">
          <span>protoform</span>
          <span>gloss</span>
          <span>reflexes</span>
          <span>derived</span>
          <span>confidence</span>
        </div>
        <RowList
          label="Protoforms"
          rows={rows}
          selected={rows.indexOf(chosen!)}
          keyOf={({ id }) => id}
          onSelect={({ id }) => select({ set: id })}
          empty={project.reconstruction ? (family.value ? "No set matches." : "") : absent}
        >
          {(set) => (
            <div class="row">
              <bdi class={set.cited ? "form clipped" : "quiet clipped"}>
                {set.cited ? `*${set.cited}` : "none"}
              </bdi>
              <bdi class="quiet clipped">{set.gloss}</bdi>
              <bdi class="form clipped">{formsOf(set).join(", ")}</bdi>
              <Remark set={set} />
              <Standing set={set} />
            </div>
          )}
        </RowList>
      </section>
      <Detail
        label="The chosen set"
        shown={chosen?.id}
        isChosen={!!picked}
        isCurrent={family.isCurrent}
        onClose={() => select({ set: undefined })}
      >
        {chosen && (
          // The first set is shown unasked. Once it is worked on it must stay, though an edit takes it off the list.
          <div onFocusIn={() => select({ set: chosen.id })}>
            <SetPanel project={project} sets={sets} set={chosen} />
          </div>
        )}
      </Detail>
    </main>
  );
}
