import { nameOf } from "../../inspection/cascade.ts";
import { isDerived } from "../../inspection/words.ts";
import { DerivationTable } from "../../ui/derivation-table.tsx";
import { Form } from "../../ui/form.tsx";
import { useViewer } from "../viewer.ts";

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
      <DerivationTable stages={stages} />
    </>
  );
}
