import { nameOf } from "../../inspection/cascade.ts";
import { isDerived } from "../../inspection/words.ts";
import { useViewer } from "../viewer.ts";
import { Form } from "./form.tsx";

/** A word law by law under the selected node, with each segment in its column. */
export function Derivation({ word }: { word: number }) {
  const { words, selected } = useViewer();
  const example = words.value!.under(selected.value)[word]!;
  const stages = words.value!.derivation(selected.value, word);
  const derived = isDerived(example);
  return (
    <>
      <h3 class="etymology">
        <Form word={example.input} /> &gt; <Form word={example.target} />{" "}
        {example.gloss && <bdi class="quiet">‘{example.gloss}’</bdi>}{" "}
        <span class={`badge ${derived ? "derived" : "failed"}`}>
          {derived ? "derived" : "not derived"} at {nameOf(selected.value)}
        </span>
      </h3>
      <div class="derivation">
        <table>
          {stages.map(({ kind, at, law, cells }, line) => (
            <tr key={line} class={kind === "law" ? undefined : kind}>
              {cells.map((cell, column) => (
                <td
                  key={column}
                  class={line > 0 && cell !== stages[line - 1]!.cells[column] ? "changed" : undefined}
                >
                  {cell ?? <span class="quiet">·</span>}
                </td>
              ))}
              <th scope="row">
                <span class="quiet">{at === undefined ? kind : `${at + 1}. `}</span>
                <bdi class="law">{law}</bdi>
              </th>
            </tr>
          ))}
        </table>
      </div>
    </>
  );
}
