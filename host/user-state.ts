import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** The SHA-256 of some parts, in hex. */
export const digestOf = (...parts: readonly (string | Uint8Array)[]): string =>
  parts.reduce((hash, part) => hash.update(part).update("\0"), createHash("sha256")).digest("hex");

/** Where this user's note on a topic is kept. */
export const fileFor = (topic: string, key: string) =>
  join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "verner", topic, digestOf(key));

/** Notes what this user did, outside any folder that could be sent to them or by them. */
export function remember(topic: string, key: string, value: string): void {
  try {
    const file = fileFor(topic, key);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, value);
  } catch {
    // Without the note, a later command only asks for an option that it would not have needed.
  }
}

export function recall(topic: string, key: string): string | undefined {
  try {
    return readFileSync(fileFor(topic, key), "utf8");
  } catch {
    return undefined;
  }
}
