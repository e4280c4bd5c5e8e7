import { spawnSync } from "node:child_process";
import { Console } from "node:console";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Writable } from "node:stream";
import { fileURLToPath, pathToFileURL } from "node:url";
import pLimit from "p-limit";
import { expect, inject, vi } from "vitest";

export const BIN = fileURLToPath(new URL("../../dist/cli/verner.js", import.meta.url));

/** A new empty folder, removed after the last test. */
export const scratch = () => mkdtempSync(join(inject("scratch"), "case-"));

export function save(name: string, content: string | Uint8Array) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

interface Surroundings {
  /** Standard input. */
  readonly input?: string;
  readonly env?: Record<string, string | undefined>;
  /** By default a new empty folder. */
  readonly cwd?: string;
}

/** Runs the built command as a process of its own, for a test of what happens when one starts or ends. */
export function vernerProcess(args: string[], { input = "", env = {}, cwd = scratch() }: Surroundings = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    input,
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}

function capture(name: "stdout" | "stderr") {
  const chunks: Buffer[] = [];
  const stream = new Writable({
    write(chunk, _, done) {
      chunks.push(chunk);
      done();
    },
  });
  const spy = vi.spyOn(process, name, "get").mockReturnValue(stream as never);
  return { stream, text: () => Buffer.concat(chunks).toString(), restore: () => spy.mockRestore() };
}

function setEnv(values: Record<string, string | undefined>) {
  for (const [name, value] of Object.entries(values))
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
}

async function inThisProcess(args: string[], { env = {}, cwd = scratch() }: Surroundings) {
  const before = {
    argv: process.argv,
    console: globalThis.console,
    cwd: process.cwd(),
    env: Object.fromEntries(Object.keys(env).map((name) => [name, process.env[name]])),
  };
  const [stdout, stderr] = [capture("stdout"), capture("stderr")];
  try {
    globalThis.console = new Console(stdout.stream, stderr.stream);
    process.argv = [process.execPath, BIN, ...args];
    process.chdir(cwd);
    setEnv(env);
    // A new query makes Node run the entry file again. All that it imports stays loaded.
    await import(`${pathToFileURL(BIN)}?call=${crypto.randomUUID()}`);
    return { status: Number(process.exitCode ?? 0), stdout: stdout.text(), stderr: stderr.text() };
  } finally {
    process.exitCode = undefined;
    process.argv = before.argv;
    globalThis.console = before.console;
    process.chdir(before.cwd);
    setEnv(before.env);
    stdout.restore();
    stderr.restore();
  }
}

/** A process has one folder, one environment and one output. */
const inTurn = pLimit(1);

/**
 * Runs the built command in this process, which saves the second that a search takes to load. A process can read its
 * standard input only once, so a command that names `-` gets its own.
 */
export const verner = async (args: string[], surroundings: Surroundings = {}) =>
  args.includes("-") ? vernerProcess(args, surroundings) : inTurn(() => inThisProcess(args, surroundings));

/** The result of a command that must succeed. */
export async function vernerJson(args: string[], surroundings?: Surroundings) {
  const { status, stdout, stderr } = await verner([...args, "--json"], surroundings);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}
