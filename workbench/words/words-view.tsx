import type { Project } from "../../src/formats/project.ts";
import { nameOfLanguage } from "../../src/formats/project.ts";
import type { Transcription } from "../../src/formats/transcriptions.ts";
import { TRANSCRIPTIONS } from "../../src/formats/transcriptions.ts";
import { engines } from "../engine/engine.ts";
import { CONTROLS } from "../engine/page-terms.ts";
import { SearchButton } from "../parts/search-button.tsx";
import { TextField } from "../parts/text-field.tsx";
import { searchFamily, searchLaws } from "../searching.ts";
import { edit, running } from "../state.ts";
import { useAnswer } from "../use-answer.ts";
import { TableEditor } from "./table-editor.tsx";
import { TableTools } from "./table-tools.tsx";

const REST_MS = 150;

const KINDS: Record<Project["kind"], string> = {
  reflexes: CONTROLS["verner induce"],
  family: CONTROLS["verner reconstruct"],
  paradigm: "A table of inflections",
};

interface ChoiceProps {
  readonly label: string;
  readonly value?: string;
  readonly options: readonly (readonly [value: string, name: string])[];
  readonly onChoose: (value: string) => void;
}

const Choice = ({ label, value = "", options, onChoose }: ChoiceProps) => (
  <label>
    {label}
    <select
      value={value}
      disabled={!!running.value}
      onChange={({ currentTarget }) => onChoose(currentTarget.value)}
    >
      {options.map(([key, name]) => (
        <option key={key} value={key}>
          {name}
        </option>
      ))}
    </select>
  </label>
);

const withOptions = (project: Project, change: Project["options"]): Project => ({
  ...project,
  options: { ...project.options, ...change },
});

const set = (label: string, change: Project["options"]) =>
  edit({ label: `the change of “${label}”` }, (before) => withOptions(before, change));

function Languages({ project }: { project: Project }) {
  const { kind, options, table } = project;
  const { value: found } = useAnswer(() => engines.quick.call("languages", project), [table], REST_MS);
  const offered = new Set(
    [...(found?.all ?? table.columns.map(({ id }) => id)), options.from ?? [], options.to ?? []].flat(),
  );
  const names = [...offered].map((language) => [language, nameOfLanguage(project, language)] as const);
  const setKind = (chosen: string) => {
    const isOfPairs = chosen === "reflexes";
    const from =
      isOfPairs || (chosen === "family" && found?.hasAncestor) ? (options.from ?? found?.from) : undefined;
    // The daughter that has laws already, so that they come back with the kind.
    const worked = project.cascades.findLast((cascade) => cascade.kind === "reflexes")?.daughters[0];
    edit({ label: "the change of what the table holds" }, (before) => ({
      ...withOptions(before, { from, to: isOfPairs ? (worked ?? found?.to) : undefined }),
      kind: chosen as Project["kind"],
    }));
  };
  const language = (option: "from" | "to", none?: string) => {
    const label = CONTROLS[`--${option}`];
    const empty = none ?? (options[option] === undefined ? "Choose" : undefined);
    return (
      <Choice
        label={label}
        value={options[option]}
        options={empty ? [["", empty], ...names] : names}
        onChoose={(chosen) => set(label, { [option]: chosen || undefined })}
      />
    );
  };
  return (
    <>
      <Choice label="The table holds" value={kind} options={Object.entries(KINDS)} onChoose={setKind} />
      {kind !== "paradigm" && language("from", kind === "family" ? "Unknown" : undefined)}
      {kind === "reflexes" && language("to")}
      {kind === "family" && (
        <Choice
          label="Words are grouped as"
          value={options.byMeaning ? "meaning" : ""}
          options={Object.entries({ "": "Cognates", meaning: CONTROLS["--by-meaning"] })}
          onChoose={(chosen) => set("Words are grouped as", { byMeaning: chosen ? true : undefined })}
        />
      )}
    </>
  );
}

const Spelling = ({ project: { options } }: { project: Project }) => (
  <>
    <Choice
      label={CONTROLS["--transcription"]}
      value={options.transcription ?? "ipa"}
      options={Object.keys(TRANSCRIPTIONS).map((name) => [name, name === "ipa" ? "IPA" : name])}
      onChoose={(name) =>
        set(CONTROLS["--transcription"], {
          transcription: name === "ipa" ? undefined : (name as Transcription),
        })
      }
    />
    {/* biome-ignore lint/a11y/noLabelWithoutControl: the field is an input */}
    <label title="Characters that are sounds in your words, though they look like punctuation, such as ? or '">
      {CONTROLS["--sounds"]}
      <TextField
        class="short"
        data-ipa
        field="sounds"
        action={`the change of “${CONTROLS["--sounds"]}”`}
        value={options.sounds ?? ""}
        change={(before, sounds) => withOptions(before, { sounds })}
      />
    </label>
    <label class="check" title="Do not read g as ɡ, a colon as ː, and the like">
      <input
        type="checkbox"
        checked={options.fold === false}
        disabled={!!running.value}
        onChange={({ currentTarget }) => set(CONTROLS["--no-fold"], { fold: !currentTarget.checked })}
      />
      {CONTROLS["--no-fold"]}
    </label>
  </>
);

export function WordsView({ project }: { project: Project }) {
  const { kind, options, table } = project;
  const { value, error, isCurrent } = useAnswer(
    () => engines.quick.call("read", project),
    [kind, options, table],
    REST_MS,
  );
  return (
    <main class="words-view">
      <div class="bar fields">
        <SearchButton
          label={kind === "family" ? "Reconstruct" : "Find laws"}
          disabled={isCurrent && error !== undefined}
          onSearch={() => (kind === "family" ? searchFamily() : searchLaws(false))}
        />
        <Languages project={project} />
        <Spelling project={project} />
      </div>
      <TableTools project={project} />
      <TableEditor project={project} readings={value?.rows} isCurrent={isCurrent} />
      {error && (
        <p class="alert" role="alert">
          {error}
        </p>
      )}
      {value && value.notices.length > 0 && (
        <ul class="notices" aria-label="How the table was read">
          {value.notices.map((notice) => (
            <li key={notice}>{notice}</li>
          ))}
        </ul>
      )}
    </main>
  );
}
