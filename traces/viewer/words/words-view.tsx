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

function Stepper() {
  const { selected } = useViewer();
  const { previous, next } = useBranchKeys();
  const arrow = (text: string, target?: Candidate) => (
    <button type="button" disabled={!target} onClick={() => target && visit(routeTo(target))}>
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
  const rows = kinds[kind]!;
  const word = rows.includes(row.value ?? -1) ? row.value : rows[0];
  return (
    <main>
      <section class="primary list" aria-label="Words">
        <div class="bar">
          <Stepper />
          <span class="aside">
            {Object.entries(kinds).map(([name, { length }]) => (
              <button
                key={name}
                type="button"
                aria-pressed={name === kind}
                onClick={() => visit({ show: name === "all" ? undefined : name })}
              >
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
