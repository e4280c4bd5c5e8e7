import { expect, test } from "vitest";
import { descend, descendAndBacktrack } from "../../src/search/policy.ts";

const insert = { kind: "insert" };
const remove = { kind: "remove" };

/** The root, a branch of two, a sibling that was passed over, and a retraction from the best. */
const nodes = [
  { cost: 100, edits: [] },
  { cost: 80, parent: 0, edits: [insert] },
  { cost: 85, parent: 0, edits: [insert] },
  { cost: 60, parent: 1, edits: [insert] },
  { cost: 95, parent: 3, edits: [remove, remove] },
].map((node, id) => ({ ...node, id }));

const at = (current: number, fresh: number[], spent: number[]) => ({
  nodes,
  current: nodes[current],
  fresh: fresh.map((id) => nodes[id]),
  spent: new Set(spent),
});

test("a branch is followed while it pays", () => {
  expect(descendAndBacktrack(at(1, [3], []))).toEqual({ node: 3 });
});

test("a node with untried goals is kept, though its children cost more", () => {
  expect(descendAndBacktrack(at(3, [], []))).toEqual({ node: 3 });
});

test("a retraction is followed at once. A spent branch gives way to a sibling, then to an ancestor", () => {
  expect(descendAndBacktrack(at(3, [4], []))).toEqual({
    node: 4,
    backtrack: expect.stringContaining("60.0"),
  });
  expect(descendAndBacktrack(at(4, [], [3, 4]))).toEqual({
    node: 2,
    backtrack: expect.stringContaining("35.0 above"),
  });
  expect(descendAndBacktrack(at(2, [], [2, 3, 4]))?.node).toBe(1);
  expect(descendAndBacktrack(at(0, [], [0, 1, 2, 3, 4]))).toBeUndefined();
});

test("without backtracking a spent branch is the end", () => {
  expect(descend(at(3, [], [3]))).toBeUndefined();
});
