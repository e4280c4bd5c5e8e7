import type { BatchLine } from "../graphs/batch/batch.ts";
import { count, percent } from "../src/reports/wording.ts";

/** Ids and reasons come from users' files, and must not be able to start a line or move the cursor. */
const oneLine = (text: string) => text.replace(/\p{Cc}+/gu, " ");

/** One line on how a task of a batch ended. */
export function outcomeText(line: BatchLine): string {
  if ("error" in line) return oneLine(`${line.id}: failed: ${line.error}`);
  const { id, rules, accuracy, reward, stopReason } = line;
  const score = `${count(rules.length, "rule")}, ${percent(accuracy)} derived, reward ${reward.toFixed(3)}`;
  return oneLine(`${id}: ${score} (${stopReason})`);
}
