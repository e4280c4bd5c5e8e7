import { describe, expect, test } from "vitest";
import { descend, descendAndBacktrack, descendAndSidestep } from "../../src/search/policy.ts";

/** The root, a branch of two, a sibling that was passed over, and a detour from the best. */
const nodes = [
  { cost: 100 },
  { cost: 80, parent: 0 },
  { cost: 85, parent: 0 },
  { cost: 60, parent: 1 },
  { cost: 95, parent: 3, detour: true },
].map((node, id) => ({ ...node, id, key: String(id) }));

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

test("a spent branch gives way to a sibling, then to an ancestor", () => {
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

describe("a detour that does not pay", () => {
  test("is followed, with a reason, if it ends within the margin of the best", () =>
    expect(descendAndSidestep(40)(at(3, [4], []))).toEqual({
      node: 4,
      backtrack: expect.stringContaining("35.0 above"),
    }));

  test("is left if it ends further away", () =>
    expect(descendAndSidestep(30)(at(3, [4], []))).toEqual({ node: 3 }));

  test("gives way to the best again once it is spent, and the search ends when that is spent too", () => {
    expect(descendAndSidestep(40)(at(4, [], [4]))).toEqual({
      node: 3,
      backtrack: expect.stringContaining("node 3"),
    });
    expect(descendAndSidestep(40)(at(4, [], [3, 4]))).toBeUndefined();
  });
});
