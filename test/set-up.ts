import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

/** One folder for all that a run of the tests writes, the user's state included. */
export default function setUp(project: TestProject) {
  const scratch = mkdtempSync(join(tmpdir(), "verner-"));
  project.provide("scratch", scratch);
  process.env.XDG_STATE_HOME = join(scratch, "state");
  return () => rm(scratch, { recursive: true, force: true });
}
