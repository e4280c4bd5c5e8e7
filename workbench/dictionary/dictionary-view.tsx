import { nameOfLanguage, type Project } from "../../src/formats/project.ts";
import { dictionaryOf, withDictionary } from "../document/dictionary-edits.ts";
import { engines } from "../engine/engine.ts";
import { refused, tryFiles } from "../opening.ts";
import { FileButton } from "../parts/file-button.tsx";
import { SearchButton } from "../parts/search-button.tsx";
import { TextArea } from "../parts/text-field.tsx";
import { edit, message, opened } from "../state.ts";
import { Backwards } from "./backwards.tsx";
import { Matches } from "./matches.tsx";
import { reflexesIn, searchDictionary } from "./search.ts";

interface ListProps {
  readonly project: Project;
  readonly language: string;
  readonly title: string;
  readonly hint: string;
}

/** One language's words, pasted or from a file. */
function List({ project, language, title, hint }: ListProps) {
  const field = `dictionary ${language}`;
  const open = (files: readonly File[], session = opened.value) =>
    tryFiles(files, {}, async (sources, options) => {
      const text = await engines.quick.call("dictionaryText", project, language, sources, options);
      if (session !== opened.value) return;
      edit({ label: `the opening of ${files[0]!.name}`, field }, (before) =>
        withDictionary(before, language, text),
      );
      [message.value, refused.value] = [undefined, undefined];
    });
  const name = nameOfLanguage(project, language);
  return (
    <section
      class="list"
      aria-label={title}
      data-takes-files
      onDrop={({ dataTransfer }) => open([...dataTransfer!.files])}
    >
      <header>
        <h2>
          {title} {!/^(protoform|reflex)$/i.test(name) && <bdi class="quiet">{name}</bdi>}
        </h2>
        <FileButton onFiles={open} />
      </header>
      <TextArea
        class="form"
        data-ipa
        wrap="off"
        aria-label={`${title}, a word to a line`}
        placeholder={hint}
        field={field}
        action={`the typing in “${title}”`}
        value={dictionaryOf(project, language)}
        change={(before, text) => withDictionary(before, language, text)}
      />
    </section>
  );
}

/** Finds new etymologies by the laws: for one word, or in a whole dictionary. */
export function DictionaryView({ project }: { project: Project }) {
  const { from, to } = project.options as { from: string; to: string };
  const found = reflexesIn(project);
  return (
    <main class="dictionary-view">
      <div class="lists">
        <Backwards project={project} />
        <List
          project={project}
          language={to}
          title="Dictionary"
          hint="Paste words of the daughter, with their glosses in a second column."
        />
        <List
          project={project}
          language={from}
          title="Protoforms"
          hint="Paste the protoforms to look for, likewise. Without any, those of your table are taken."
        />
        <p>
          <SearchButton
            label="Find reflexes"
            disabled={dictionaryOf(project, to).trim() === ""}
            onSearch={searchDictionary}
          />
        </p>
      </div>
      <section class="matches" aria-label="Matches">
        {found ? (
          <Matches project={project} found={found} />
        ) : (
          <p class="empty">
            Give a dictionary and press Find reflexes, to see which of its words continue the protoforms.
          </p>
        )}
      </section>
    </main>
  );
}
