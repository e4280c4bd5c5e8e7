// Whether a batch's cost grows with its size and no faster. Build, then run `node bench/batch.mjs [TASKS]`.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { batch } from "../dist/library/index.js";
import { jsonLines, replaceTask } from "./replace-tasks.mjs";

const most = Number(process.argv[2] ?? 10_000);
const scratch = mkdtempSync(join(tmpdir(), "verner-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

async function measure(label, tasks) {
  const file = join(scratch, `${tasks}.jsonl`);
  writeFileSync(file, jsonLines(Array.from({ length: tasks }, (_, id) => replaceTask(id, { programs: 2 }))));
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  let solved = 0;
  for await (const line of batch(file, { language: "replace", out: join(scratch, `${tasks}`) })) {
    if (line.error) throw new Error(line.error);
    if (line.stopReason === "solved") solved++;
  }
  const ms = performance.now() - started;
  const { user, system } = process.cpuUsage(cpu);
  return {
    label,
    tasks,
    solved,
    seconds: Number((ms / 1000).toFixed(1)),
    "ms each": Number((ms / tasks).toFixed(2)),
    "CPU ms each": Number(((user + system) / 1000 / tasks).toFixed(2)),
    "peak MB": Math.round(process.resourceUsage().maxRSS / 1024),
  };
}

console.table([
  await measure("first run", Math.ceil(most / 10)),
  await measure("first run", most),
  await measure("run again", most),
]);
