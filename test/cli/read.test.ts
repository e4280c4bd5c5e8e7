import { expect, test } from "vitest";
import { save, verner } from "./verner.ts";

test("--json leaves the pairs alone on standard output, and notices on standard error", async () => {
  const { status, stdout, stderr } = await verner(["read", "-", "--json"], {
    input: "*ˈpi-tu > fi'u, hiʔu\n",
  });
  expect(status).toBe(0);
  const { pairs, notices } = JSON.parse(stdout);
  expect(pairs).toEqual([
    { protoform: "p i t u", input: "p ˈi + t u", reflex: "f i ʔ u", otherReflexes: ["h i ʔ u"], line: 1 },
  ]);
  expect(notices.join()).toContain("U+0027");
  for (const notice of notices) expect(stderr).toContain(notice);
});

test("it prints the segments in columns, and each side's inventory", async () => {
  const { stdout } = await verner([
    "read",
    save("list.csv", "Proto,Coast,Gloss\npãtu,fa'u,stone\n"),
    "--no-fold",
  ]);
  expect(stdout).toContain("   2  p ã t u    f a ' u  stone\n");
  expect(stdout).toContain("Segments of the protoforms: ã p t u\n");
});

test("a bad file exits 2 with its cause and no stack trace", async () => {
  const { status, stdout, stderr } = await verner([
    "read",
    save("list.tsv", "protoform\treflex\na\tb\nc\td\te\n"),
  ]);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^verner: .*line 3 has 3 cells.*\n$/u);
});
