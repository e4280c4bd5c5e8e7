import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const BIN = fileURLToPath(new URL("../../dist/cli/verner.js", import.meta.url));

const root = mkdtempSync(join(tmpdir(), "verner-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** A new empty folder, removed after the test file. */
export const scratch = () => mkdtempSync(join(root, "case-"));

export function save(name: string, content: string | Uint8Array) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

/** Runs the built command, by default in a folder of its own. */
export function verner(args: string[], { input = "", env = {}, cwd = scratch() } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    input,
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}
