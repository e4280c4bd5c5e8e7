import type pg from "pg";
import type { RunRecord } from "../../run-folder.ts";
import { type Ending, fullKeyOf, type SearchOrder, VERSION } from "../order.ts";
import { SCHEMA } from "./database.ts";

/** A worker's right to write for a task. It lapses when any worker takes the task again. */
export interface Lease {
  readonly key: string;
  readonly turn: number;
}

/** Trace lines, of which the first is event number `from`. */
export interface Lines {
  readonly from: number;
  readonly text: string;
}

/** JSON is kept as text: jsonb reorders keys and refuses some characters. */
const TABLES = `
  CREATE SCHEMA IF NOT EXISTS ${SCHEMA};
  CREATE TABLE IF NOT EXISTS ${SCHEMA}.tasks (
    key text PRIMARY KEY,
    version text NOT NULL,
    search text NOT NULL,
    turn integer NOT NULL DEFAULT 0,
    starts integer NOT NULL DEFAULT 0, -- turns since the last checkpoint
    ending text,
    failed boolean NOT NULL DEFAULT false
  );
  CREATE TABLE IF NOT EXISTS ${SCHEMA}.traces (
    key text REFERENCES ${SCHEMA}.tasks ON DELETE CASCADE,
    part bigint GENERATED ALWAYS AS IDENTITY,
    first_event integer NOT NULL,
    lines text NOT NULL,
    PRIMARY KEY (key, part)
  )`;

/** Tasks with their endings and traces. Every statement here is safe to repeat. */
export class TaskTable {
  constructor(private readonly sql: Pick<pg.Pool, "query">) {}

  async create(): Promise<void> {
    await this.sql.query(TABLES);
  }

  async exists(): Promise<boolean> {
    return (await this.sql.query(`SELECT to_regclass('${SCHEMA}.traces') AS found`)).rows[0].found !== null;
  }

  /** Adds new tasks and reopens failed ones. Returns the keys of both, which now need a job. */
  async open(orders: readonly SearchOrder[]): Promise<Set<string>> {
    const { rows } = await this.sql.query(
      `INSERT INTO ${SCHEMA}.tasks AS task (key, search, version)
       SELECT *, $3 FROM unnest($1::text[], $2::text[]) ORDER BY 1
       ON CONFLICT (key) DO UPDATE SET ending = NULL, failed = false, starts = 0 WHERE task.failed
       RETURNING key`,
      [orders.map(fullKeyOf), orders.map(({ id, record }) => JSON.stringify({ id, record })), VERSION],
    );
    return new Set(rows.map(({ key }) => key));
  }

  /** Takes a task from whoever had it, unless it has ended. */
  async take(key: string) {
    const { rows } = await this.sql.query<{ turn: number; starts: number; search: string; version: string }>(
      `UPDATE ${SCHEMA}.tasks SET turn = turn + 1, starts = starts + 1
       WHERE key = $1 AND ending IS NULL RETURNING turn, starts, search, version`,
      [key],
    );
    if (!rows[0]) return undefined;
    const { turn, search, ...rest } = rows[0];
    return { lease: { key, turn }, ...(JSON.parse(search) as Omit<SearchOrder, "key">), ...rest };
  }

  /** Stores trace lines, and the ending if there is one. Stores nothing, and says so, if the lease has lapsed. */
  async report({ key, turn }: Lease, lines: Lines, ending?: Ending): Promise<boolean> {
    const { rowCount } = await this.sql.query(
      `WITH held AS (
         UPDATE ${SCHEMA}.tasks SET starts = 0, ending = $5, failed = $6 WHERE key = $1 AND turn = $2 RETURNING key
       )
       INSERT INTO ${SCHEMA}.traces (key, first_event, lines) SELECT key, $3, $4 FROM held`,
      [key, turn, lines.from, lines.text, ending && JSON.stringify(ending), !!ending && "error" in ending],
    );
    return rowCount === 1;
  }

  /** The endings of those of these tasks that have one. */
  async endings(keys: readonly string[]): Promise<Map<string, Ending>> {
    const { rows } = await this.sql.query(
      `SELECT key, ending FROM ${SCHEMA}.tasks WHERE key = ANY($1) AND ending IS NOT NULL`,
      [keys],
    );
    return new Map(rows.map(({ key, ending }) => [key, JSON.parse(ending)]));
  }

  /** All that is stored of a task that has ended. */
  async read(key: string): Promise<{ record: RunRecord; ending: Ending; trace: string } | undefined> {
    const [task] = (
      await this.sql.query(
        `SELECT search, ending FROM ${SCHEMA}.tasks WHERE key = $1 AND ending IS NOT NULL`,
        [key],
      )
    ).rows;
    if (!task) return undefined;
    const parts = await this.sql.query(
      `SELECT first_event, lines FROM ${SCHEMA}.traces WHERE key = $1 AND lines <> '' ORDER BY part`,
      [key],
    );
    const trace: string[] = [];
    for (const { first_event, lines } of parts.rows) {
      // A search that goes on from a checkpoint writes over the events that came after it.
      trace.length = first_event - 1;
      for (const line of lines.match(/[^\n]*\n/g)) trace.push(line);
    }
    return { record: JSON.parse(task.search).record, ending: JSON.parse(task.ending), trace: trace.join("") };
  }
}
