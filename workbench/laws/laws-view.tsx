import type { EditorView } from "@codemirror/view";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Project } from "../../src/formats/project.ts";
import { lawTextOf } from "../../src/formats/project.ts";
import { percent } from "../../src/reports/wording.ts";
import type { LawFault } from "../../src/rules/law-text.ts";
import { isLawLine } from "../../src/rules/rule-file.ts";
import { Panel } from "../../traces/ui/panel.tsx";
import type { Score } from "../engine/analysis.ts";
import { engines } from "../engine/engine.ts";
import { Blocks } from "../parts/blocks.tsx";
import { Symbols } from "../parts/symbols.tsx";
import { searchLaws } from "../searching.ts";
import { editLaws, past, running } from "../state.ts";
import { useAnswer } from "../use-answer.ts";
import { Editor } from "./editor.tsx";
import { LawPanel } from "./law-panel.tsx";
import { LawTools } from "./law-tools.tsx";
import { WordLinks } from "./word-links.tsx";
import { WordRows } from "./word-list.tsx";
import { WordPanel } from "./word-panel.tsx";

/** The evidence is weighed once the keys have rested this long. */
const REST_MS = 120;
const NO_FAULTS: readonly LawFault[] = [];

function ScoreLine({ score, onWord }: { score: Score; onWord?: (word: number) => void }) {
  const {
    derived,
    words,
    reward,
    mended,
    broken,
    faults: [fault],
  } = score;
  return (
    <div class="score" role="status">
      <p>
        <b>
          {derived} of {words}
        </b>{" "}
        derived ({percent(derived / words)})
        {reward !== undefined && <span class="quiet"> · reward {reward.toFixed(3)}</span>}
      </p>
      <meter min={0} max={words} value={derived} aria-label="Words derived" />
      {fault && (
        <p class="bad">
          Line {fault.line}: {fault.reason}
        </p>
      )}
      {Object.entries({ mended, broken }).map(
        ([effect, list]) =>
          list.length > 0 && (
            <p key={effect} class={effect}>
              <b>
                {list.length} {effect}
              </b>{" "}
              <WordLinks words={list} onWord={onWord} first={4} />
            </p>
          ),
      )}
    </div>
  );
}

function Inflections({ project }: { project: Project }) {
  const { value } = useAnswer(() => engines.thorough.call("weighInflections", project), [project], REST_MS);
  return (
    <aside aria-label="Stems and affixes">
      <Panel>{value && <Blocks blocks={value} />}</Panel>
    </aside>
  );
}

export function LawsView({ project }: { project: Project }) {
  const text = lawTextOf(project);
  const before = past.value.length > 0 ? lawTextOf(past.value.at(-1)!) : text;
  const isList = project.kind === "reflexes";
  const editor = useRef<EditorView>(null);
  const [line, setLine] = useState(1);
  const [word, setWord] = useState<number>();
  const score = useAnswer(() => engines.quick.call("score", project, before), [project, before]);
  const { value: evidence } = useAnswer(
    async () => (isList ? engines.thorough.call("weigh", project) : undefined),
    [project],
    REST_MS,
  );
  const notes = useMemo(
    () =>
      (evidence?.laws ?? []).map(({ mends, counterexamples, strength, idle }, at) => ({
        line: evidence!.lines[at]!,
        text: idle
          ? "changes no word"
          : `${mends.length}${counterexamples.length > 0 ? ` − ${counterexamples.length}` : ""} · ${strength}`,
        tone: strength,
      })),
    [evidence],
  );
  const law = evidence?.lines.indexOf(line) ?? -1;
  const hasLaws = text.split("\n").some(isLawLine);
  const isBusy = running.value !== undefined;
  const onLine = (at: number) => {
    setLine(at);
    setWord(undefined);
  };
  return (
    <main class="laws-view">
      <div class="cascade-pane">
        <div class="bar">
          {isList && hasLaws && (
            <button type="button" class="primary" disabled={isBusy} onClick={() => searchLaws(false)}>
              Search on
            </button>
          )}
          <button
            type="button"
            class={isList && hasLaws ? undefined : "primary"}
            disabled={isBusy}
            onClick={() => searchLaws(true)}
          >
            {hasLaws ? "Start afresh" : "Find laws"}
          </button>
          <LawTools view={editor} line={text.split("\n")[line - 1] ?? ""} />
        </div>
        <Editor
          text={text}
          faults={score.value?.faults ?? NO_FAULTS}
          notes={notes}
          readOnly={isBusy}
          view={editor}
          onEdit={(typed, at) => editLaws(typed, `line ${at}`)}
          onLine={onLine}
        />
        <Symbols />
        {score.error ? (
          <p class="alert" role="alert">
            {score.error}
          </p>
        ) : (
          score.value && <ScoreLine score={score.value} onWord={isList ? setWord : undefined} />
        )}
      </div>
      {!isList && <Inflections project={project} />}
      {evidence && (
        <aside aria-label="Evidence">
          <Panel>
            {word !== undefined && evidence.words[word] ? (
              <WordPanel key={word} project={project} evidence={evidence} word={word} />
            ) : law >= 0 ? (
              <LawPanel key={law} evidence={evidence} law={law} onWord={setWord} />
            ) : (
              <p class="empty">Put the cursor in a law, or choose a word below, to see the evidence.</p>
            )}
          </Panel>
          <WordRows evidence={evidence} selected={word} onWord={setWord} />
        </aside>
      )}
    </main>
  );
}
