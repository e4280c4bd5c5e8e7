import type { Project } from "../../src/formats/project.ts";
import { nameOfLanguage } from "../../src/formats/project.ts";
import { spaced } from "../../src/phonology/word.ts";
import { glossed, listed, starred, written } from "../../src/reports/wording.ts";
import { Output } from "../../traces/ui/form.tsx";
import { withMovedWord, withoutDecision } from "../document/family-edits.ts";
import type { FamilySet, FamilyWord } from "../engine/family.ts";
import { Button, Link } from "../parts/button.tsx";
import { edit, running, select } from "../state.ts";
import { Confidence } from "./confidence.tsx";
import { shows } from "./correspondences.ts";
import { ProtoformField } from "./protoform-field.tsx";

interface Props {
  readonly project: Project;
  readonly sets: readonly FamilySet[];
  readonly set: FamilySet;
}

const DONORS_NAMED = 4;

const nameOfSet = ({ cited, words }: FamilySet) =>
  cited ? `*${cited}` : written(spaced(words[0]?.segments ?? []));

const takeBack = (move: string) =>
  edit({ label: "the return of a word to its set" }, (before) => withoutDecision(before, move));

/** Whether a word belongs here, to no set, or to another of the same meaning that lacks its language. */
function Cognacy({ project, sets, set, word: { language, move } }: Props & { word: FamilyWord }) {
  const hasLanguage = ({ ref }: FamilySet) => ref.words.some((word) => word.language === language);
  if (move) return <Button onPress={() => takeBack(move)}>Move it back</Button>;
  const sisters = sets.filter(
    (other) => set.gloss && other.gloss === set.gloss && other.ref.words.length > 0 && !hasLanguage(other),
  );
  const isAlone = set.ref.words.length === 1;
  if (!hasLanguage(set) || (isAlone && sisters.length === 0)) return null;
  const choose = (id: string) =>
    edit({ label: "the move of a word out of its set" }, (before) =>
      withMovedWord(before, set.ref, language, sisters.find((other) => other.id === id)?.ref),
    );
  return (
    <select
      value=""
      aria-label={`The word of ${nameOfLanguage(project, language)}`}
      disabled={!!running.value}
      onChange={({ currentTarget }) => choose(currentTarget.value)}
    >
      <option value="">{isAlone ? "stands alone" : "is cognate"}</option>
      {!isAlone && <option value="alone">is not cognate</option>}
      {sisters.map((other) => (
        <option key={other.id} value={other.id}>
          belongs with {nameOfSet(other)}
        </option>
      ))}
    </select>
  );
}

/** The protoform's sounds, each of which leads to the correspondence set that it shows here. */
function ProtoSounds({ project, set }: Omit<Props, "sets">) {
  const { correspondences, daughters } = project.reconstruction!;
  return (
    <>
      {set.alignment!.map((sound, place) => {
        const shown = correspondences.find((one) => shows(set, place, one, daughters));
        const open = () => select({ view: "sounds", correspondence: shown });
        return (
          <td key={place} class="place">
            {shown ? (
              <Link title="See this correspondence" onPress={open}>
                {sound}
              </Link>
            ) : (
              sound || "-"
            )}
          </td>
        );
      })}
    </>
  );
}

function WordRow(props: Props & { word: FamilyWord }) {
  const { project, set, word } = props;
  const { language, row, segments, alignment, output, isDerived, remark } = word;
  const derive = () =>
    select({
      view: "laws",
      branch: { kind: "family", daughters: [language] },
      line: undefined,
      word: { row, language, set: set.id },
    });
  return (
    <tr>
      <th scope="row">
        <Link title="See it in your table" onPress={() => select({ view: "words", row, column: language })}>
          {nameOfLanguage(project, language)}
        </Link>
      </th>
      {set.alignment && alignment ? (
        alignment.map((cell, place) => (
          <td key={place} class={cell === set.alignment![place] ? "place" : "place changed"}>
            {cell || "-"}
          </td>
        ))
      ) : (
        <td colSpan={set.alignment?.length}>
          <bdi class="form">{written(spaced(segments))}</bdi>
        </td>
      )}
      <td class="outcome">
        {output && (
          <Link title="See its derivation" onPress={derive}>
            <Output example={{ output, target: isDerived ? output : segments }} />
          </Link>
        )}
        {remark && <small class="quiet">{remark}</small>}
      </td>
      <td>
        <Cognacy {...props} />
      </td>
    </tr>
  );
}

/** One cognate set: its alignment, what the laws give, and the means to overrule it. */
export function SetPanel({ project, sets, set }: Props) {
  return (
    <>
      <h2>
        <bdi class="headline">{glossed(nameOfSet(set), set)}</bdi>{" "}
        {(set.kept ?? set.givenOn) && <span class="badge winning">yours</span>}
        {set.confidence !== undefined && (
          <span class="quiet figure">
            confidence <Confidence share={set.confidence} />
          </span>
        )}
      </h2>
      {set.instead && <p class="remark">The daughters point to {starred(set.instead)}.</p>}
      {!set.cited && (
        <p class="quiet">
          {set.ref.words.length > 1
            ? "It has no protoform until you reconstruct again."
            : "It has no cognate, and so no protoform."}
        </p>
      )}
      <ProtoformField project={project} set={set} />
      <div class="scrolling">
        <table class="listing alignment">
          <tbody>
            <tr>
              <th scope="row">{set.cited && "protoform"}</th>
              {set.alignment ? (
                <ProtoSounds project={project} set={set} />
              ) : (
                <td class="form">{set.cited && `*${set.cited}`}</td>
              )}
              <th scope="col" class="outcome" colSpan={2}>
                {set.cited && "the laws give"}
              </th>
            </tr>
            {set.words.map((word) => (
              <WordRow key={word.language} project={project} sets={sets} set={set} word={word} />
            ))}
            {set.alignment && set.confidences && (
              <tr class="confidences">
                <th scope="row">confidence</th>
                {set.alignment.map((_, place) => (
                  <td key={place}>
                    <Confidence share={set.confidences![place]} />
                  </td>
                ))}
              </tr>
            )}
          </tbody>
        </table>
      </div>
      {set.words.map(
        ({ language, donors }) =>
          donors && (
            <p key={language} class="remark">
              The word of {nameOfLanguage(project, language)} is a likely loan: it has the reflexes of{" "}
              {listed(
                donors.map((donor) => nameOfLanguage(project, donor)),
                DONORS_NAMED,
              )}{" "}
              in place of its own. The protoform does not rest on it.
            </p>
          ),
      )}
      {set.departed.map(({ language, move, to }) => (
        <p key={move} class="remark">
          You moved the word of {nameOfLanguage(project, language)} to{" "}
          <Link onPress={() => select({ set: to })}>another set</Link>
          <Button onPress={() => takeBack(move)}>Move it back</Button>
        </p>
      ))}
    </>
  );
}
