import type { FullEvidence } from "../../src/evidence/full-evidence.ts";
import { remarksOn, STRENGTHS } from "../../src/reports/sections/laws.ts";
import { count, protoformOf, reflexOf, written } from "../../src/reports/wording.ts";
import { ORDER_NOTES } from "../../traces/inspection/orders.ts";
import { WordLinks } from "./word-links.tsx";

interface Props {
  readonly evidence: FullEvidence;
  readonly law: number;
  readonly onWord: (word: number) => void;
}

/** Why a law is there: its words, its exceptions, its rival and the orders that bind it. */
export function LawPanel({ evidence: { laws, words, orders }, law, onWord }: Props) {
  const own = laws[law]!;
  const cited = (indexes: readonly number[]) =>
    indexes.map((word) => ({ word, label: `${protoformOf(words[word]!)} > ${reflexOf(words[word]!)}` }));
  const binding = orders.filter(({ first, second }) => first === law || second === law);
  return (
    <>
      <h2>
        <bdi class="headline">{own.rule}</bdi> <span class={`badge ${own.strength}`}>{own.strength}</span>
      </h2>
      <p class="quiet">
        Support is {own.strength}: {STRENGTHS[own.strength]}.
      </p>
      {remarksOn(own).map((remark) => (
        <p key={remark} class="remark">
          This law {remark}
        </p>
      ))}
      {Object.entries({ "Shown by": own.mends, Exceptions: own.counterexamples }).map(
        ([title, list]) =>
          list.length > 0 && (
            <section key={title}>
              <h3>
                {title} <span class="quiet">{count(list.length, "word")}</span>
              </h3>
              <WordLinks words={cited(list)} onWord={onWord} />
            </section>
          ),
      )}
      <h3>Order</h3>
      {binding.length === 0 && <p class="quiet">No word says where it must stand.</p>}
      {binding.map(({ first, second, relation, standing, witness, reversed }) => (
        <p key={`${first} ${second}`}>
          {first === law ? "Before" : "After"}{" "}
          <bdi class="law">{laws[first === law ? second : first]!.rule}</bdi>{" "}
          <span class="badge">{relation}</span>
          <br />
          <WordLinks words={cited([witness])} onWord={onWord} />
          <span class="quiet">
            would be {written(reversed)} in the other order
            {ORDER_NOTES[standing] && `, but ${ORDER_NOTES[standing]}`}.
          </span>
        </p>
      ))}
    </>
  );
}
