import { expect, test } from "vitest";
import { isDeclaration } from "../../../tools/sandbox/declaration.ts";
import { action, meaningOf, runAll } from "./run.ts";

const SOUND = action('(x) => x === "k"', "0", '() => "ʔ"');
const EXHAUSTS = /did not finish|memory|too long|too large|stack overflow/;

test.each([
  ["loops", "while (true) {}", /did not finish/],
  ["loops in a predicate", action("() => { for (;;); }", "0", "erase"), /did not finish/],
  ["catches its interruption", "for (;;) try { for (;;); } catch {}", /did not finish/],
  ["loops in a built-in", "Array.prototype.lastIndexOf.call({ length: 2 ** 53 }, 1)", /did not finish/],
  ["backtracks for ever", '/(a+)+b/.test("a".repeat(60))', EXHAUSTS],
  ["allocates without end", "const all = []; for (;;) all.push(new Array(1e5).fill(1));", EXHAUSTS],
  ["doubles a string", 'let s = "x"; for (;;) s = [s, s].join("");', EXHAUSTS],
  ["asks for a huge buffer", "new ArrayBuffer(2 ** 30)", EXHAUSTS],
  ["recurses", "const f = () => f() + 1; f();", EXHAUSTS],
  [
    "recurses in a built-in",
    "let a = []; for (let i = 0; i < 1e5; i++) a = [a]; JSON.stringify(a)",
    EXHAUSTS,
  ],
  ["nests its text", "[".repeat(9000), /stack overflow|SyntaxError|memory/],
  ["nests a declaration", action(`${"[".repeat(9000)}${"]".repeat(9000)}`, "0", "erase"), EXHAUSTS],
  ["throws", 'throw new Error("no")', /Error: no/],
  ["throws what cannot be shown", "throw { toString() { throw this; } }", /threw/],
  ["is no JavaScript", "lambda x: x", /SyntaxError/],
  ["reaches for process", "process.exit(1)", /process.* not defined/],
  ["reaches for require", 'require("node:fs")', /require.* not defined/],
  ["reaches through a constructor", 'is.constructor("return process")()', /process.* not defined/],
  ["imports", 'import("node:fs")', /builds 0/],
  ["reads the clock", "Date.now()", /Date.* not defined/],
  ["throws dice", "Math.random()", /not a function/],
  ["is impure", `let n = 0; ${action("() => n++ < 5", "0", "erase")}`, /two answers/],
  ["builds two laws", SOUND + SOUND, /builds 2/],
  ["returns a huge segment", action('is("k")', "0", '() => "x".repeat(2e6)'), /too large/],
  ["forges its answer", `Array.prototype.join = () => "{"; ${SOUND}`, /tampers/],
  ["is too long", `// ${"x".repeat(30_000)}\n${SOUND}`, /characters long/],
])("a program that %s fails with the reason, and the next one runs", async (_, code, reason) => {
  const [failed, next] = await runAll([code, SOUND]);
  expect(failed).toEqual({ error: expect.stringMatching(reason) });
  expect(next).toHaveProperty("rule");
});

test("a program leaves no mark on those after it", async () => {
  await meaningOf("globalThis.is = () => isAnything; Object.prototype.features = { nasal: true };");
  expect(await meaningOf(action('is("m")', "0", 'to("n")'))).toBe("m > n");
  expect(await meaningOf(`const law = ${action('is("m")', "0", 'to("n")')}`)).toBe("m > n");
});

test.each([
  'is["constructor"]("for (;;);")()',
  "is.constructor",
  'is("a")("b")',
  'eval("1")',
  "{ is() { is() } }",
  "{ get tag() { is() } }",
  "is`a`",
  "is = 1",
  '"\\"", eval("1"), ""',
  '/"/, eval("1"), /"/',
])("%s is no declaration, and so never enters the shared context", (text) => {
  expect(isDeclaration(action('is("a")', "0", "erase"))).toBe(true);
  expect(isDeclaration(action(text, "0", "erase"))).toBe(false);
});
