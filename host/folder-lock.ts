import Database from "libsql";
import { InputError } from "../src/input-error.ts";
import { isDiskFull } from "./output-file.ts";

/**
 * Opens an SQLite file for this caller alone. Its lock serves as the lock on a whole folder, because the system
 * lets go of it the moment that its process dies. `busy` is the message for a second caller.
 */
export function lockDatabase(path: string, busy: string): { database: Database.Database; release(): void } {
  let database: Database.Database;
  try {
    database = new Database(path, { timeout: 200 });
    database.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "SQLITE_BUSY") throw new InputError(busy);
    if (isDiskFull(error)) throw error;
    throw new InputError(`Cannot open ${path}: ${message}`);
  }
  return {
    database,
    release() {
      // libsql keeps a closed connection until its statements are collected, so the lock is given up first.
      try {
        database.exec("PRAGMA journal_mode = DELETE; PRAGMA locking_mode = NORMAL; PRAGMA schema_version");
      } catch (error) {
        // With no room to fold the write-ahead log in, its contents stay there, and are read from there.
        if (!isDiskFull(error)) throw error;
      } finally {
        database.close();
      }
    },
  };
}
