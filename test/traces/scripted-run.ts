import { DEFAULT_READING } from "../../src/formats/reading.ts";
import type { Json } from "../../src/json.ts";
import type { Edit } from "../../src/search/hypothesis.ts";
import { SearchSettings } from "../../src/search/settings.ts";
import type { SearchEvent, StepEvent, TraceEvent } from "../../traces/events.ts";
import { buildTrace } from "../../traces/reading/build-trace.ts";

/** Text that would do harm wherever it was taken for markup or for a terminal's codes. */
export const HOSTILE = '</script><img src=x onerror="document.title=`hacked`"><!-- \u001b[31m';

const pair = (protoform: string, reflex: string, gloss: string) => ({
  protoform: [...protoform],
  reflex: [...reflex],
  gloss,
});

const pairs = [
  pair("mata", "maka", "eye"),
  pair("kutu", "ʔuku", "louse"),
  pair("ika", "iʔa", HOSTILE),
  pair("lima", "lima", "five"),
  pair("fetu", "hoku", "star"),
];

const insert = (at: number, rule: string): Edit<string>[] => [{ kind: "insert", at, rule }];

const planned = (node: number, goal: string): SearchEvent[] => [
  { type: "select", node },
  { type: "agent_call", agent: "symbolic", role: "planner", node, ms: 1 },
  {
    type: "goals",
    node,
    agent: "symbolic",
    goals: [
      { id: "top", level: "sound", label: `what became of *${goal[0]}?`, words: [0, 1], promise: 2 },
      { id: goal, parent: "top", level: "outcome", label: goal, words: [0], promise: 2 },
    ],
    chosen: [goal],
    open: 3,
  },
];

const proposed = (proposal: string, node: number, goal: string, agent = "symbolic"): SearchEvent => ({
  type: "proposal",
  proposal,
  node,
  goal,
  agent,
  attempt: 0,
  edits: insert(0, `new BasicAction({ /* ${proposal} */ })`),
});

function kept(
  proposal: string,
  [parent, node]: number[],
  edits: Edit<string>[],
  score: Score,
): SearchEvent[] {
  const { cost, reward, mended, broken = [], derived, laws } = score;
  return [
    { type: "verdict", proposal, outcome: "kept", edits, cost, reward, mended, broken },
    { type: "node", node: node!, parent, proposal, author: "symbolic", edits, cost, reward, derived, laws },
  ];
}
type Score = Record<"cost" | "reward" | "derived" | "laws", number> & { mended: number[]; broken?: number[] };

const STEPS: SearchEvent[][] = [
  [{ type: "node", node: 0, author: "user", edits: [], cost: 70, reward: 0, derived: 1, laws: 0 }],
  [
    ...planned(0, "t > k"),
    {
      type: "tool_call",
      tool: "environments",
      agent: "symbolic",
      goal: "t > k",
      input: {},
      output: 3,
      ms: 2,
    },
    {
      type: "model_call",
      model: "tiny",
      agent: "tiny",
      goal: "t > k",
      messages: [{ role: "user", content: "Which law turns mata into maka?" }],
      replies: [HOSTILE],
      usage: { inputTokens: 120, outputTokens: 30 },
      ms: 3,
    },
    { type: "agent_call", agent: "symbolic", role: "coder", node: 0, goal: "t > k", ms: 25 },
    { type: "agent_call", agent: "tiny", role: "coder", node: 0, goal: "t > k", ms: 30 },
    ...["1.1", "1.2", "1.3"].map((id) => proposed(id, 0, "t > k")),
    proposed("1.4", 0, "t > k", "tiny"),
    { type: "verdict", proposal: "1.4", outcome: "failed", reason: `SyntaxError near ${HOSTILE}` },
    ...kept("1.1", [0, 1], insert(0, "t > k"), {
      cost: 45,
      reward: 0.43,
      mended: [0, 1, 4],
      derived: 2,
      laws: 1,
    }),
    ...kept("1.2", [0, 2], insert(0, "t > k / _ u"), {
      cost: 58,
      reward: 0.29,
      mended: [1, 4],
      derived: 1,
      laws: 1,
    }),
    {
      type: "verdict",
      proposal: "1.3",
      outcome: "no-gain",
      reason: "raises the cost by 25.00",
      edits: insert(0, "m > k"),
      cost: 95,
      reward: -0.29,
      mended: [],
      broken: [0, 3],
    },
  ],
  [
    ...planned(1, "k > ʔ"),
    { type: "tool_call", tool: "catalogue", agent: "symbolic", input: null, error: "timed out", ms: 4 },
    proposed("2.1", 1, "k > ʔ"),
    ...kept("2.1", [1, 3], insert(0, "k > ʔ"), {
      cost: 30,
      reward: 0.71,
      mended: [1, 2],
      derived: 4,
      laws: 2,
    }),
  ],
  [
    ...planned(3, "e > o"),
    proposed("3.1", 3, "e > o"),
    ...kept("3.1", [3, 4], insert(2, "e > o"), { cost: 32, reward: 0.86, mended: [4], derived: 4, laws: 3 }),
  ],
  [
    { type: "backtrack", from: 3, to: 2, reason: "no goal lowers the cost of 30.0" },
    ...planned(2, "t > k"),
    proposed("4.1", 2, "t > k"),
    ...kept("4.1", [2, 5], [{ kind: "replace", at: 0, rule: "t > k / _ V" }], {
      cost: 47,
      reward: 0.43,
      mended: [0],
      derived: 2,
      laws: 1,
    }),
  ],
];

const task = { kind: "reflexes", data: { pairs, reading: DEFAULT_READING } as unknown as Json };

/** A short search with one of everything: a rival, a refusal, a failure, a model, a backtrack. */
export const SCRIPT: readonly StepEvent[] = [
  { type: "start", step: 0, task, settings: SearchSettings.parse({}) as Json },
  ...STEPS.flatMap((events, step) => events.map((event) => ({ ...event, step }))),
  { type: "finish", step: 4, best: 3, stopReason: "no-open-goals" },
];

/** As a writer would number them, 10 ms apart. */
export const numbered = (events: readonly StepEvent[]): TraceEvent[] =>
  events.map((event, at) => ({ format: 1, seq: at + 1, time: 1_700_000_000_000 + 10 * at, ...event }));

export const textOf = (events: readonly StepEvent[]) =>
  numbered(events)
    .map((event) => `${JSON.stringify(event)}\n`)
    .join("");

export const scriptedTrace = (events: readonly StepEvent[] = SCRIPT) => buildTrace(numbered(events));
