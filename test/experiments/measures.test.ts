import { expect, it } from "vitest";
import { passRate, rewardAt } from "../../src/experiments/measures.ts";

it("averages the m best hypotheses of each task, and then the tasks", () => {
  const tasks = [
    [0.2, 1, 0.6, -1],
    [0.5, 0.5, 0.2],
  ];
  expect(rewardAt(1, tasks)).toBeCloseTo(0.75);
  expect(rewardAt(3, tasks)).toBeCloseTo((0.6 + 0.4) / 2);
});

it("counts a missing hypothesis as 0, but does not let it hide a harmful one", () => {
  expect(rewardAt(5, [[1], []])).toBeCloseTo(0.1);
  expect(rewardAt(1, [[-2, -3]])).toBe(-2);
});

it("passes a task only for a perfect reward", () => {
  expect(passRate([[0, 1], [0.9999], [], [1, 1]])).toBe(0.5);
});
