import { workerData } from "piscina";
import type { Hypothesis } from "../../src/search/hypothesis.ts";
import { type DraftRequest, finished } from "../../src/search/move.ts";
import { taskOf } from "../run-record.ts";

export interface DraftOrder {
  /** As JSON. */
  readonly hypothesis: string;
  /** Without these, the thread only readies itself. */
  readonly move?: string;
  readonly request?: DraftRequest;
}

const task = await taskOf(workerData);
let latest = { text: "", hypothesis: task.start };

/** A task derives again only the laws that are new objects, so those of the last hypothesis are used again. */
function hypothesisOf(text: string): Hypothesis {
  if (text !== latest.text) {
    const known = new Map(latest.hypothesis.laws.map((law) => [JSON.stringify(law), law]));
    const { laws, lexicon } = JSON.parse(text) as Hypothesis;
    latest = {
      text,
      hypothesis: { laws: laws.map((law) => known.get(JSON.stringify(law)) ?? law), lexicon },
    };
  }
  return latest.hypothesis;
}

export default function draft({ hypothesis, move, request }: DraftOrder) {
  const at = hypothesisOf(hypothesis);
  if (request) return finished(task.moves.find(({ name }) => name === move)!.draft(at, request));
  task.assess(at);
  return [];
}
