import { useState } from "preact/hooks";
import type { FullEvidence } from "../../src/evidence/full-evidence.ts";
import { etymology, protoformOf, reflexOf } from "../../src/reports/wording.ts";
import { Output } from "../../traces/ui/form.tsx";
import { RowList } from "../../traces/ui/row-list.tsx";

interface Props {
  readonly evidence: FullEvidence;
  readonly selected?: number;
  readonly onWord: (word: number) => void;
}

const segmentsOf = (form: string) => (form ? form.split(" ") : []);

export function WordRows({ evidence: { words }, selected, onWord }: Props) {
  const [onlyWrong, setOnlyWrong] = useState(true);
  const [query, setQuery] = useState("");
  const wrong = [...words.keys()].filter((word) => words[word]!.exception);
  const matches = (word: number) =>
    etymology(words[word]!).toLowerCase().includes(query.trim().normalize("NFC").toLowerCase());
  const rows = (onlyWrong && !query ? wrong : [...words.keys()]).filter(matches);
  return (
    <section class="word-list" aria-label="Words">
      <div class="bar">
        <button type="button" aria-pressed={onlyWrong} onClick={() => setOnlyWrong(true)}>
          {wrong.length} not derived
        </button>
        <button type="button" aria-pressed={!onlyWrong} onClick={() => setOnlyWrong(false)}>
          All {words.length}
        </button>
        <input
          class="aside"
          type="search"
          aria-label="Find a word"
          placeholder="Find a word"
          value={query}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
      </div>
      <div class="row heads">
        <span>protoform</span>
        <span>the laws give</span>
        <span>reflex</span>
        <span>gloss</span>
      </div>
      <RowList
        label="Words"
        rows={rows}
        selected={rows.indexOf(selected ?? -1)}
        keyOf={(word) => word}
        onSelect={onWord}
        empty={query ? "No word matches." : "Every word is derived."}
      >
        {(word) => {
          const own = words[word]!;
          return (
            <div class="row">
              <bdi class="form clipped">{protoformOf(own)}</bdi>
              <Output example={{ output: segmentsOf(own.output), target: segmentsOf(own.reflex) }} />
              <bdi class="form clipped">{reflexOf(own)}</bdi>
              <bdi class="quiet clipped">{[own.gloss, own.aside].filter(Boolean).join(", ")}</bdi>
            </div>
          );
        }}
      </RowList>
    </section>
  );
}
