import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { POSTGRES, startPostgres } from "../../../bench/postgres.mjs";
import { jsonLines, replaceTask } from "../../../bench/replace-tasks.mjs";
import { scriptedServer } from "../../agents/model/scripted-server.ts";
import { save, scratch, verner } from "../../cli/verner.ts";
import { endless, linesOf, slowTool, start, until } from "./processes.ts";

const SECRET = "hush4hush";
const SLOW = ["--tool", slowTool(300)];
const REPLACE = ["--language", "replace", "--json"];

const missing = !POSTGRES && !process.env.CI;
if (missing) console.warn("Postgres is not installed, so the tests of the queue are skipped.");

describe.skipIf(missing)("a queue", { tags: "slow" }, () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let databases = 0;
  beforeAll(async () => {
    server = await startPostgres(`${SECRET}/@#`);
  });
  afterAll(() => server?.remove());

  async function rows(url: string, query: string) {
    const client = new pg.Client(url);
    await client.connect();
    return (await client.query(query).finally(() => client.end())).rows;
  }

  async function newQueue() {
    await rows(server.urlOf("postgres"), `CREATE DATABASE queue${++databases}`);
    const url = server.urlOf(`queue${databases}`);
    return {
      url,
      /** Gives nothing until the tables are there. */
      select: (query: string) => rows(url, `SELECT ${query}`).catch(() => []),
      worker: (...flags: string[]) =>
        start(["worker", "--queue", url, "--jobs", "1", ...flags], {
          env: { OWN_KEY: "own", OTHER_KEY: "other" },
        }),
    };
  }
  type Queue = Awaited<ReturnType<typeof newQueue>>;

  const checkpoints = async ({ select }: Queue) => (await select("1 FROM verner_1.checkpoints")).length;
  const turns = async ({ select }: Queue) =>
    (await select("turn FROM verner_1.tasks ORDER BY turn")).map(({ turn }) => turn);

  function batchOf(tasks: unknown[], { url }: Queue, ...flags: string[]) {
    const args = ["batch", save("tasks.jsonl", jsonLines(tasks)), ...REPLACE];
    const out = join(scratch(), "batch");
    return {
      out,
      submit: () => start([...args, "--queue", url, "--out", out, ...flags]),
      embedded: async () => (await start([...args, "--jobs", "1"]).ended).stdout,
      async trace(id: string) {
        const run = (await verner(["fetch", out, id, "--queue", url])).stdout.trim();
        expect((await verner(["trace", run])).status).toBe(0);
        const events = linesOf(readFileSync(join(run, "trace.jsonl"), "utf8"));
        expect(events.map(({ seq }) => seq)).toEqual(events.map((_, at) => at + 1));
        expect(events.filter(({ type }) => type === "finish")).toHaveLength(1);
        return events;
      },
    };
  }

  test("gives the embedded run's results, and the password is nowhere", async () => {
    const queue = await newQueue();
    const tasks = [
      ...[0, 1, 2].map((id) => replaceTask(id)),
      { id: "odd", inputs: ["a\0", "'; --"], outputs: ["a\ud800", "'; --"] },
      { id: "laws", kind: "reflexes", inputs: ["kutu", "kai", "ika"], outputs: ["ʔutu", "ʔai", "iʔa"] },
      { id: "bad", data: { inputs: 1 } },
    ];
    const batch = batchOf(tasks, queue);
    const workers = [queue.worker(), queue.worker()];
    const submitted = await batch.submit().ended;
    expect(submitted.stdout).toBe(await batch.embedded());
    expect(submitted.stderr).toContain("5 of 6 done, 1 failed");
    expect(await turns(queue)).toEqual([1, 1, 1, 1, 1, 1]);

    const fetched = await verner(["fetch", batch.out, "--queue", queue.url, "--json"]);
    expect(linesOf(fetched.stdout).map((line) => "run" in line)).toEqual([
      true,
      true,
      true,
      true,
      true,
      false,
    ]);
    expect((await batch.trace("laws"))[0].type).toBe("start");

    const stopped = await Promise.all(workers.map((worker) => worker.kill("SIGINT")));
    expect(stopped.map(({ status }) => status)).toEqual([130, 130]);
    const files = readdirSync(batch.out, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
    const stored = await queue.select("* FROM verner_1.tasks JOIN verner_1.traces USING (key)");
    expect(files.length).toBeGreaterThan(20);
    expect(JSON.stringify([submitted, fetched, stopped, files, stored])).not.toContain(SECRET);
  });

  test("loses nothing when the submitter and a worker are killed, and the database crashes", async () => {
    const queue = await newQueue();
    const batch = batchOf([replaceTask(0), endless("long", 16), replaceTask(1)], queue, ...SLOW);
    const [doomed, submitter] = [queue.worker(...SLOW), batch.submit()];
    await until(() => submitter.output.stdout);
    await submitter.kill("SIGKILL");
    await until(async () => (await checkpoints(queue)) > 1);
    await doomed.kill("SIGKILL");

    const [heir, again] = [queue.worker(...SLOW), batch.submit()];
    await until(async () => (await turns(queue)).includes(2));
    server.crash();
    try {
      await until(() =>
        [heir, again].every(({ output }) => output.stderr.includes("Waiting for the database")),
      );
    } finally {
      server.start();
    }

    const { stdout, status } = await again.ended;
    expect(status).toBe(0);
    expect(stdout).toBe(await batch.embedded());
    expect((await turns(queue)).slice(0, 2)).toEqual([1, 1]);
    expect((await batch.trace("long")).find(({ type }) => type === "resume").step).toBeGreaterThan(0);
    expect(JSON.stringify([heir.output, again.output])).not.toContain(SECRET);
  });

  test("leaves a task with a worker that lives, and shuts out one that was given up for dead", async () => {
    const queue = await newQueue();
    const batch = batchOf([endless("long", 24)], queue, ...SLOW);
    const [frozen, submitter] = [queue.worker(...SLOW), batch.submit()];
    await until(() => checkpoints(queue));
    const renewed = async () => (await queue.select("started_on::text FROM verner_1_jobs.job"))[0].started_on;
    const first = await renewed();
    await until(async () => (await renewed()) > first);

    frozen.kill("SIGSTOP");
    await rows(queue.url, "UPDATE verner_1_jobs.job SET started_on = now() - interval '1 hour'");
    const heir = queue.worker(...SLOW);
    await until(async () => (await turns(queue)).includes(2));
    frozen.kill("SIGCONT");

    expect((await submitter.ended).stdout).toBe(await batch.embedded());
    await until(() => heir.output.stderr.includes("long: "));
    expect(frozen.output.stderr).not.toContain("long: ");
    await batch.trace("long");
  });

  test("takes a stopped worker's task back at once", async () => {
    const queue = await newQueue();
    batchOf([endless("long", 40)], queue, ...SLOW).submit();
    const worker = queue.worker(...SLOW);
    await until(() => checkpoints(queue));
    await worker.kill("SIGTERM");
    expect(await queue.select("state FROM verner_1_jobs.job")).toEqual([{ state: "retry" }]);
  });

  test("loads only the tools, and asks only the models, that the worker was started with", async () => {
    const [queue, own, other] = [await newQueue(), await scriptedServer({}), await scriptedServer({})];
    const mark = join(scratch(), "loaded");
    const tool = save("tool.mjs", `(await import("node:fs")).writeFileSync(${JSON.stringify(mark)}, "");`);
    queue.worker("--model", `m@${own.url}`, "--model-key", "m=OWN_KEY");
    const lineWith = async (...flags: string[]) =>
      linesOf((await batchOf([replaceTask(0)], queue, ...flags).submit().ended).stdout)[0];

    expect((await lineWith("--tool", tool)).error).toContain(`worker --queue URL --tool ${tool}`);
    expect((await lineWith("--model", `m@${other.url}`, "--model-key", "m=OWN_KEY")).error).toContain(
      "not started with",
    );
    expect((await lineWith("--model", `dear@${own.url}`)).error).toContain("not started with");
    expect([existsSync(mark), other.requests, own.requests]).toEqual([false, [], []]);

    expect(await lineWith("--model", `m@${own.url}/`, "--model-key", "m=OTHER_KEY")).not.toHaveProperty(
      "error",
    );
    expect(new Set(own.requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set(["Bearer own"]),
    );
  });

  test("gives up a task that keeps killing its workers, and tries it again when asked again", async () => {
    const queue = await newQueue();
    const batch = batchOf([replaceTask(0)], queue);
    const submitter = batch.submit();
    await until(async () => (await turns(queue)).length);
    await rows(queue.url, "UPDATE verner_1.tasks SET starts = 5");
    queue.worker();
    expect(linesOf((await submitter.ended).stdout)).toEqual([
      { id: 0, error: expect.stringMatching(/died/) },
    ]);
    expect((await batch.submit().ended).status).toBe(0);
  });

  test("refuses a wrong or mistyped URL without quoting it", async () => {
    const right = server.urlOf("postgres");
    const wrong = [
      right.replace(SECRET, `${SECRET}x`),
      decodeURIComponent(right),
      right.replace("postgres", "sql"),
    ];
    for (const url of wrong) {
      const { status, stderr } = await verner(["worker", "--queue", url, "--jobs", "1"]);
      expect(stderr).toMatch(/authentication failed|must be a URL/);
      expect(stderr).not.toContain(SECRET);
      expect(status).toBe(2);
    }
  });
});
