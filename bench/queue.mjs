// Throughput against the number of workers, and what the queue costs for each task. It starts a Postgres of
// its own, and reads CPU times from Linux's /proc. Build, then run `node bench/queue.mjs [TASKS]`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { runSearches } from "../dist/library/index.js";
import { startPostgres } from "./postgres.mjs";
import { replaceTask } from "./replace-tasks.mjs";

const TASKS = Number(process.argv[2] ?? 80);
/** As many words as a real list has. */
const LARGE = { words: 300, programs: 12, alphabet: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" };
const EMPTY = { programs: 0 };

const server = await startPostgres("bench");
const queue = server.urlOf("postgres");
const workers = [];
const sum = (values) => values.reduce((a, b) => a + b, 0);
const round = (value) => Number(value.toPrecision(3));

let batches = 0;

/** Milliseconds for each task. Every batch has new ids, so that none is answered from an earlier one. */
async function time(count, shape, controls = { queue }) {
  batches++;
  const searches = Array.from({ length: count }, (_, seed) => {
    const { inputs, outputs } = replaceTask(seed, shape);
    return { id: `${batches}-${seed}`, spec: { kind: "replace", data: { inputs, outputs } } };
  });
  const started = performance.now();
  for await (const { error } of runSearches(searches, controls)) if (error) throw new Error(error);
  return (performance.now() - started) / count;
}

/** The CPU milliseconds of a process and of its children, living or not. */
function cpuOf(pid) {
  const ticks = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15);
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  return sum([...ticks.map((count) => count * 10), ...children.map(cpuOf)]);
}

/** What has been done so far. An idle connection takes up to ten seconds to report. */
async function totals() {
  await sleep(11_000);
  const client = new pg.Client(queue);
  await client.connect();
  const { rows } = await client.query(
    `SELECT xact_commit::float AS transactions,
       (pg_current_wal_lsn() - '0/0')::float AS log, pg_database_size(datid)::float AS size
     FROM pg_stat_database WHERE datname = current_database()`,
  );
  const cpu = { database: cpuOf(server.pid()), workers: sum(workers.map(({ pid }) => cpuOf(pid))) };
  await client.end();
  return { ...rows[0], ...cpu };
}

async function measure(label, count, shape) {
  const before = await totals();
  const ms = await time(count, shape);
  const after = await totals();
  const each = (name, unit = 1) => round((after[name] - before[name]) / count / unit);
  return {
    tasks: `${count} ${label}`,
    workers: workers.length,
    "ms each": round(ms),
    "worker CPU ms": each("workers"),
    "database CPU ms": each("database"),
    transactions: each("transactions"),
    "log kB": each("log", 1000),
    "stored kB": each("size", 1000),
  };
}

try {
  const scaling = [];
  const costs = [];
  while (workers.length < availableParallelism()) {
    const args = ["dist/cli/verner.js", "worker", "--queue", queue, "--jobs", "1"];
    workers.push(spawn(process.execPath, args, { stdio: "ignore" }));
    // A new worker compiles its code on other cores, which would count against a full machine.
    await time(TASKS * workers.length, LARGE);
    scaling.push(await measure("large", TASKS, LARGE));
    if (workers.length > 1) continue;
    costs.push(await measure("empty", TASKS * 10, EMPTY));
    costs.push({
      tasks: `${TASKS * 10} empty, no queue`,
      "ms each": round(await time(TASKS * 10, EMPTY, { jobs: 1 })),
    });
  }
  console.table(
    scaling.map((row) => ({
      ...row,
      "tasks a second": round(1000 / row["ms each"]),
      "of linear": round(scaling[0]["ms each"] / row["ms each"] / row.workers),
    })),
  );
  console.table(costs);
} finally {
  await Promise.all(workers.map((worker) => worker.kill() && once(worker, "close")));
  server.remove();
}
