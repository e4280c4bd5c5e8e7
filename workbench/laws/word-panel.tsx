import type { WordEvidence } from "../../src/evidence/evidence.ts";
import type { CascadeKey, Project } from "../../src/formats/project.ts";
import { cascadeId, nameOfLanguage } from "../../src/formats/project.ts";
import { WORD_COLUMNS } from "../../src/reports/sections/words.ts";
import { faults, glossed, loanRemark } from "../../src/reports/wording.ts";
import type { Stage } from "../../traces/inspection/derivation.ts";
import { DerivationTable } from "../../traces/ui/derivation-table.tsx";
import { nameOfBranch } from "../document/branches.ts";
import type { WordRef } from "../document/word-ref.ts";
import { wordId } from "../document/word-ref.ts";
import { engines } from "../engine/engine.ts";
import type { explain, WeighedList } from "../engine/evidence.ts";
import { Link } from "../parts/button.tsx";
import { running, select } from "../state.ts";
import { useAnswer } from "../use-answer.ts";
import { Ancestors } from "./ancestors.tsx";
import { pairOf } from "./law-evidence.ts";
import { Repairs } from "./repairs.tsx";
import { RowEditor } from "./row-editor.tsx";

type Explained = NonNullable<ReturnType<typeof explain>>;

interface Props {
  readonly project: Project;
  readonly cascade: CascadeKey;
  readonly lists: readonly WeighedList[];
  readonly word: WordRef;
}

const cascadeCalled = ({ cascades }: Project, id: string) => cascades.find((one) => cascadeId(one) === id);

/** A law of the open cascade has the number of its line, and one of another branch the name of that. */
function stagesOf(project: Project, open: CascadeKey, { columns, steps }: Explained): Stage[] {
  const laws = steps.map(({ line, cascade }) => {
    const own = cascadeCalled(project, cascade);
    if (own && cascade !== cascadeId(open))
      return { at: undefined, law: `${line.text}   (${nameOfBranch(project, own)})` };
    const at = own?.lines.findIndex(({ id }) => id === line.id) ?? -1;
    return { at: at < 0 ? undefined : at, law: line.text };
  });
  const labels: Omit<Stage, "cells">[] = [
    { kind: "input" },
    ...laws.map((law) => ({ kind: "law" as const, ...law })),
    { kind: "output" },
    { kind: "target" },
  ];
  return labels
    .map((label, stage) => ({ ...label, cells: columns.map((history) => history[stage]!) }))
    .filter(({ kind, cells }, at, all) => kind !== "output" || cells.join() !== all[at - 1]!.cells.join());
}

const NAMES = { input: "protoform", law: "", output: "the laws give", target: "reflex" };
const NAMES_IN_PARADIGM = { ...NAMES, input: "underlying", target: "attested" };

function LayerRemark({ word, list }: { word: WordEvidence; list: WeighedList }) {
  // The editor numbers lines and not laws, so the law is quoted.
  const last = word.fitsLoanAfter && list.evidence.rules[word.fitsLoanAfter - 1];
  if (last)
    return (
      <p>
        It fits a loan after <bdi class="law">{last}</bdi>.
      </p>
    );
  return word.alsoFits ? <p>It {loanRemark(word)}.</p> : null;
}

export function WordPanel({ project, cascade, lists, word }: Props) {
  const id = wordId(word);
  const [own] = lists.flatMap(
    ({ words, evidence }) => evidence.words[words.findIndex((one) => wordId(one) === id)] ?? [],
  );
  const { value } = useAnswer(() => engines.quick.call("explain", project, cascade, word), [project, id]);
  const isWrong = own?.exception !== undefined;
  return (
    <>
      <h2>
        <bdi class="headline">{own ? glossed(pairOf(project, own), own) : "No word"}</bdi>{" "}
        {own && <span class={`badge ${isWrong ? "failed" : "derived"}`}>{WORD_COLUMNS.Result(own)}</span>}{" "}
        {own?.stratum && <bdi class="badge">layer {own.stratum}</bdi>}
      </h2>
      {word.set !== undefined && (
        <p>
          {nameOfLanguage(project, word.language)}.{" "}
          <Link onPress={() => select({ view: "protoforms", set: word.set })}>See its cognate set</Link>
        </p>
      )}
      {value && (
        <DerivationTable
          stages={stagesOf(project, cascade, value)}
          names={project.kind === "paradigm" ? NAMES_IN_PARADIGM : NAMES}
        />
      )}
      {value === null && <p class="quiet">This row does not give a word with a protoform now.</p>}
      {own && faults(own) && <p>At fault: {faults(own)}.</p>}
      {project.kind === "reflexes" && own && <LayerRemark word={own} list={lists[0]!} />}
      {project.kind !== "paradigm" && own && <Ancestors project={project} cascade={cascade} word={word} />}
      <RowEditor project={project} word={word} exception={own?.exception} layers={lists[0]?.layers ?? []} />
      {project.kind === "reflexes" && isWrong && !own.aside && !running.value && (
        <Repairs project={project} word={word} />
      )}
    </>
  );
}
