import type { Project } from "../../src/formats/project.ts";
import { cascadeId, cascadeKeyOf, withLines } from "../../src/formats/project.ts";
import { count } from "../../src/reports/wording.ts";
import { textOf } from "../document/law-edits.ts";
import type { Revision } from "../engine/revisions.ts";
import { edit } from "../state.ts";
import { WordLinks } from "./word-links.tsx";

const TONES = { mends: "good", breaks: "bad", improves: "good", worsens: "bad", alters: "quiet" };

const BITS =
  "Bits measure the length of the laws and of what they leave unexplained. A search takes only edits that save some.";

function Balance({ saved, paid }: Revision) {
  const [words, laws] = [Math.round(saved), Math.round(paid)];
  const net = words - laws;
  const verdict =
    net === 0 ? "Costs as much" : `${net > 0 ? "Saves" : "Costs"} ${count(Math.abs(net), "bit")}`;
  const signed = (bits: number) => (bits > 0 ? `+${bits}` : String(bits).replace("-", "−"));
  return (
    <span class="balance quiet" title={BITS}>
      <b class={net > 0 ? "good" : undefined}>{verdict}</b>: laws&nbsp;{signed(laws)}, unexplained&nbsp;
      {signed(-words)}
    </span>
  );
}

function Card({ revision, onTake }: { revision: Revision; onTake: () => void }) {
  const { title, added, removed, moved, place, words } = revision;
  const effects = Object.entries(words).filter(([, links]) => links.length > 0);
  return (
    <li class="revision">
      <div>
        <p>
          <b>{title}</b> <Balance {...revision} />
        </p>
        {removed.map((rule) => (
          <del key={rule} class="law">
            {rule}
          </del>
        ))}
        <div>
          {added.map((rule) => (
            <ins key={rule} class="law">
              {rule}
            </ins>
          ))}
          {moved && <bdi class="law">{moved}</bdi>}
          {place && (
            <span class="place quiet">
              {place.relation} <bdi class="law">{place.law}</bdi>
            </span>
          )}
        </div>
        {effects.length === 0 && <p class="quiet">Every word comes out as it does now.</p>}
        {effects.map(([effect, links]) => (
          <p key={effect}>
            <b class={`effect ${TONES[effect as keyof typeof TONES]}`}>
              {effect} {links.length}
            </b>
            <WordLinks words={links} first={4} />
          </p>
        ))}
      </div>
      <button type="button" onClick={onTake}>
        Take it
      </button>
    </li>
  );
}

interface Props {
  readonly project: Project;
  readonly revisions: readonly Revision[];
  /** What taking one is called, after "Undo". */
  readonly action: string;
}

export function RevisionCards({ project, revisions, action }: Props) {
  const cascade = cascadeKeyOf(project);
  const take = ({ lines }: Revision) =>
    edit({ label: action, field: cascadeId(cascade) }, (before) => withLines(before, cascade, lines));
  return (
    <ul class="revisions">
      {revisions.map((revision) => (
        <Card key={textOf(revision.lines)} revision={revision} onTake={() => take(revision)} />
      ))}
    </ul>
  );
}
