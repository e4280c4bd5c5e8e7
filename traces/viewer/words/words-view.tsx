import { useMemo } from "preact/hooks";
import { count } from "../../../src/reports/wording.ts";
import type { Candidate } from "../../inspection/cascade.ts";
import { wordsMatching } from "../../inspection/filter.ts";
import { isDerived, type Words } from "../../inspection/words.ts";
import { Form, Output } from "../../ui/form.tsx";
import { Panel } from "../../ui/panel.tsx";
import { CandidateLink, Title } from "../candidate.tsx";
import { route, visit } from "../route.ts";
import { RoutedList } from "../routed-list.tsx";
import { useBranchKeys } from "../search/branch-keys.ts";
import { routeTo, useViewer } from "../viewer.ts";
import { Derivation } from "./derivation.tsx";
import { WordHistory } from "./word-history.tsx";

function Stepper({ word }: { word?: number }) {
  const { selected } = useViewer();
  const kept = { row: word?.toString() };
  const { previous, next } = useBranchKeys(kept);
  const arrow = (text: string, target?: Candidate) => (
    <button type="button" disabled={!target} onClick={() => target && visit({ ...routeTo(target), ...kept })}>
      {text}
    </button>
  );
  return (
    <>
      {arrow("‹ Earlier", previous)}
      {arrow("Later ›", next)}
      <span>
        At <CandidateLink candidate={selected.value} />
      </span>
      <Title candidate={selected.value} />
    </>
  );
}

function WordList({ words }: { words: Words }) {
  const { selected, filter, row } = useViewer();
  const kind = ["derived", "not derived"].find((name) => name === route.value.show) ?? "all";
  const examples = words.under(selected.value);
  const kinds: Record<string, number[]> = useMemo(() => {
    const all = wordsMatching(words, selected.value, filter.value);
    const derived = (wanted: boolean) => all.filter((word) => isDerived(examples[word]!) === wanted);
    return { all, derived: derived(true), "not derived": derived(false) };
  }, [examples, filter.value]);
  const passing = kinds[kind]!;
  const word = row.value ?? passing[0];
  // The chosen word stays in the list when another cascade takes it out of the filter, as by mending it.
  const rows = useMemo(() => {
    if (word === undefined || passing.includes(word)) return passing;
    const next = passing.findIndex((other) => other > word);
    return passing.toSpliced(next < 0 ? passing.length : next, 0, word);
  }, [passing, word]);
  const show = (name: string) =>
    visit({
      show: name === "all" ? undefined : name,
      row: kinds[name]!.includes(row.value ?? -1) ? route.value.row : undefined,
    });
  return (
    <main>
      <section class="primary list" aria-label="Words">
        <div class="bar">
          <Stepper word={word} />
          <span class="aside">
            {Object.entries(kinds).map(([name, { length }]) => (
              <button key={name} type="button" aria-pressed={name === kind} onClick={() => show(name)}>
                {" "}
                {name === "all" ? count(length, "word") : `${length} ${name}`}
              </button>
            ))}
          </span>
        </div>
        <div class="row word heads">
          {["input", "the laws give", "target", examples.some(({ gloss }) => gloss) ? "gloss" : ""].map(
            (head) => (
              <span key={head}>{head}</span>
            ),
          )}
        </div>
        <RoutedList
          label="Words"
          rows={rows}
          selected={rows.indexOf(word ?? -1)}
          routeOf={(index) => ({ row: String(index) })}
          empty="No word passes the filter."
        >
          {(index) => (
            <div class="row word">
              <Form word={examples[index]!.input} />
              <Output example={examples[index]!} />
              <Form word={examples[index]!.target} />
              <bdi class="quiet clipped">{examples[index]!.gloss}</bdi>
            </div>
          )}
        </RoutedList>
      </section>
      <aside aria-label="Derivation">
        {word !== undefined && (
          <Panel key={word}>
            <Derivation word={word} />
            <WordHistory word={word} />
          </Panel>
        )}
      </aside>
    </main>
  );
}

export function WordsView() {
  const { words, wordsFault } = useViewer();
  return words.value ? (
    <WordList words={words.value} />
  ) : (
    <p class="empty">{wordsFault.value ?? "Deriving the words…"}</p>
  );
}
