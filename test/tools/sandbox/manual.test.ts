import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseRule } from "../../../src/rules/parse.ts";
import { printRule } from "../../../src/rules/print.ts";
import { meaningOf } from "./run.ts";

test("the manual's programs mean what their comments say", async () => {
  const manual = readFileSync(new URL("../../../docs/basic-action.md", import.meta.url), "utf8");
  const examples = [...manual.matchAll(/```js\n\/\/ (.*)\n([^`]*)```/g)];
  expect(examples).toHaveLength(3);
  for (const [, law, source] of examples)
    expect(await meaningOf(source!, [..."aeioptj"])).toBe(printRule(parseRule(law!)));
});
