import { join } from "node:path";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import Database from "libsql";
import { InputError } from "../src/input-error.ts";
import { isDiskFull, RUN_FILES } from "./run-folder.ts";

/**
 * Opens a run folder's checkpoints, for this caller alone. SQLite's lock on them serves as the lock on the
 * whole folder, because the system lets go of it the moment that its process dies.
 */
export function openCheckpointStore(folder: string) {
  const path = join(folder, RUN_FILES.checkpoints);
  let database: Database.Database;
  try {
    database = new Database(path, { timeout: 200 });
    database.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "SQLITE_BUSY") throw new InputError(`${folder} is in use by a run that is still going.`);
    if (isDiskFull(error)) throw error;
    throw new InputError(`Cannot open ${path}: ${message}`);
  }
  return {
    saver: new SqliteSaver(database),
    close() {
      // libsql keeps a closed connection until its statements are collected, so the lock is given up first.
      try {
        database.exec("PRAGMA journal_mode = DELETE; PRAGMA locking_mode = NORMAL; PRAGMA schema_version");
      } catch (error) {
        // With no room to fold the write-ahead log in, the checkpoints stay in it, and are read from there.
        if (!isDiskFull(error)) throw error;
      } finally {
        database.close();
      }
    },
  };
}
