import type { Comparison } from "../../api/compare.ts";
import { type Block, paragraph, subheading, table } from "../../src/reports/document.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { count, written } from "../../src/reports/wording.ts";
import { duration } from "../../traces/inspection/calls.ts";
import { costText, rewardText, signedCost } from "../../traces/inspection/fate.ts";

const WORDS_SHOWN = 20;
const NAMES = ["A", "B"];

const runBlocks = ({ runs }: Comparison) =>
  table(runs, {
    "": (_, side) => NAMES[side],
    run: ({ run }) => run,
    laws: ({ laws }) => laws,
    derived: ({ derived }) => derived,
    reward: ({ reward }) => rewardText(reward),
    cost: ({ cost }) => costText(cost),
    steps: ({ steps }) => steps,
    proposals: ({ proposals }) => proposals,
    time: ({ ms }) => duration(ms),
    ended: ({ stopReason }) => stopReason ?? "unfinished",
  });

function partingBlocks({ firstDifferentStep, pathsPart }: Comparison): Block[] {
  if (firstDifferentStep === null) return [paragraph("The two searches took the same steps.")];
  const searches = `The searches part at step ${firstDifferentStep}`;
  if (!pathsPart) return [paragraph(`${searches}, and have the same winning path.`)];
  return [
    subheading(`${searches}, and the winning paths here`),
    ...table(pathsPart, {
      "": (_, side) => NAMES[side],
      "after node": ({ after }) => after ?? undefined,
      "goes on with": ({ next }) => next?.title ?? "nothing",
      node: ({ next }) => next?.node,
      cost: ({ next }) => (next?.costChange === undefined ? undefined : signedCost(next.costChange)),
    }),
  ];
}

function lawBlocks({ laws }: Comparison): Block[] {
  if (laws.every(({ numbers }) => !numbers.includes(null))) return [paragraph("The laws are the same.")];
  return [
    subheading("Laws"),
    ...table(laws, {
      A: ({ numbers }) => numbers[0] ?? undefined,
      B: ({ numbers }) => numbers[1] ?? undefined,
      law: ({ law }) => law,
      "": ({ numbers, moved }) =>
        moved ? "moved" : numbers.includes(null) ? `only in ${numbers[0] === null ? "B" : "A"}` : undefined,
    }),
  ];
}

function wordBlocks({ words, sharedWords, unsharedWords }: Comparison, limit: number): Block[] {
  const only = (side: 0 | 1) => words.filter((pair) => pair[side].derived && !pair[1 - side]!.derived);
  const decisive = new Set([...only(0), ...only(1)]);
  const outcome = (side: 0 | 1) => (pair: (typeof words)[number]) =>
    `${written(pair[side].output)}${pair[side].derived ? " ✓" : ""}`;
  const unshared = unsharedWords.flatMap((n, side) =>
    n > 0 ? paragraph(`${count(n, "word is", "words are")} in the list of ${NAMES[side]} alone.`) : [],
  );
  if (sharedWords === 0) return [paragraph("The two lists have no word in common.")];
  if (words.length === 0) return [paragraph("Every word comes out the same."), ...unshared];
  return [
    subheading(
      `Words: ${words.length} of ${sharedWords} differ; A alone derives ${only(0).length}, and B alone ${only(1).length}`,
    ),
    ...table(
      [...decisive, ...words.filter((pair) => !decisive.has(pair))],
      {
        input: (pair) => [...new Set(pair.map(({ input }) => written(input)))].join(" | "),
        target: ([{ target }]) => written(target),
        A: outcome(0),
        B: outcome(1),
        gloss: ([{ gloss }]) => gloss,
      },
      limit,
    ),
    ...unshared,
  ];
}

export const comparisonText = (comparison: Comparison, all = false): string =>
  asText([
    ...runBlocks(comparison),
    ...table(comparison.settings, {
      setting: ({ name }) => name,
      A: ({ values }) => JSON.stringify(values[0]),
      B: ({ values }) => JSON.stringify(values[1]),
    }),
    ...partingBlocks(comparison),
    ...lawBlocks(comparison),
    ...wordBlocks(comparison, all ? Infinity : WORDS_SHOWN),
  ]);
