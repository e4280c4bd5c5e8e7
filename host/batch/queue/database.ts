import pRetry from "p-retry";
import pg from "pg";
import { InputError } from "../../../src/input-error.ts";

/** The number is the format of what is stored, so that two formats can share a database. */
export const SCHEMA = "verner_1";

export interface Waiting {
  /** Once it is aborted, an outage is no longer waited out. */
  readonly signal?: AbortSignal;
  readonly onNotice?: (message: string) => void;
}

/** The SQLSTATE classes that pass: connection, rollback, resources, and shutdown or start-up. */
const PASSING = /^(08|40|53|57)/;

/** Any error that does not come from the server comes from failing to reach it. */
const passes = (error: Error) => !(error instanceof pg.DatabaseError) || PASSING.test(error.code ?? "");

const reasonOf = (error: unknown) => (error as Error).message || (error as NodeJS.ErrnoException).code;

/** No message may quote the URL, or any part that could be a misread password. */
function checkUrl(url: string): void {
  // Postgres allows a user without a host, which the URL standard does not.
  const parsable = url.replace("@/", "@localhost/");
  if (!/^postgres(ql)?:\/\//.test(url) || !URL.canParse(parsable) || /\/\/[^/?#]*[/?#].*@/.test(url))
    throw new InputError(
      "The queue must be a URL such as postgres://user@host:5432/database. " +
        "Put the password in PGPASSWORD, or percent-encode its special characters.",
    );
}

/** Connections to the queue's database, which wait out a restart or a broken network. */
export class Database {
  readonly pool: pg.Pool;
  private away = false;

  constructor(url: string, connections: number) {
    checkUrl(url);
    this.pool = new pg.Pool({
      connectionString: url,
      max: connections,
      application_name: "verner",
      // A machine that vanishes closes no connection.
      connectionTimeoutMillis: 10_000,
      query_timeout: 120_000,
      keepAlive: true,
    });
    // A broken connection is dropped, and fails only the query that it was running.
    this.pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  }

  /** At the start an unreachable database is more likely a mistake than an outage, so it is not waited for. */
  async reach(): Promise<void> {
    try {
      await this.pool.query("SELECT 1");
    } catch (error) {
      throw new InputError(`Cannot connect to the queue: ${reasonOf(error)}`);
    }
  }

  /** Repeats `work` until the database has done it. It may be done twice, if only the answer was lost. */
  async persist<T>(work: () => Promise<T>, { signal, onNotice }: Waiting): Promise<T> {
    const done = await pRetry(work, {
      forever: true,
      minTimeout: 200,
      maxTimeout: 2000,
      randomize: true,
      shouldRetry: (error) => {
        if (!passes(error) || signal?.aborted) return false;
        if (!this.away) onNotice?.(`Waiting for the database: ${reasonOf(error)}`);
        this.away = true;
        return true;
      },
    });
    if (this.away) onNotice?.("The database is back.");
    this.away = false;
    return done;
  }

  /** Runs `work` on one connection, which is closed if it fails, and with it any transaction or lock. */
  async session<T>(work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
    const client = await this.pool.connect();
    try {
      const done = await work(client);
      client.release();
      return done;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  close(): Promise<void> {
    return this.pool.end();
  }
}
