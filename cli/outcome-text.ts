import type { BatchLine } from "../host/batch/batch.ts";
import { oneLine } from "../src/reports/document.ts";
import { count, percent } from "../src/reports/wording.ts";

/** One line on how a task of a batch ended. Its id and reason come from a user's file, and may hold anything. */
export function outcomeText(line: BatchLine): string {
  if ("error" in line) return oneLine(`${line.id}: failed: ${line.error}`);
  const { id, rules, accuracy, reward, stopReason } = line;
  const score = `${count(rules.length, "rule")}, ${percent(accuracy)} derived, reward ${reward.toFixed(3)}`;
  return oneLine(`${id}: ${score} (${stopReason})`);
}
