import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { applyRules } from "../../api/apply.ts";
import { importDiaSim } from "../../src/rules/diasim/import.ts";
import { exportCascade } from "../../src/rules/exports/export.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { printRule } from "../../src/rules/print.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";

/** The code in each row of the tables of a page that have this first heading. */
function examples(page: string, heading: string): string[][] {
  const text = readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), "utf8");
  const tables = text.split("\n\n").filter((block) => block.startsWith(`| ${heading} |`));
  const rows = tables.flatMap((table) => table.trim().split("\n").slice(2));
  if (rows.length === 0) throw new Error(`docs/${page}.md has no table headed ${heading}`);
  return rows.map((row) => [...row.matchAll(/`(.*?)`/g)].map(([, code]) => code!));
}

describe("docs/rules.md", () => {
  it.each(examples("rules", "Law"))("%s takes %s to %s", async (law, word, form) => {
    expect(printRule(parseRule(law))).toBe(law);
    expect((await applyRules(parseRuleFile(law), [word], { join: true })).forms).toEqual([form]);
  });

  it.each(examples("rules", "Typed"))("reads %s as %s", (typed, law) => {
    expect(printRule(parseRule(typed))).toBe(law);
  });

  it.each(examples("rules", "Line").slice(1))("has the setting %s", (line) => {
    expect(parseRuleFile(line)).not.toEqual(parseRuleFile(""));
  });
});

describe("docs/exports.md", () => {
  it.each(examples("exports", "Law"))("exports %s", (law, ...lines) => {
    const file = parseRuleFile(`@segments a i u p t k b d\n${law}`);
    for (const [at, format] of (["lexurgy", "brassica"] as const).entries())
      expect(exportCascade(file, format).text.trim().split("\n").at(-1)!.trim()).toBe(lines[at]);
  });

  it.each(examples("exports", "Refused"))("refuses %s", (law, format) => {
    expect(() => exportCascade(parseRuleFile(`@segments a i p t j n +\n${law}`), format as "foma")).toThrow(
      law,
    );
  });

  it.each(examples("exports", "DiaSim"))("imports %s", (shift, law) => {
    expect(importDiaSim(shift).rules.map(printRule)).toEqual([law]);
  });
});
