import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { CascadeKey, Project } from "../../src/formats/project.ts";
import { cascadeId, cascadeKeyOf, linesOf } from "../../src/formats/project.ts";
import { isLawLine } from "../../src/rules/rule-file.ts";
import { Panel } from "../../traces/ui/panel.tsx";
import { branchesOf, formerBranches } from "../document/branches.ts";
import { withLawText } from "../document/law-edits.ts";
import { wordId } from "../document/word-ref.ts";
import { engines } from "../engine/engine.ts";
import { BranchTree } from "../family/branch-tree.tsx";
import { ReconstructButton, useFamily } from "../family/family-bar.tsx";
import { Blocks } from "../parts/blocks.tsx";
import { Button } from "../parts/button.tsx";
import { Detail } from "../parts/detail.tsx";
import { SearchButton } from "../parts/search-button.tsx";
import { searchLaws } from "../searching.ts";
import { edit, history, project as openProject, running, select, selection } from "../state.ts";
import { useAnswer } from "../use-answer.ts";
import { Editor } from "./editor.tsx";
import { layerOn, notesOn, weighingsOf } from "./law-evidence.ts";
import { LawPanel } from "./law-panel.tsx";
import { LawTools } from "./law-tools.tsx";
import { LayerPanel } from "./layer-panel.tsx";
import { ScoreLines } from "./score.tsx";
import { WordRows } from "./word-list.tsx";
import { WordPanel } from "./word-panel.tsx";

/** The evidence is weighed once the keys have rested this long. */
const REST_MS = 120;

function Stems({ project }: { project: Project }) {
  const { value } = useAnswer(() => engines.thorough.call("stems", project), [project], REST_MS);
  return <Panel>{value && <Blocks blocks={value} />}</Panel>;
}

function SearchButtons({ project }: { project: Project }) {
  const hasLaws = linesOf(project, cascadeKeyOf(project)).some(({ text, off }) => !off && isLawLine(text));
  return (
    <>
      <SearchButton label={hasLaws ? "Search on" : "Find laws"} onSearch={() => searchLaws(false)} />
      {hasLaws && (
        <Button
          enabled={!running.value}
          title="Keep only the locked laws, and search again"
          onPress={() => searchLaws(true)}
        >
          Start afresh
        </Button>
      )}
    </>
  );
}

interface Props {
  readonly project: Project;
  readonly cascade: CascadeKey;
  readonly search: ComponentChildren;
}

/** One cascade in the editor, with its score and its evidence. */
function CascadeView({ project, cascade, search }: Props) {
  const [id, lines] = [cascadeId(cascade), linesOf(project, cascade)];
  const { project: current, previous } = history.value!;
  // The laws of another reconstruction were for other protoforms.
  const isComparable = !running.value && previous.reconstruction === current.reconstruction;
  const { cascades, affixes } = isComparable ? previous : current;
  const score = useAnswer(
    () => engines.quick.call("score", project, cascade, { cascades, affixes }),
    [project, cascades],
  );
  const weighed = useAnswer(() => engines.thorough.call("weigh", project, cascade), [project], REST_MS);
  const lists = weighed.value ?? [];
  const notes = useMemo(() => notesOn(lists, id, lines), [weighed.value, lines]);
  const { word, line: chosen } = selection.value;
  const law = lines.find((line) => line.id === chosen && isLawLine(line.text));
  const layer = layerOn(lists, chosen);
  const onCursor = (at: number) => {
    const line = linesOf(running.value?.preview ?? openProject.value!, cascade)[at]?.id;
    if (line !== selection.value.line || selection.value.word) select({ line, word: undefined });
  };
  return (
    <>
      <div class="work">
        <div class="cascade-pane" aria-busy={!weighed.isCurrent}>
          <div class="bar">
            {search}
            <LawTools cascade={cascade} lines={lines} />
          </div>
          <Editor
            field={id}
            hint={
              project.kind === "family"
                ? "No laws on this branch. Type one, such as  t > k / _ i"
                : "Type a law, such as  t > k / _ i,  or press Find laws."
            }
            lines={lines}
            chosen={chosen}
            faults={score.value?.faults}
            notes={notes}
            readOnly={running.value !== undefined}
            onEdit={(text, at) =>
              edit({ label: `the typing in line ${at + 1}`, field: id, run: `${id} ${at}` }, (before) =>
                withLawText(before, cascade, text),
              )
            }
            onCursor={onCursor}
          />
          {score.error && (
            <p class="alert" role="alert">
              {score.error}
            </p>
          )}
          {score.value && <ScoreLines project={project} score={score.value} />}
        </div>
        <section class="word-list" aria-label="Words" aria-busy={!weighed.isCurrent}>
          {project.kind === "paradigm" ? (
            <Stems project={project} />
          ) : (
            lists.length > 0 && <WordRows project={project} lists={lists} />
          )}
        </section>
      </div>
      <Detail
        label="Evidence"
        shown={word ? wordId(word) : (law ?? layer?.typed.line)?.id}
        isChosen={!!(word ?? law ?? layer)}
        isCurrent={weighed.isCurrent}
        onClose={() => select({ line: undefined, word: undefined })}
      >
        {word && (weighed.value || weighed.error) && (
          <WordPanel project={project} cascade={cascade} lists={lists} word={word} />
        )}
        {!word && law && weighed.value && (
          <LawPanel
            project={project}
            line={law}
            weighings={weighingsOf(lists, id, law.id)}
            fault={score.value?.faults.find(({ line }) => line.id === law.id)?.reason}
          />
        )}
        {!word && !law && layer && <LayerPanel project={project} {...layer} />}
        {!word && !law && !layer && (
          <p class="empty">Put the cursor in a law, or choose a word, to see the evidence.</p>
        )}
      </Detail>
    </>
  );
}

function BranchesView({ project }: { project: Project }) {
  const family = useFamily(project, engines.thorough, REST_MS);
  const { branch } = selection.value;
  const all = [...branchesOf(project), ...formerBranches(project)];
  // A former branch stays open while its last law is deleted.
  const open =
    branch && (all.some((one) => cascadeId(one) === cascadeId(branch)) || linesOf(project, branch).length > 0)
      ? branch
      : all[0]!;
  const cascade: CascadeKey = { kind: "family", daughters: open.daughters };
  return (
    <main class="laws-view with-tree">
      <BranchTree project={project} open={cascade} family={family} />
      <CascadeView
        key={cascadeId(cascade)}
        project={project}
        cascade={cascade}
        search={<ReconstructButton project={project} family={family} />}
      />
    </main>
  );
}

export function LawsView({ project }: { project: Project }) {
  if (project.kind === "family") return <BranchesView project={project} />;
  const cascade = cascadeKeyOf(project);
  return (
    <main class={`laws-view ${project.kind}`}>
      <CascadeView
        key={cascadeId(cascade)}
        project={project}
        cascade={cascade}
        search={<SearchButtons project={openProject.value!} />}
      />
    </main>
  );
}
