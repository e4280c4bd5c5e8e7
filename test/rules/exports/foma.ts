import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { save, scratch } from "../../cli/verner.ts";

export const fomaIsMissing = !process.env.CI && spawnSync("foma", ["-v"]).error !== undefined;
if (fomaIsMissing) console.warn("foma is not installed, so exports are not held to it.");

/** What real foma makes of each word: its results joined by |, or +? for none. */
export function foma(script: string, words: readonly string[]): string[] {
  const binary = join(scratch(), "laws.bin");
  const compiled = spawnSync("foma", ["-l", save("laws.foma", script), "-e", `save stack ${binary}`, "-s"], {
    encoding: "utf8",
  });
  // foma exits 0 whatever goes wrong.
  const log = compiled.stdout + compiled.stderr;
  if (/error|warning|\*\*\*/i.test(log) || !log.includes("Writing to file")) throw new Error(log.slice(-500));
  const { stdout } = spawnSync("flookup", ["-i", binary], {
    input: `${words.join("\n")}\n`,
    encoding: "utf8",
  });
  const answers = stdout.split("\n\n").slice(0, -1);
  return answers.map((answer) =>
    [...new Set(answer.split("\n").map((line) => line.split("\t")[1]))].join("|"),
  );
}
