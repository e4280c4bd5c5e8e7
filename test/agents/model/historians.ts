import { randomFrom } from "../../../src/random.ts";
import { type Script, type Seen, toolCall } from "./scripted-server.ts";

// Scripted models. Each uses every request that it is allowed: it tries its edits with a tool, and revises them.

export const block = (...lines: string[]) => `\`\`\`\n${lines.join("\n")}\n\`\`\``;

export const review = (history: string, loans: readonly number[] = []) =>
  JSON.stringify({
    agenda: history ? [{ name: "The history", patches: [1], history, words: [1, 2] }] : [],
    loans: [{ words: loans, reason: "learned words" }],
  });

const talkative = (edits: () => string[], loans: () => number[]): Script => ({
  planner: () => review("Stops weakened, vowels broke, and weak syllables were lost.", loans()),
  coder: ({ body }: Seen) =>
    body.tools
      ? toolCall("try_law", JSON.stringify({ edits: edits().slice(1).join("\n") }))
      : block(...edits()),
});

/** It puts these laws in place of all others, each time that it is asked. `loans` are the numbers of words. */
export const historian = (laws: readonly string[], loans: number[] = []): Script =>
  talkative(
    () => ["group 1: The history", "remove all", ...laws],
    () => loans,
  );

/** Its edits are well formed and drawn at random, as are its loans. */
export function fantasist(seed: number): Script {
  const random = randomFrom(seed);
  const upTo = (most: number) => 1 + Math.floor(random() * most);
  const pick = (choices: string) => choices.split(" ")[upTo(choices.split(" ").length) - 1];
  const sound = () => pick("p t k b d s m n l r a e i o u");
  const law = () => `${sound()} > ${pick(`${sound()} ∅`)} / ${pick("V C #")} _ ${pick("V C a")}`;
  const edit = () =>
    [law(), `before ${upTo(15)}: ${law()}`, `replace ${upTo(15)}: ${law()}`, `remove ${upTo(15)}`][
      upTo(4) - 1
    ]!;
  return talkative(
    () => [1, 2, 3].flatMap((nth) => [`group: Fancy ${nth}`, edit(), law()]),
    () => Array.from({ length: 10 }, () => upTo(100)),
  );
}
