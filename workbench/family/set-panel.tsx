import { useState } from "preact/hooks";
import { citationOf, etymologyTable, remarkOn } from "../../src/reports/reconstruction-report.ts";
import { glossed, starred, written } from "../../src/reports/wording.ts";
import type { FamilyFindings } from "../engine/searches.ts";
import { Blocks } from "../parts/blocks.tsx";
import { edit, running } from "../state.ts";
import { withFormMoved, withProtoform } from "./overrule.ts";

interface Props {
  readonly findings: FamilyFindings;
  readonly set: number;
}

/** One cognate set: its alignment, its derivations, and the means to overrule it. */
export function SetPanel({ findings, set }: Props) {
  const { found, table } = findings;
  const etymon = found.etyma[set]!;
  const [form, setForm] = useState(written(etymon.protoform));
  const [moved, setMoved] = useState<readonly string[]>([]);
  const members = found.languages.flatMap((name, at) =>
    table.sets[set]!.forms[at] && !moved.includes(name) ? { name, at } : [],
  );
  const sisters = (language: number) =>
    [...found.etyma.keys()].filter(
      (other) =>
        other !== set &&
        etymon.gloss &&
        found.etyma[other]!.gloss === etymon.gloss &&
        !table.sets[other]!.forms[language],
    );
  const move = (name: string, to: string) => {
    edit((before) => withFormMoved(before, findings, set, name, to === "alone" ? undefined : Number(to)));
    setMoved([...moved, name]);
  };
  return (
    <>
      <h2>
        <bdi class="headline">{glossed(citationOf(etymon), etymon)}</bdi>{" "}
        {remarkOn(etymon) && <span class="badge">{remarkOn(etymon)}</span>}
      </h2>
      {etymon.instead && <p class="remark">The daughters point to {starred(etymon.instead)}.</p>}
      {etymon.strangers.length > 0 && (
        <p class="remark">
          Left out as not cognate: {etymon.strangers.map((at) => found.languages[at]).join(", ")}.
        </p>
      )}
      <Blocks blocks={etymologyTable(found, set)} />
      <h3>Overrule</h3>
      <fieldset class="fields" disabled={running.value !== undefined}>
        <label>
          Protoform
          <input
            class="form"
            value={form}
            spellcheck={false}
            onInput={({ currentTarget }) => setForm(currentTarget.value)}
          />
        </label>
        <button type="button" onClick={() => edit((before) => withProtoform(before, findings, set, form))}>
          Keep this protoform
        </button>
      </fieldset>
      <fieldset class="fields" disabled={running.value !== undefined}>
        {members.map(({ name, at }) => (
          <label key={name}>
            {name}
            <select value="" onChange={({ currentTarget }) => move(name, currentTarget.value)}>
              <option value="">is cognate</option>
              <option value="alone">is not cognate</option>
              {sisters(at).map((other) => (
                <option key={other} value={other}>
                  belongs to {starred(found.etyma[other]!.protoform)}
                </option>
              ))}
            </select>
          </label>
        ))}
      </fieldset>
    </>
  );
}
