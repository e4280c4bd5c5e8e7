import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { DEVOICING, tableFile } from "../problems/paradigm/tables.ts";
import { save, scratch, verner } from "./verner.ts";

describe("the commands for hidden forms", { timeout: 120_000 }, () => {
  it("saves rules with which apply derives each cell from its parts", async () => {
    const out = join(scratch(), "run");
    const { stems, affixes } = JSON.parse(
      (await verner(["paradigm", tableFile(DEVOICING), "--out", out, "--steps", "2", "--json"])).stdout,
    );
    const input = `${stems[0]}\n${stems[0]} + ${affixes[1].suffix}\n`;
    expect((await verner(["apply", join(out, "rules.txt"), "-"], { input })).stdout).toBe(
      "x l e p\nx l e b a\n",
    );
  });

  it("prints derivations, unexplained rows and predictions", async () => {
    const { stdout } = await verner([
      "paradigm",
      tableFile(`${DEVOICING}; _ ɡriba; put puti`),
      "--steps",
      "1",
    ]);
    expect(stdout).toContain("/xleb/ → (1) xlep");
    expect(stdout).toMatch(/\/ɡrib\/ +\(ɡrip\) +ɡriba/);
    expect(stdout).toMatch(/16 +\/put\/ +genitive +puta +puti/);
    expect(stdout).toContain("14 of 15 rows explained by 1 rule.");
  });

  it("exits with 2 on a ragged table", async () => {
    const { status, stderr } = await verner(["paradigm", tableFile("sg pl; ka ki; ta ti tu")]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("line 3 has 3 cells")]);
  });

  it("prints the phoneme and the rule of a pair", async () => {
    const forms = save("forms.txt", "ʃima\naʃi\nsake\nkase\nsuna\nmes\n");
    const { stdout } = await verner(["allophones", forms, "--pair", "s,ʃ", "--steps", "2"]);
    expect(stdout).toMatch(/\/s\/ +s ʃ[\s\S]*1\. s > ʃ \/ _ i[\s\S]*\/sima\/ → \(1\) ʃima/);
  });
});
