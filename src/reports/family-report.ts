import type { Daughter } from "../evidence/family.ts";
import type { SharedChange } from "../evidence/shared-changes.ts";
import type { Family } from "../problems/family/reconstruction.ts";
import {
  type Block,
  type Cells,
  heading,
  paragraph,
  type Report,
  section,
  subheading,
  table,
} from "./document.ts";
import { protoSound } from "./sections/correspondences.ts";
import { treeSection } from "./sections/tree.ts";
import { count, percent, written } from "./wording.ts";

/** How many daughters stand side by side in one table. */
const ACROSS = 6;

type Condition = SharedChange["conditions"][number];

function lawOf({ from, to }: SharedChange, { condition }: Condition): string {
  if (condition.includes(" > ")) return condition;
  return `${from || "∅"} > ${to || "∅"}${condition && ` / ${condition}`}`;
}

const makersOf = ({ daughters }: Condition) =>
  daughters.map(({ name, words }) => `${name} (${words})`).join(", ");

export function sharedSection(shared: readonly SharedChange[], makers: "Daughters" | "Branches"): Block[] {
  if (shared.length === 0) return [paragraph(`No two ${makers.toLowerCase()} make the same change.`)];
  const lines = (changes: readonly SharedChange[], wanted: (condition: Condition) => boolean) =>
    table(
      changes.flatMap((change) =>
        change.conditions.filter(wanted).map((condition) => ({ change, condition })),
      ),
      {
        Law: ({ change, condition }) => lawOf(change, condition),
        [`${makers} (words mended)`]: ({ condition }) => makersOf(condition),
      },
    );
  return [
    ...lines(shared, ({ daughters }) => daughters.length > 1),
    ...section(
      subheading("The same change, under another condition"),
      lines(shared, ({ daughters }) => daughters.length === 1),
    ),
  ];
}

/** The regular reflexes in each daughter, of the sounds that change in any. */
function reflexesSection({ daughters }: Family): Block[] {
  const regular = ({ correspondences }: Daughter) => correspondences.filter((reflex) => reflex.regular > 0);
  const changing = daughters.flatMap(regular).flatMap(({ from, to }) => (from === to ? [] : from));
  const sounds = [...new Set(changing)].sort(new Intl.Collator("en").compare);
  const reflexes = (daughter: Daughter) => (sound: string) =>
    regular(daughter)
      .flatMap(({ from, to }) => (from === sound ? written(to) : []))
      .join(", ");
  return daughters.flatMap((_, at) => {
    if (at % ACROSS > 0) return [];
    const columns = daughters
      .slice(at, at + ACROSS)
      .map((daughter) => [`${daughter.name} `, reflexes(daughter)]);
    return table(sounds, { Sound: protoSound, ...(Object.fromEntries(columns) as Cells<string>) });
  });
}

export const failedSection = ({ failed }: Family): Block[] =>
  section(heading("Failed"), table(failed, { Language: ({ name }) => name, Cause: ({ error }) => error }));

export const daughterSection = ({ name, rules, accuracy, pairs, reward }: Daughter): Block[] => [
  subheading(
    `${name}: ${count(rules.length, "law")}, ${Math.round(accuracy * pairs)} of ${count(pairs, "word")} ` +
      `derived (${percent(accuracy)}), reward ${reward.toFixed(3)}`,
  ),
  ...table(rules, { "#": (_, at) => at + 1, Law: (rule) => rule }),
];

export const familyReportOf = (family: Family): Report => ({
  title: `Sound laws in the daughters of ${family.ancestor}`,
  blocks: [
    ...failedSection(family),
    ...section(heading("Daughters"), family.daughters.flatMap(daughterSection)),
    ...section(heading("Regular reflexes"), reflexesSection(family)),
    ...section(heading("Shared laws"), sharedSection(family.shared, "Daughters")),
    ...section(heading("Tree"), family.nodes ? treeSection(family.nodes) : []),
  ],
});
