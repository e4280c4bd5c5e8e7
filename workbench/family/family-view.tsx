import { useMemo, useState } from "preact/hooks";
import type { Project } from "../../src/formats/project.ts";
import { heading } from "../../src/reports/document.ts";
import {
  branchesSection,
  citationOf,
  correspondenceSets,
  remarkOn,
} from "../../src/reports/reconstruction-report.ts";
import { treeSection } from "../../src/reports/sections/tree.ts";
import { Panel } from "../../traces/ui/panel.tsx";
import { RowList } from "../../traces/ui/row-list.tsx";
import type { FamilyFindings } from "../engine/searches.ts";
import { Blocks } from "../parts/blocks.tsx";
import { searchFamily, wordsDigest } from "../searching.ts";
import { family, running } from "../state.ts";
import { SetPanel } from "./set-panel.tsx";

const PARTS = ["Protoforms", "Tree and laws", "Correspondence sets"] as const;

function Protoforms({ findings }: { findings: FamilyFindings }) {
  const { etyma } = findings.found;
  const rows = [...etyma.keys()].filter((set) => etyma[set]!.protoform || etyma[set]!.unused);
  const [chosen, setChosen] = useState(0);
  const set = rows.includes(chosen) ? chosen : rows[0]!;
  return (
    <div class="split">
      <section class="word-list" aria-label="Protoforms">
        <div class="row heads">
          <span>protoform</span>
          <span>remark</span>
          <span>gloss</span>
          <span>reflexes</span>
        </div>
        <RowList
          label="Protoforms"
          rows={rows}
          selected={rows.indexOf(set)}
          keyOf={(at) => at}
          onSelect={setChosen}
          empty="No protoforms."
        >
          {(at) => (
            <div class="row">
              <bdi class="form clipped">{citationOf(etyma[at]!)}</bdi>
              <span class={etyma[at]!.instead ? "bad" : "quiet"}>
                {etyma[at]!.instead ? "questioned" : remarkOn(etyma[at]!)}
              </span>
              <bdi class="quiet clipped">{etyma[at]!.gloss}</bdi>
              <bdi class="form clipped">
                {[...new Set(etyma[at]!.alignment.slice(1).flatMap((cells) => cells?.join("") ?? []))].join(
                  ", ",
                )}
              </bdi>
            </div>
          )}
        </RowList>
      </section>
      <aside aria-label="The chosen set">
        <Panel>
          <SetPanel key={`${set} ${etyma[set]!.protoform}`} findings={findings} set={set} />
        </Panel>
      </aside>
    </div>
  );
}

export function FamilyView({ project }: { project: Project }) {
  const [part, setPart] = useState<(typeof PARTS)[number]>(PARTS[0]);
  const findings = family.value;
  const isStale = useMemo(() => findings?.of !== wordsDigest(project), [findings, project]);
  const note =
    !findings || running.value
      ? ""
      : isStale
        ? "The table has changed since this was found."
        : findings.isPartial
          ? "It was stopped before every branch had its laws."
          : "";
  return (
    <main class="family-view">
      <div class="bar">
        {findings &&
          PARTS.map((name) => (
            <button key={name} type="button" aria-pressed={name === part} onClick={() => setPart(name)}>
              {name}
            </button>
          ))}
        <span class="aside quiet" role="status">
          {note}
        </span>
        <button
          type="button"
          class={isStale ? "primary" : undefined}
          disabled={running.value !== undefined}
          onClick={searchFamily}
        >
          {findings ? "Reconstruct again" : "Reconstruct"}
        </button>
      </div>
      {!findings && (
        <p class="empty">{running.value ? "Comparing the languages…" : "Nothing is reconstructed yet."}</p>
      )}
      {findings && part === "Protoforms" && <Protoforms findings={findings} />}
      {findings && part === "Tree and laws" && (
        <Panel>
          <Blocks
            blocks={[
              ...treeSection(findings.found.nodes, findings.found.branches),
              heading("Laws on each branch"),
              ...branchesSection(findings.found),
            ]}
          />
        </Panel>
      )}
      {findings && part === "Correspondence sets" && (
        <Panel>
          <Blocks blocks={correspondenceSets(findings.found)} />
        </Panel>
      )}
    </main>
  );
}
