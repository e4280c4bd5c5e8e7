import { useState } from "preact/hooks";
import daughters from "../examples/daughters.csv?raw";
import hawaiian from "../examples/hawaiian.tsv?raw";
import sanskrit from "../examples/sanskrit.tsv?raw";
import turkish from "../examples/turkish-nouns.tsv?raw";
import type { Project } from "../src/formats/project.ts";
import { textSource } from "../src/formats/source.ts";
import { count } from "../src/reports/wording.ts";
import { begin, reopen } from "./keeping.ts";
import { openSources, tryFiles } from "./opening.ts";
import { FileButton } from "./parts/file-button.tsx";
import { fileNote, timeOf } from "./parts/times.ts";
import { reporting } from "./state.ts";
import { forget, keptProjects } from "./storage.ts";
import { useAnswer } from "./use-answer.ts";

const EXAMPLES = [
  { name: "Hawaiian", about: "Laws from Proto-Polynesian", text: hawaiian },
  { name: "Sanskrit", about: "The ruki rule", text: sanskrit },
  { name: "Polynesian", about: "Four daughters, and no ancestor", text: daughters },
  { name: "Turkish nouns", about: "Stems and vowel harmony", text: turkish },
];

/** So that an example opens without a notice that they were skipped. */
const withoutComments = (text: string) => text.replace(/^#.*\n/gm, "");

function KeptProjects() {
  const [removals, setRemovals] = useState(0);
  const [doomed, setDoomed] = useState<string>();
  const { value: kept = [] } = useAnswer(keptProjects, [removals]);
  const remove = (id: string) => forget(id).then(() => setRemovals(removals + 1));
  if (kept.length === 0) return null;
  return (
    <section data-region tabIndex={-1}>
      <h3>Your projects</h3>
      <ul class="kept">
        {kept.map(({ id, project: { name, table }, time, file, isCopy }) => (
          <li key={id}>
            <div>
              <button type="button" class="word" onClick={() => reporting(reopen(id))}>
                {name || "Untitled"}
                {isCopy && " (a second tab’s copy)"}
              </button>
              <span class="quiet">
                {count(table.rows.length, "row")}, {timeOf(time)}. {fileNote(file)}.
              </span>
            </div>
            <button
              type="button"
              class={doomed === id ? "aside bad" : "aside"}
              aria-label={doomed === id ? undefined : `Delete ${name}`}
              onClick={({ detail }) => (doomed === id && detail < 2 ? remove(id) : setDoomed(id))}
              onBlur={() => setDoomed(undefined)}
            >
              {doomed === id ? "Delete for good?" : "Delete"}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Start({ embedded }: { embedded: Project | null }) {
  const [pasted, setPasted] = useState("");
  return (
    <main class="start">
      <h2>Find the sound laws in your words</h2>
      <p class="quiet">Everything runs in this page. Your words go nowhere.</p>
      <textarea
        class="form"
        data-ipa
        data-landing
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
          onClick={() => reporting(openSources([textSource("Pasted list", pasted)]))}
        >
          Read these words
        </button>
        <FileButton onFiles={tryFiles} />
        <span class="quiet">TSV, CSV, xlsx, LingPy, CLDF or a saved project</span>
      </p>
      <KeptProjects />
      <h3>Start from an example</h3>
      <div class="cards">
        {embedded && (
          <button type="button" onClick={() => begin(embedded)}>
            <b>{embedded.name}</b>As it came with this page
          </button>
        )}
        {EXAMPLES.map(({ name, about, text }) => (
          <button
            key={name}
            type="button"
            onClick={() => reporting(openSources([textSource(name, withoutComments(text))]))}
          >
            <b>{name}</b>
            {about}
          </button>
        ))}
      </div>
    </main>
  );
}
