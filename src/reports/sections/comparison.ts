import type { Effect } from "../../evidence/comparison.ts";
import type { FullEvidence } from "../../evidence/full-evidence.ts";
import { type Block, paragraph, section, subheading, table } from "../document.ts";
import { protoformOf, reflexOf, written } from "../wording.ts";

const TITLES: Record<Effect, string> = {
  mended: "Mended",
  broken: "Broken",
  nearer: "Nearer, but not derived",
  further: "Further off than before",
};

/** What an edit changed in the laws, and what that did to the words. */
export function comparisonSection(
  { comparison, words, accuracy, reward }: FullEvidence,
  limit: number,
): Block[] {
  if (!comparison) return [];
  const derived = (share: number) => Math.round(share * words.length);
  const lines = [
    ...comparison.removed.map((rule) => `Removed: ${rule}`),
    ...comparison.added.map((rule) => `Added: ${rule}`),
    ...(comparison.reordered ? ["The laws in common stand in another order."] : []),
    `Words derived: ${derived(comparison.accuracy)} before, ${derived(accuracy)} now. ` +
      `Reward: ${comparison.reward.toFixed(3)} before, ${reward.toFixed(3)} now.`,
    ...(comparison.words.length === 0 ? ["No word comes out nearer its reflex or further from it."] : []),
  ];
  const groups = Object.entries(TITLES).flatMap(([effect, title]) => {
    const group = comparison.words
      .filter((entry) => entry.effect === effect)
      .map(({ word, before }) => ({ ...words[word]!, before }));
    return section(
      subheading(`${title} (${group.length})`),
      table(
        group,
        {
          Line: (word) => word.line,
          Protoform: protoformOf,
          Before: (word) => written(word.before),
          Now: (word) => written(word.output),
          Reflex: reflexOf,
          Gloss: (word) => word.gloss,
        },
        limit,
      ),
    );
  });
  return [paragraph(lines.join("\n")), ...groups];
}
