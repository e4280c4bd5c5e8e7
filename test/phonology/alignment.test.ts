import fc from "fast-check";
import { expect, test } from "vitest";
import { align } from "../../src/phonology/alignment.ts";
import { segment } from "../../src/phonology/segmentation.ts";

const shown = (a: string, b: string) =>
  align(segment(a), segment(b))
    .map(([from, to]) => (from === to ? from : `${from ?? ""}>${to ?? ""}`))
    .join(" ");

test.each([
  ["kutu", "ʔuku", "k>ʔ u t>k u"],
  ["ʔate", "ake", "ʔ> a t>k e"],
  ["ˈɑlbɑm", "ob", "ˈɑ>o l> b ɑ> m>"],
  ["mia", "mja", "m i>j a"],
  ["faa", "ha", "f>h a a>"],
  ["ta+pu", "tabu", "t a +> p>b u"],
  ["tak55", "ta21", "t a k> 55>21"],
  ["baRa", "baɡa", "b a R>ɡ a"],
  ["", "a", ">a"],
])("%s and %s align as %s", (a, b, expected) => expect(shown(a, b)).toBe(expected));

test("an alignment spells both words", () => {
  const word = fc.array(fc.constantFrom("a", "ˈi", "t", "ŋ", "R", "+", "55"), { maxLength: 40 });
  fc.assert(
    fc.property(word, word, (a, b) => {
      const columns = align(a, b);
      expect([0, 1].map((side) => columns.flatMap((column) => column[side] ?? []))).toEqual([a, b]);
      expect(columns).not.toContainEqual([null, null]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
