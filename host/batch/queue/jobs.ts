import { randomUUID } from "node:crypto";
import type pg from "pg";
import PgBoss from "pg-boss";
import { type Database, SCHEMA } from "./database.ts";
import { TaskTable } from "./task-table.ts";

const JOBS = `${SCHEMA}_jobs`;
const NAME = "search";

/** A job whose worker has been silent for this long goes back to the queue. */
const EXPIRY_SECONDS = 15;
export const HEARTBEAT_SECONDS = 3;

const A_YEAR_IN_MINUTES = 365 * 24 * 60;

const executor = (sql: Pick<pg.Pool, "query">) => ({
  executeSql: (text: string, values: unknown[]) => sql.query(text, values),
});

/** pg-boss's queue, with one job for each open task. A job holds only its task's key. */
export class Jobs {
  private readonly boss: PgBoss;

  /** Those who `supervise` put silent workers' jobs back, and clear old ones away. */
  constructor(
    private readonly database: Database,
    supervise: boolean,
  ) {
    this.boss = new PgBoss({
      db: executor(database.pool),
      schema: JOBS,
      schedule: false,
      supervise,
      maintenanceIntervalSeconds: HEARTBEAT_SECONDS,
    });
    // Maintenance that an outage prevents is done at the next interval.
    this.boss.on("error", () => {});
  }

  /** Creates what is missing. `more` does the same for other tables, while no other process may. */
  async start(more?: () => Promise<void>): Promise<void> {
    await this.database.reach();
    await this.database.session(async (client) => {
      await client.query("SELECT pg_advisory_lock(hashtext($1))", [SCHEMA]);
      await this.boss.start();
      if (!(await this.boss.getQueue(NAME))) await this.install(client);
      await more?.();
      await client.query("SELECT pg_advisory_unlock(hashtext($1))", [SCHEMA]);
    });
  }

  /** Adds jobs, in the client's transaction. */
  async add(keys: readonly string[], client: pg.PoolClient): Promise<void> {
    // Jobs of one transaction are handed out in the order of their ids.
    const ids = keys.map(() => randomUUID()).sort();
    const jobs = keys.map((key, i) => ({ id: ids[i], name: NAME, data: { key } }));
    await this.boss.insert(jobs, { db: executor(client) });
  }

  /** Gives nothing while the database is away. */
  async next(): Promise<{ id: string; key: string } | undefined> {
    const [job] = await this.boss.fetch<{ key: string }>(NAME, { batchSize: 1, priority: false });
    return job && { id: job.id, key: job.data.key };
  }

  /** pg-boss 10 has no heartbeat, and expires a job by the time of its start. So the start is moved. */
  async renew(ids: readonly string[]): Promise<void> {
    await this.database.pool.query(
      `UPDATE ${JOBS}.job SET started_on = now() WHERE name = $1 AND id = ANY($2) AND state = 'active'`,
      [NAME, ids],
    );
  }

  async complete(id: string): Promise<void> {
    await this.boss.complete(NAME, id);
  }

  async handBack(id: string): Promise<void> {
    await this.boss.fail(NAME, id);
  }

  stop(): Promise<void> {
    return this.boss.stop({ graceful: false, close: false });
  }

  private async install(client: pg.PoolClient): Promise<void> {
    await new TaskTable(client).create();
    // Without it each fetch sorts all the waiting jobs.
    await client.query(
      `CREATE INDEX IF NOT EXISTS waiting ON ${JOBS}.job (name, created_on, id) WHERE state < 'active'`,
    );
    await this.boss.createQueue(NAME, {
      name: NAME,
      expireInSeconds: EXPIRY_SECONDS,
      // It is the task table that gives a task up, since it knows whether the tries make progress.
      retryLimit: 2 ** 31 - 1,
      retentionMinutes: A_YEAR_IN_MINUTES,
    });
  }
}
