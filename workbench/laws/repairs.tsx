import type { Project } from "../../src/formats/project.ts";
import { cascadeId, cascadeKeyOf, withLines } from "../../src/formats/project.ts";
import { listed } from "../../src/reports/wording.ts";
import { textOf } from "../document/law-edits.ts";
import type { WordRef } from "../document/word-ref.ts";
import { engines } from "../engine/engine.ts";
import type { Repair } from "../engine/repairs.ts";
import { edit } from "../state.ts";
import { useAnswer } from "../use-answer.ts";

function RepairCard({ repair, onTake }: { repair: Repair; onTake: () => void }) {
  const { added, removed, moved, derivesIt, pays, mended, broken } = repair;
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
      <button type="button" onClick={onTake}>
        Take it
      </button>
    </li>
  );
}

export function Repairs({ project, word }: { project: Project; word: WordRef }) {
  const { value, error, isCurrent } = useAnswer(
    () => engines.searching.call("repairs", project, word),
    [project, word],
    150,
  );
  const cascade = cascadeKeyOf(project);
  const take = ({ lines }: Repair) =>
    edit({ label: "the repair", field: cascadeId(cascade) }, (before) => withLines(before, cascade, lines));
  return (
    <section>
      <h3>Repairs</h3>
      {!isCurrent && <p class="quiet">Looking for repairs…</p>}
      {isCurrent && error && <p class="bad">{error}</p>}
      {isCurrent && value?.length === 0 && (
        <p class="quiet">No repair was found. It may be a loan, or have an affix or a slip in it.</p>
      )}
      <ul class="repairs">
        {isCurrent &&
          value?.map((repair) => (
            <RepairCard key={textOf(repair.lines)} repair={repair} onTake={() => take(repair)} />
          ))}
      </ul>
    </section>
  );
}
