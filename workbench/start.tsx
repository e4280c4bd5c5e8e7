import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import daughters from "../examples/daughters.csv?raw";
import hawaiian from "../examples/hawaiian.tsv?raw";
import sanskrit from "../examples/sanskrit.tsv?raw";
import turkish from "../examples/turkish-nouns.tsv?raw";
import type { Project } from "../src/formats/project.ts";
import type { Source } from "../src/formats/source.ts";
import { textSource } from "../src/formats/source.ts";
import type { TableOptions } from "../src/formats/table.ts";
import { checkLimit } from "../src/limits.ts";
import { count } from "../src/reports/wording.ts";
import { engines } from "./engine/engine.ts";
import { begin, message, reporting, show } from "./state.ts";
import type { Kept } from "./storage.ts";
import { forget, keptProjects } from "./storage.ts";
import { useAnswer } from "./use-answer.ts";

const EXAMPLES = [
  { name: "Hawaiian", about: "Laws from Proto-Polynesian", text: hawaiian },
  { name: "Sanskrit", about: "The ruki rule", text: sanskrit },
  { name: "Polynesian", about: "Four daughters, and no ancestor", text: daughters },
  { name: "Turkish nouns", about: "Stems and vowel harmony", text: turkish },
];

const openSources = (sources: readonly Source[], options?: TableOptions) =>
  engines.quick.call("open", sources, options).then(begin);

export async function openFiles(files: readonly File[], options?: TableOptions) {
  for (const { name, size } of files) checkLimit("fileBytes", size, name);
  await openSources(
    await Promise.all(
      files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
    ),
    options,
  );
}

/** The files that were last refused, which may only need a sheet or an encoding named. */
export const refused = signal<readonly File[] | undefined>(undefined);

export const tryFiles = (files: readonly File[], options?: TableOptions) =>
  openFiles(files, options).then(
    () => {
      refused.value = undefined;
    },
    (error) => {
      [message.value, refused.value] = [error.message, files];
    },
  );

function Retry({ files }: { files: readonly File[] }) {
  const option = /\.xlsx$/i.test(files[0]!.name) ? "sheet" : "encoding";
  const retry = (event: SubmitEvent) => {
    event.preventDefault();
    tryFiles(files, { [option]: new FormData(event.currentTarget as HTMLFormElement).get("value") });
  };
  return (
    <form class="fields" onSubmit={retry}>
      <label>
        {option === "sheet" ? "Sheet" : "Encoding"} of {files[0]!.name}
        <input name="value" required placeholder={option === "sheet" ? "Sheet1" : "windows-1252"} />
      </label>
      <button type="submit">Read it again</button>
    </form>
  );
}

export function Start({ embedded }: { embedded: Project | null }) {
  const [pasted, setPasted] = useState("");
  const [removals, setRemovals] = useState(0);
  const { value: kept = [] } = useAnswer(keptProjects, [removals]);
  const remove = async ({ id, project }: Kept) => {
    if (!confirm(`Delete “${project.name}” from this browser?`)) return;
    await forget(id);
    setRemovals(removals + 1);
  };
  return (
    <main class="start">
      <h2>Find the sound laws in your words</h2>
      <p class="quiet">Everything runs in this page. Your words go nowhere.</p>
      <textarea
        class="form"
        aria-label="Your words"
        placeholder={
          "Paste columns from a spreadsheet, or drop a file anywhere.\n\n*mata\tmaka\n*tolu\tkolu\n*kutu\tʔuku"
        }
        spellcheck={false}
        value={pasted}
        onInput={({ currentTarget }) => setPasted(currentTarget.value)}
      />
      <p class="bar">
        <button
          type="button"
          class="primary"
          disabled={pasted.trim() === ""}
          onClick={() => reporting(openSources([textSource("Pasted words", pasted)]))}
        >
          Read these words
        </button>
        <label class="button">
          Open a file…
          <input
            class="unseen"
            type="file"
            multiple
            onChange={({ currentTarget }) => tryFiles([...currentTarget.files!])}
          />
        </label>
        <span class="quiet">TSV, CSV, xlsx, LingPy, CLDF or a saved project</span>
      </p>
      {refused.value && /--(sheet|encoding)/.test(message.value ?? "") && <Retry files={refused.value} />}
      <h3>Or start from an example</h3>
      <div class="cards">
        {embedded && (
          <button type="button" onClick={() => begin(embedded)}>
            <b>{embedded.name}</b>As it came with this page
          </button>
        )}
        {EXAMPLES.map(({ name, about, text }) => (
          <button key={name} type="button" onClick={() => reporting(openSources([textSource(name, text)]))}>
            <b>{name}</b>
            {about}
          </button>
        ))}
      </div>
      {kept.length > 0 && <h3>Kept in this browser</h3>}
      <ul class="kept">
        {kept.map((one) => (
          <li key={one.id}>
            <button type="button" class="word" onClick={() => show(one)}>
              {one.project.name}
            </button>
            <span class="quiet">
              {count(one.project.table.rows.length, "row")}, {new Date(one.time).toLocaleString()}
            </span>
            <button
              type="button"
              class="aside"
              aria-label={`Delete ${one.project.name}`}
              onClick={() => remove(one)}
            >
              Delete
            </button>
          </li>
        ))}
      </ul>
    </main>
  );
}
