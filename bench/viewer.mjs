// Times the trace viewer in Chromium: node bench/viewer.mjs [RUN...]
// Without a run it first searches an invented list until the tree has 10,000 nodes, and keeps that run.
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";
import {
  applyCascade,
  descend,
  induce,
  parseRule,
  readTrace,
  symbolicCoder,
  symbolicPlanner,
  traceHtml,
} from "../dist/library/index.js";

const NODES = 10_000;
const KEPT_RUN = "runs/viewer-benchmark";
const LAWS = [
  "k > ʔ",
  "t > s / _ i",
  "{p, t} > {b, d} / V _ V",
  "a > e / _ C i",
  "u > ∅ / _ #",
  "ŋ > n",
  "r > l",
];

/** 300 words under seven laws. A third have one sound changed at random, so there is always more to try. */
function inventedList() {
  const random = mersenne(1);
  const pick = (items) => items[uniformInt(random, 0, items.length - 1)];
  const rules = LAWS.map(parseRule);
  const rows = Array.from({ length: 300 }, (_, row) => {
    const protoform = [1, 2, 3].flatMap(() => [pick("ptkmnŋsrlwh"), pick("aeiou")]);
    const reflex = [...applyCascade(rules, protoform)];
    if (row % 3 === 0) reflex[pick([0, 1, 2, 3, 4])] = pick("ptkmnslaeiou");
    return `${protoform.join(" ")}\t${reflex.join(" ")}`;
  });
  return ["protoform\treflex", ...rows].join("\n");
}

/** Starts again from near the root every ten steps, where the most proposals pay, so the tree grows fast. */
function restless() {
  let step = 0;
  return (frontier) =>
    (++step % 10 > 0 && descend(frontier)) || {
      node: Math.ceil(step / 10) + 1,
      backtrack: "ten steps are up",
    };
}

async function grow(folder) {
  const list = join(folder, "invented.tsv");
  writeFileSync(list, inventedList());
  const enough = new AbortController();
  const effort = { steps: 1e6, patience: 1e6, goalsPerStep: 40, repairs: 0, stacking: false };
  await induce(list, {
    out: KEPT_RUN,
    rulePrice: 0.3,
    teams: [{ planner: symbolicPlanner, coders: [symbolicCoder], effort, policy: restless() }],
    signal: enough.signal,
    onEvent: (event) => event.type === "node" && event.node >= NODES && enough.abort(),
  });
}

async function timed(act) {
  const start = performance.now();
  await act();
  return Math.round(performance.now() - start);
}

/** Milliseconds from each action until its result is painted. */
async function timesIn(page, file) {
  const painted = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const until = async (act, selector) => {
    await act();
    await page.waitForFunction((wanted) => document.querySelector(wanted), selector);
    await painted();
  };
  const key = (name) => () => page.keyboard.press(name);
  const fill = (id, text) => () => page.fill(id, text);
  const actions = [
    ["open", () => page.goto(pathToFileURL(file).href), "[role=option]"],
    ["then its words", () => page.getByText(/^\d+ of \d+$/).waitFor(), "aside"],
    ["unfold all", () => page.click(".heads button"), "[aria-selected=true]"],
    ["next node", key("j"), "aside"],
    ["filter by law", fill("#law", "> a"), "output"],
    ["search", fill("#search", "passed over"), "output"],
    ["words view", () => page.evaluate(() => location.assign("#view=words")), ".derivation"],
    ["timeline", () => page.evaluate(() => location.assign("#view=timeline")), ".totals"],
  ];
  // The page's own thread is timed too, since that figure holds on a busy machine.
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  };
  const times = {};
  for (const [name, act, selector] of actions) {
    const before = await busy();
    times[`${name}, ms`] = await timed(() => until(act, selector));
    times[`${name}, ms of CPU`] = Math.round((await busy()) - before);
  }
  return times;
}

const folder = mkdtempSync(join(tmpdir(), "verner-viewer-"));
const runs = process.argv.length > 2 ? process.argv.slice(2) : [KEPT_RUN];
if (runs[0] === KEPT_RUN && !existsSync(KEPT_RUN)) await grow(folder);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const megabytes = (path) => Number((statSync(path).size / 1e6).toFixed(1));
for (const run of runs) {
  const file = join(folder, "trace.html");
  let trace;
  const writing = await timed(async () => {
    trace = await readTrace(run);
    writeFileSync(file, await traceHtml(trace));
  });
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    rounds.push(await timesIn(page, file));
    await page.close();
  }
  const median = (name) => rounds.map((times) => times[name]).sort((a, b) => a - b)[1];
  console.log(run, {
    nodes: trace.nodes.length,
    proposals: trace.proposals.size,
    "trace, MB": megabytes(join(run, "trace.jsonl")),
    "page, MB": megabytes(file),
    "write the page, ms": writing,
    ...Object.fromEntries(Object.keys(rounds[0]).map((name) => [name, median(name)])),
  });
}
await browser.close();
rmSync(folder, { recursive: true });
