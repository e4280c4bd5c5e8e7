import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { changeFeatures } from "../../src/phonology/feature-change.ts";
import { FEATURES } from "../../src/phonology/features.ts";
import { sounds, spec } from "./notation.ts";

const page = readFileSync(new URL("../../docs/features.md", import.meta.url), "utf8");

test("the manual names every feature", () =>
  expect(FEATURES.filter((name) => !page.includes(`\`${name}\``))).toEqual([]));

test("its table of changes is true", () => {
  const rows = [...page.matchAll(/^\| `\[(.+)\]` \| (.+) \| (.+) \|$/gmu)];
  expect(rows.length).toBeGreaterThan(10);
  for (const [, features, from, to] of rows)
    expect(sounds(from!).map((sound) => changeFeatures(sound, spec(features!.replaceAll(",", ""))))).toEqual(
      sounds(to!),
    );
});
