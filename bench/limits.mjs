// Times the readers on large input, and their refusals of input just past each limit, in a heap of 768 MB.
// Each fault stands at the end of its file, where it is found last.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { LIMITS } from "../dist/library/index.js";

const folder = mkdtempSync(join(tmpdir(), "verner-limits-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const [rules, input] = [join(folder, "rules.txt"), join(folder, "input")];
writeFileSync(rules, "ʔ > ∅\nk > ʔ\nt > k\nŋ > n\nf > h\n");

const syllable = (n) => "ptkʔmnŋfslw"[n % 11] + "aeiou"[Math.floor(n / 11) % 5];
const word = (n) => [n, n / 55, n / 3025, n / 166_375].map((part) => syllable(Math.floor(part))).join("");
const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join("");
const pairs = (count) => `protoform\treflex\n${lines(count, (i) => `${word(i)}\t${word(i + 1)}`)}`;
const glyphs = (after) => lines(LIMITS.inventory, (i) => String.fromCodePoint(0x4e00 + i) + after);
const sheet = (xml) => zipSync({ "xl/worksheets/sheet1.xml": strToU8(xml) }, { level: 1 });

const [READ, APPLY] = [["read"], ["apply", rules]];
const CASES = [
  ["read 10,000 pairs", 0, READ, () => pairs(10_000)],
  ["read 100,000 pairs", 0, READ, () => pairs(LIMITS.pairs)],
  ["apply 100,000 words", 0, APPLY, () => lines(100_000, word)],
  ["apply 1,000,000 words", 0, APPLY, () => lines(1_000_000, word)],
  ["file size", 2, READ, () => Buffer.alloc(LIMITS.fileBytes + 1, "a")],
  ["lines", 2, APPLY, () => "a\n".repeat(LIMITS.rows + 1)],
  ["pairs", 2, READ, () => pairs(LIMITS.listRows - 1)],
  ["cells", 2, READ, () => `${"a,".repeat(999)}a\n`.repeat(LIMITS.cells / 1000 + 1)],
  ["cell length", 2, READ, () => `a\t${"b".repeat(LIMITS.fileBytes - 2)}`],
  [
    "word length, in a word list",
    2,
    READ,
    () => `${pairs(LIMITS.pairs - 1)}a\t${"b".repeat(LIMITS.wordLength + 1)}`,
  ],
  [
    "word length, after 1,000,000 words",
    2,
    APPLY,
    () => lines(1_000_000, word) + "b".repeat(LIMITS.wordLength + 1),
  ],
  ["inventory, in a word list", 2, READ, () => pairs(LIMITS.pairs - LIMITS.inventory) + glyphs("\ta")],
  ["inventory, after 1,000,000 words", 2, APPLY, () => lines(1_000_000, word) + glyphs("")],
  [
    "segments in a word list",
    2,
    READ,
    () => lines(LIMITS.pairs, () => `a\t${"b".repeat(170)}${"(c)".repeat(6)}`),
  ],
  [
    "characters in a list of forms",
    2,
    APPLY,
    () => `${"a".repeat(100)}\n`.repeat(LIMITS.formsLength / 100 + 1),
  ],
  ["unpacked workbook", 2, READ, () => sheet(" ".repeat(LIMITS.xlsxBytes + 1))],
  [
    "workbook's extent",
    2,
    READ,
    () => sheet('<sheetData><row r="1000000"><c r="XFD1000000"/></row></sheetData>'),
  ],
];

const REPORT = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;

for (const [name, expected, command, content] of CASES) {
  writeFileSync(input, content());
  const started = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    ["--max-old-space-size=768", "--import", REPORT, "dist/cli/verner.js", ...command, input, "--json"],
    { encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] },
  );
  if (status !== expected || (status === 2 && !stderr.includes("over the limit")))
    throw new Error(`${name}: ${stderr}`);
  const wall = ((performance.now() - started) / 1000).toFixed(2);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split("\n").at(-1));
  const seconds = ((userCPUTime + systemCPUTime) / 1e6).toFixed(2);
  console.log(
    `${name.padEnd(36)} ${status ? "refused" : "read   "} ${wall} s  ${seconds} s CPU  ${Math.round(maxRSS / 1024)} MB`,
  );
}
