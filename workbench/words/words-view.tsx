import { useMemo } from "preact/hooks";
import type { Project } from "../../src/formats/project.ts";
import type { Transcription } from "../../src/formats/transcriptions.ts";
import { TRANSCRIPTIONS } from "../../src/formats/transcriptions.ts";
import { languagesOfProject } from "../../src/problems/project-tasks.ts";
import { engines } from "../engine/engine.ts";
import { Symbols } from "../parts/symbols.tsx";
import { searchFamily, searchLaws } from "../searching.ts";
import { edit, running } from "../state.ts";
import { useAnswer } from "../use-answer.ts";
import { TableEditor } from "./table-editor.tsx";

const KINDS: Record<Project["kind"], string> = {
  reflexes: "An ancestor and a daughter",
  family: "Related languages, to reconstruct",
  paradigm: "A table of inflections",
};

interface ChoiceProps {
  readonly label: string;
  readonly value?: string;
  readonly options: Readonly<Record<string, string>>;
  readonly onChoose: (value: string) => void;
}

const Choice = ({ label, value = "", options, onChoose }: ChoiceProps) => (
  <label>
    {label}
    <select value={value} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
      {Object.entries(options).map(([key, name]) => (
        <option key={key} value={key}>
          {name}
        </option>
      ))}
    </select>
  </label>
);

function languagesOrNone(project: Project) {
  try {
    return languagesOfProject(project);
  } catch {
    // The worker reads the same table, and says what is wrong with it.
    return { names: project.table.header, from: undefined, to: undefined, hasAncestor: false };
  }
}

const named = (names: readonly string[]) => Object.fromEntries(names.map((name) => [name, name]));

export function TableView({ project }: { project: Project }) {
  const { kind, options, table } = project;
  const { value, error } = useAnswer(() => engines.quick.call("read", project), [kind, options, table], 150);
  const readings = useMemo(() => new Map(value?.rows), [value]);
  const { names, from, to, hasAncestor } = useMemo(() => languagesOrNone(project), [table]);
  const set = (change: Project["options"]) =>
    edit((before) => ({ ...before, options: { ...before.options, ...change } }));
  const setKind = (chosen: string) => {
    const languages =
      chosen === "reflexes"
        ? { from, to }
        : { from: chosen === "family" && hasAncestor ? from : undefined, to: undefined };
    edit((before) => ({
      ...before,
      kind: chosen as Project["kind"],
      options: { ...before.options, ...languages },
    }));
  };
  return (
    <main class="words-view">
      <fieldset class="bar fields" disabled={running.value !== undefined}>
        <Choice label="The table holds" value={kind} options={KINDS} onChoose={setKind} />
        {kind === "reflexes" && (
          <Choice
            label="Ancestor"
            value={options.from}
            options={named(names)}
            onChoose={(name) => set({ from: name })}
          />
        )}
        {kind === "reflexes" && (
          <Choice
            label="Daughter"
            value={options.to}
            options={named(names)}
            onChoose={(name) => set({ to: name })}
          />
        )}
        {kind === "family" && (
          <Choice
            label="Your protoforms"
            value={options.from}
            options={{ "": "None", ...named(names) }}
            onChoose={(name) => set({ from: name || undefined })}
          />
        )}
        {kind === "family" && (
          <Choice
            label="A row holds"
            value={options.byMeaning ? "meaning" : ""}
            options={{ "": "Cognates", meaning: "Words of one meaning" }}
            onChoose={(row) => set({ byMeaning: row ? true : undefined })}
          />
        )}
        <Choice
          label="Transcription"
          value={options.transcription ?? "ipa"}
          options={named(Object.keys(TRANSCRIPTIONS))}
          onChoose={(name) => set({ transcription: name === "ipa" ? undefined : (name as Transcription) })}
        />
        <button
          type="button"
          class="primary aside"
          disabled={error !== undefined}
          onClick={() => (kind === "family" ? searchFamily() : searchLaws(kind === "paradigm"))}
        >
          {kind === "family" ? "Reconstruct" : "Find laws"}
        </button>
      </fieldset>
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
      <TableEditor project={project} readings={readings} />
      <Symbols />
    </main>
  );
}
