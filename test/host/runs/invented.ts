import { readFileSync } from "node:fs";
import { join } from "node:path";
import { wordListOf } from "../../../src/formats/pairs.ts";
import type { TaskSpec } from "../../../src/problems/task.ts";
import type { TraceEvent } from "../../../traces/events.ts";

const CHANGES: [RegExp, string][] = [
  [/k(?=[ie])/g, "ʃ"],
  [/(?<=[aeiou])p(?=[aeiou])/g, "b"],
  [/(?<=[aeiou])t(?=[aeiou])/g, "d"],
  [/^s/, "h"],
  [/e$/, ""],
  [/l/g, "r"],
  [/o(?=[mn])/g, "u"],
];

/** Words of an invented language with seven changes. Every twelfth reflex is a loan. */
export function inventedPairs(count = 40) {
  let state = 7;
  const pick = (sounds: string) => {
    state = (state * 48_271) % 2_147_483_647;
    return sounds[state % sounds.length];
  };
  const word = () => [1, 2, 3].map(() => `${pick("ptkmnsl")}${pick("aeiou")}`).join("");
  return Array.from({ length: count }, (_, row) => {
    const protoform = word();
    const inherited = CHANGES.reduce((form, [from, to]) => form.replace(from, to), protoform);
    return { protoform, reflex: row % 12 === 11 ? word() : inherited };
  });
}

type Pairs = ReturnType<typeof inventedPairs>;

export function specOf(written: Pairs = inventedPairs()): TaskSpec {
  const { pairs, reading } = wordListOf(written);
  return { kind: "reflexes", data: JSON.parse(JSON.stringify({ pairs, reading })) };
}

export const tableOf = (pairs: Pairs = inventedPairs()) =>
  `protoform\treflex\n${pairs.map(({ protoform, reflex }) => `${protoform}\t${reflex}\n`).join("")}`;

export const eventsIn = (run: string): TraceEvent[] =>
  readFileSync(join(run, "trace.jsonl"), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** A result without what differs between two goes at one search. */
export const essence = ({ seconds, run, ...result }: { seconds: number; run?: string }) => result;
