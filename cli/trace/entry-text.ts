import { costText, type Fate, rewardText, signedCost } from "../../traces/inspection/fate.ts";
import type { TraceEntry } from "../../traces/reports/entry.ts";

const MARKS: Record<Fate["kind"], string> = {
  best: "★",
  winning: "●",
  dropped: "○",
  "no-gain": "×",
  duplicate: "=",
  failed: "!",
  unverified: "?",
};

export const LEGEND = "★ best  ● winning path  ○ dropped  × no gain  = duplicate  ! failed  ↩ backtrack";

export const ENTRY_HEADER = ["", "cost", "change", "reward", "mends", "breaks", ""];
export const ENTRY_NUMBERS = [false, true, true, true, true, true, false];

function labelOf({ fate, node, proposal, title, changes }: TraceEntry): string {
  const places = changes.flatMap(({ place }) => place || []).join("; ");
  return `${MARKS[fate]} ${node ?? proposal}  ${title}${places && `  (${places})`}`;
}

/** The cells of a node or a proposal, under ENTRY_HEADER. */
export function entryCells(entry: TraceEntry, indent = ""): string[] {
  const { cost, costChange, reward, mended, broken, fate, reason, agent } = entry;
  const author = agent === "symbolic" || agent === "user" ? "" : `by ${agent}`;
  return [
    indent + labelOf(entry),
    cost === undefined ? "" : costText(cost),
    costChange === undefined ? "" : signedCost(costChange),
    reward === undefined ? "" : rewardText(reward),
    String(mended || ""),
    String(broken || ""),
    [author, fate === "winning" ? "" : reason].filter(Boolean).join(": "),
  ];
}
