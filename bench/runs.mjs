// What checkpoints cost, how they grow, and whether a killed run comes back. Run with `node bench/runs.mjs [KILLS]`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { induce, readTrace, resume } from "verner";

const WORDS = "examples/hawaiian.tsv";
const KILLS = Number(process.argv[2] ?? 40);

const root = fs.mkdtempSync(join(tmpdir(), "verner-bench-"));
const folder = () => fs.mkdtempSync(join(root, "run-"));

/** Never gives up, and always goes on from a new node, so that a short list makes a long run. */
const policy = ({ nodes, current }) => ({ node: (current.id + 1) % nodes.length });

async function cost() {
  // A checkpoint begins by syncing the trace, and is over when the search emits its next event.
  const sync = fs.fdatasyncSync;
  let [began, spent, checkpoints] = [undefined, 0, 0];
  fs.fdatasyncSync = (file) => {
    began = performance.now();
    checkpoints++;
    sync(file);
  };
  syncBuiltinESMExports();
  const onEvent = () => {
    if (began !== undefined) spent += performance.now() - began;
    began = undefined;
  };
  const { seconds, steps } = await induce(WORDS, { out: folder(), policy, steps: 1e6, seconds: 10, onEvent });
  const share = `${(spent / seconds / 10).toFixed(1)}%`;
  console.table([
    { seconds, steps, checkpoints, "ms each": Math.round((10 * spent) / checkpoints) / 10, share },
  ]);
}

async function growth() {
  const out = folder();
  const options = { policy, checkpointSeconds: 0 };
  const rows = [];
  await induce(WORDS, { ...options, out, steps: 0 });
  for (const steps of [50, 100, 200, 400]) {
    await resume(out, { ...options, steps });
    const { size } = fs.statSync(join(out, "checkpoints.sqlite"));
    const { nodes } = await readTrace(out);
    rows.push({
      steps,
      nodes: nodes.length,
      kB: Math.round(size / 1000),
      "bytes a step": Math.round(size / steps),
    });
  }
  console.table(rows);
}

/** Starts a run that saves after every step, so that many kills fall inside a checkpoint. */
async function started(out) {
  const script = `import { induce } from "verner";
    await induce(${JSON.stringify(WORDS)}, { out: ${JSON.stringify(out)}, checkpointSeconds: 0 });`;
  const child = spawn(process.execPath, ["--input-type=module", "--eval", script], { stdio: "inherit" });
  const ended = once(child, "exit");
  while (child.exitCode === null && !fs.existsSync(join(out, "run.json"))) await sleep(1);
  return { child, ended };
}

async function kills() {
  const treeOf = async (run) =>
    (await readTrace(run)).nodes.map(({ step, edits, cost }) => [step, edits, cost]);
  const unbroken = folder();
  await (await started(unbroken)).ended;
  const { rules, seconds } = JSON.parse(fs.readFileSync(join(unbroken, "result.json"), "utf8"));
  const expected = [rules, await treeOf(unbroken)];
  const row = { runs: KILLS, killed: 0, "same rules and tree": 0 };
  for (let point = 0; point < KILLS; point++) {
    const out = folder();
    const { child, ended } = await started(out);
    await sleep((1000 * seconds * point) / KILLS);
    child.kill("SIGKILL");
    if ((await ended)[1]) row.killed++;
    if (isDeepStrictEqual([(await resume(out)).rules, await treeOf(out)], expected))
      row["same rules and tree"]++;
  }
  console.table([row]);
  if (row["same rules and tree"] < KILLS) process.exitCode = 1;
}

try {
  await cost();
  await growth();
  await kills();
} finally {
  fs.rmSync(root, { recursive: true });
}
