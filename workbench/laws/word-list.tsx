import { useMemo, useState } from "preact/hooks";
import type { Project } from "../../src/formats/project.ts";
import { nameOfLanguage } from "../../src/formats/project.ts";
import { protoformOf, reflexOf } from "../../src/reports/wording.ts";
import { Output } from "../../traces/ui/form.tsx";
import { RowList } from "../../traces/ui/row-list.tsx";
import { wordId } from "../document/word-ref.ts";
import type { WeighedList } from "../engine/evidence.ts";
import { Button } from "../parts/button.tsx";
import { matches, SearchBox } from "../parts/search-box.tsx";
import { select, selection } from "../state.ts";

const segmentsOf = (form: string) => (form ? form.split(" ") : []);

export function WordRows({ project, lists }: { project: Project; lists: readonly WeighedList[] }) {
  const [onlyWrong, setOnlyWrong] = useState(true);
  const [query, setQuery] = useState("");
  const all = useMemo(
    () =>
      lists.flatMap(({ words, evidence }) =>
        words.map((word, at) => ({ word, id: wordId(word), own: evidence.words[at]! })),
      ),
    [lists],
  );
  const chosen = selection.value.word && wordId(selection.value.word);
  // The chosen word stays in the list when an edit has mended it.
  const rows = all.filter(({ id, own }) =>
    query
      ? matches(query, [protoformOf(own), reflexOf(own), own.output, own.gloss, own.stratum])
      : !onlyWrong || own.exception || id === chosen,
  );
  const filter = (label: string, value: boolean) => (
    <Button pressed={!query && onlyWrong === value} onPress={() => [setOnlyWrong(value), setQuery("")]}>
      {label}
    </Button>
  );
  const hasSeveral = lists.length > 1;
  return (
    <>
      <div class="bar">
        {filter(`${all.filter(({ own }) => own.exception).length} not derived`, true)}
        {filter(`All ${all.length}`, false)}
        <SearchBox label="Find a word" query={query} onQuery={setQuery} />
      </div>
      <div class="row heads">
        {hasSeveral && <span>daughter</span>}
        <span>protoform</span>
        <span>the laws give</span>
        <span>reflex</span>
        <span>gloss</span>
      </div>
      <RowList
        label="Words"
        rows={rows}
        selected={rows.findIndex(({ id }) => id === chosen)}
        keyOf={({ id }) => id}
        onSelect={({ word }) => select({ word })}
        empty={query ? "No word matches." : "Every word is derived."}
      >
        {({ word, own }) => (
          <div class="row">
            {hasSeveral && <bdi class="quiet clipped">{nameOfLanguage(project, word.language)}</bdi>}
            <bdi class="form clipped">{protoformOf(own)}</bdi>
            <Output example={{ output: segmentsOf(own.output), target: segmentsOf(own.reflex) }} />
            <bdi class="form clipped">{reflexOf(own)}</bdi>
            <bdi class="quiet clipped">{[own.gloss, own.aside, own.stratum].filter(Boolean).join(", ")}</bdi>
          </div>
        )}
      </RowList>
    </>
  );
}
