import type { WordEvidence } from "../../src/evidence/evidence.ts";
import type { Exception } from "../../src/evidence/exceptions.ts";
import type { Explanation } from "../../src/evidence/explanation.ts";
import type { FullEvidence } from "../../src/evidence/full-evidence.ts";
import { headingOf } from "../../src/formats/header.ts";
import type { Project } from "../../src/formats/project.ts";
import { rowOfLine } from "../../src/formats/table.ts";
import { WORD_COLUMNS } from "../../src/reports/sections/words.ts";
import { faults, glossed, listed, protoformOf, reflexOf, written } from "../../src/reports/wording.ts";
import type { Stage } from "../../traces/inspection/derivation.ts";
import { DerivationTable } from "../../traces/ui/derivation-table.tsx";
import { engines } from "../engine/engine.ts";
import type { Repair } from "../engine/repairs.ts";
import { edit, editLaws, running, withCell, withColumn } from "../state.ts";
import { useAnswer } from "../use-answer.ts";

interface Props {
  readonly project: Project;
  readonly evidence: FullEvidence;
  readonly word: number;
}

function stagesOf({ columns, steps }: Explanation, rules: readonly string[]): Stage[] {
  const labels: Omit<Stage, "cells">[] = [
    { kind: "input" },
    ...steps.map(({ law }) => ({ kind: "law" as const, at: law, law: rules[law] })),
    { kind: "output" },
    { kind: "target" },
  ];
  return labels
    .map((label, stage) => ({ ...label, cells: columns.map((history) => history[stage]!) }))
    .filter(({ kind, cells }, at, all) => kind !== "output" || cells.join() !== all[at - 1]!.cells.join());
}

function RepairCard({
  repair: { added, removed, moved, derivesIt, pays, mended, broken, text },
}: {
  repair: Repair;
}) {
  return (
    <li class="repair">
      <div>
        {removed.map((rule) => (
          <del key={rule} class="law">
            {rule}
          </del>
        ))}
        {added.map((rule) => (
          <ins key={rule} class="law">
            {rule}
          </ins>
        ))}
        {moved && (
          <span>
            Move <bdi class="law">{moved}</bdi>
          </span>
        )}
        <p>
          <span class="good">mends {mended.length > 0 ? listed(mended, 5) : "none"}</span>
          {broken.length > 0 && <span class="bad"> · breaks {listed(broken, 5)}</span>}
          {!derivesIt && <span class="quiet"> · only brings this word nearer</span>}
          {!pays && <span class="quiet"> · costs more than it explains</span>}
        </p>
      </div>
      <button type="button" onClick={() => editLaws(text)}>
        Take it
      </button>
    </li>
  );
}

function Repairs({ project, word }: Omit<Props, "evidence">) {
  const { value, error, isCurrent } = useAnswer(
    () => engines.searching.call("repairs", project, word),
    [project, word],
    150,
  );
  return (
    <section>
      <h3>Repairs</h3>
      {!isCurrent && <p class="quiet">Looking for repairs…</p>}
      {isCurrent && error && <p class="bad">{error}</p>}
      {isCurrent && value?.length === 0 && (
        <p class="quiet">No law would mend it. It may be a loan, or have an affix or a slip in it.</p>
      )}
      <ul class="repairs">
        {isCurrent && value?.map((repair) => <RepairCard key={repair.text} repair={repair} />)}
      </ul>
    </section>
  );
}

/** The word's own row of the table, to mend or to mark. */
function RowEditor({ project, word }: { project: Project; word: WordEvidence }) {
  const row = rowOfLine(word.line!);
  const { header, rows } = project.table;
  const cells = rows[row];
  if (!cells) return null;
  const { from, to } = project.options;
  const isWide = header.includes(to ?? "");
  const shown = [...header.keys()].filter((at) =>
    isWide ? [from, to].includes(header[at]) : ["form", "segments"].includes(headingOf(header[at]!)!),
  );
  const markAs = (status: string) =>
    edit((before) => {
      const [widened, column] = withColumn(before, "Status");
      return withCell(widened, row, column, status);
    });
  const reflexAt = isWide ? header.indexOf(to!) : shown.at(-1)!;
  const marked = withAffixesMarked(cells[reflexAt] ?? "", word.exception);
  return (
    <fieldset class="fields" disabled={running.value !== undefined}>
      <legend>Line {word.line}</legend>
      {shown.map((at) => (
        <label key={at}>
          {header[at]}
          <input
            class="form"
            value={cells[at]}
            spellcheck={false}
            onInput={({ currentTarget }) =>
              edit((before) => withCell(before, row, at, currentTarget.value), `cell ${row} ${at}`)
            }
          />
        </label>
      ))}
      <label>
        Status
        <select value={word.aside ?? ""} onChange={({ currentTarget }) => markAs(currentTarget.value)}>
          <option value="">inherited</option>
          <option value="loan">loan</option>
          <option value="analogy">analogy</option>
        </select>
      </label>
      {marked !== cells[reflexAt] && (
        <button type="button" onClick={() => edit((before) => withCell(before, row, reflexAt, marked))}>
          Mark the affix: {marked}
        </button>
      )}
      <p class="quiet">A hyphen in the reflex marks off an affix.</p>
    </fieldset>
  );
}

/** A reflex as typed, with a boundary before its suffix and after its prefix where those can be found in it. */
function withAffixesMarked(cell: string, { prefix, suffix }: Partial<Exception> = {}): string {
  if (/[-+]/.test(cell)) return cell;
  const [typed, boundary] = cell.includes(" ") ? [(form: string) => form, " + "] : [written, "-"];
  const [start, end] = [
    prefix && cell.startsWith(typed(prefix)) ? typed(prefix).length : 0,
    suffix && cell.endsWith(typed(suffix)) ? -typed(suffix).length : cell.length,
  ];
  return [cell.slice(0, start), cell.slice(start, end), cell.slice(end)]
    .map((part) => part.trim())
    .filter(Boolean)
    .join(boundary);
}

export function WordPanel({ project, evidence, word }: Props) {
  const own = evidence.words[word]!;
  const { value } = useAnswer(() => engines.quick.call("explain", project, word), [project, word]);
  const isWrong = own.exception !== undefined;
  return (
    <>
      <h2>
        <bdi class="headline">{glossed(`${protoformOf(own)} > ${reflexOf(own)}`, own)}</bdi>{" "}
        <span class={`badge ${isWrong ? "failed" : "derived"}`}>{WORD_COLUMNS.Result(own)}</span>
      </h2>
      {value && (
        <DerivationTable
          stages={stagesOf(value, evidence.rules)}
          names={{ input: "protoform", output: "the laws give", target: "reflex" }}
        />
      )}
      {faults(own) && <p>At fault: {faults(own)}.</p>}
      {isWrong && !own.aside && !running.value && <Repairs project={project} word={word} />}
      <RowEditor project={project} word={own} />
    </>
  );
}
