import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { readForms, readWordList } from "../../host/word-files.ts";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { LIMITS } from "../../src/limits.ts";
import { save } from "../cli/verner.ts";
import { cellXml, xlsx } from "./xlsx.ts";

const list = (rows: string) => `protoform\treflex\n${rows}`;
const glyphs = Array.from({ length: LIMITS.inventory }, (_, i) => `${String.fromCodePoint(0x4e00 + i)}\ta\n`);

/** A workbook that claims to be small in both places where a zip file gives sizes. */
function understated() {
  const bytes = Buffer.from(xlsx({ A: " ".repeat(LIMITS.xlsxBytes) }));
  bytes.writeUInt32LE(100, bytes.lastIndexOf("PK\x03\x04", undefined, "latin1") + 22);
  bytes.writeUInt32LE(100, bytes.lastIndexOf("PK\x01\x02", undefined, "latin1") + 24);
  return bytes;
}

test.each<[string, () => string | Uint8Array]>([
  ["lines in a word list", () => "a\tb\n".repeat(LIMITS.listRows + 1)],
  ["pairs in a word list", () => list("a\tb\n".repeat(LIMITS.pairs + 1))],
  ["cells in a table", () => `${"a,".repeat(999)}a\n`.repeat(LIMITS.cells / 1000 + 1)],
  ["columns in a table", () => "a\t".repeat(LIMITS.columns)],
  ["characters in a cell", () => list(`a\t${"b".repeat(LIMITS.cellLength + 1)}`)],
  ["characters in a form", () => list(`a\t${"b".repeat(LIMITS.formLength + 1)}`)],
  ["segments in a word", () => list(`a\t${"b".repeat(LIMITS.wordLength + 1)}`)],
  ["spellings of one form", () => list(`a\tb${"(c)".repeat(40)}`)],
  ["segments in a word list", () => list(`a\t${"b".repeat(170)}${"(c)".repeat(6)}\n`.repeat(400))],
  ["different segments", () => list(glyphs.join(""))],
  ["bytes in an unpacked workbook", understated],
  ["cells in a table", () => xlsx({ A: `<row r="1000000">${cellXml("XFD1000000", "a")}</row>` })],
])("too many %s", (what, content) =>
  expect(readWordList(save("list", content()))).rejects.toThrow(
    new RegExp(`over the limit of [\\d,]+ ${what}`),
  ),
);

test("too many bytes in a file", async () => {
  const path = save("list", "");
  truncateSync(path, LIMITS.fileBytes + 1);
  await expect(readWordList(path)).rejects.toThrow(/bytes in a file/);
});

test("too many characters in a list of forms", () => {
  const forms = `${"a".repeat(200)}\n`.repeat(LIMITS.formsLength / 200 + 1);
  return expect(readForms(save("forms", forms), DEFAULT_READING)).rejects.toThrow(
    /characters in a list of forms/,
  );
});

test("a word at the limit is read, and the line of one past it is named", async () => {
  const word = "a".repeat(LIMITS.wordLength);
  expect((await readForms(save("forms", word), DEFAULT_READING)).forms[0]).toHaveLength(LIMITS.wordLength);
  await expect(readForms(save("forms", `a\n${word}a`), DEFAULT_READING)).rejects.toThrow(
    /line 2: a form is over/,
  );
});
