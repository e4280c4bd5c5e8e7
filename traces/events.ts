import type { Json } from "../src/json.ts";
import type { Goal } from "../src/search/goal.ts";
import type { Edit } from "../src/search/hypothesis.ts";
import type { StopReason } from "../src/search/settings.ts";

export const TRACE_FORMAT = 1;

/** What became of a proposal. `kept` ones are nodes of the tree, whether or not they beat their parent. */
export const VERDICTS = ["kept", "no-gain", "duplicate", "failed"] as const;
export type VerdictKind = (typeof VERDICTS)[number];

export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** What the search says of itself. Rules are in the notation of rule files, and words are example indexes. */
export type SearchEvent =
  /** A node of the tree. The root has no parent, and its edits build the starting hypothesis from nothing. */
  | {
      readonly type: "node";
      readonly node: number;
      readonly parent?: number;
      readonly proposal?: string;
      readonly author: string;
      readonly edits: readonly Edit<string>[];
      readonly cost: number;
      readonly reward: number;
      readonly derived: number;
      readonly laws: number;
    }
  | { readonly type: "select"; readonly node: number }
  | { readonly type: "backtrack"; readonly from: number; readonly to: number; readonly reason: string }
  /** The branches of the goal tree that lead to the `chosen` leaves, out of `open` that could have been. */
  | {
      readonly type: "goals";
      readonly node: number;
      readonly agent: string;
      /** Traces of 0.2.0 name the goals whose laws had to come first. */
      readonly goals: readonly (Omit<Goal, "detail"> & { readonly waitsOn?: readonly string[] })[];
      readonly chosen: readonly string[];
      readonly open: number;
    }
  /** Edits of `node`, with BasicAction source. `restates` names a proposal that this retries on a new node. */
  | {
      readonly type: "proposal";
      readonly proposal: string;
      readonly node: number;
      readonly goal: string;
      readonly agent: string;
      readonly attempt: number;
      readonly edits: readonly Edit<string>[];
      readonly restates?: string;
    }
  /** A failed proposal has only its `reason`. */
  | {
      readonly type: "verdict";
      readonly proposal: string;
      readonly outcome: VerdictKind;
      readonly reason?: string;
      readonly edits?: readonly Edit<string>[];
      readonly cost?: number;
      readonly reward?: number;
      readonly mended?: readonly number[];
      readonly broken?: readonly number[];
    }
  | {
      readonly type: "agent_call";
      readonly agent: string;
      readonly role: "planner" | "coder" | "verifier";
      readonly node: number;
      readonly goal?: string;
      readonly ms: number;
    }
  | {
      readonly type: "tool_call";
      readonly tool: string;
      readonly agent: string;
      readonly goal?: string;
      readonly input: Json;
      readonly output?: Json;
      readonly error?: string;
      readonly ms: number;
    }
  | {
      readonly type: "model_call";
      readonly model: string;
      readonly agent: string;
      readonly goal?: string;
      readonly messages: readonly { readonly role: string; readonly content: string }[];
      readonly replies: readonly string[];
      /** A digest of the question, by which a replay finds its replies. */
      readonly key?: string;
      /** How each reply ended. */
      readonly endings?: readonly {
        readonly cutOff: boolean;
        readonly toolCalls: readonly {
          readonly id: string;
          readonly name: string;
          readonly arguments: string;
          readonly extras?: Readonly<Record<string, Json>>;
        }[];
        /** What else the server put in a message with tool calls, and wants sent back. */
        readonly extras?: Readonly<Record<string, Json>>;
      }[];
      /** The model that the server says it used. */
      readonly servedBy?: string;
      readonly usage?: Usage;
      /** What went wrong in requests that were then made again. */
      readonly retried?: readonly string[];
      readonly error?: string;
      /** The kind of the error. */
      readonly fault?: string;
      readonly ms: number;
    }
  /** Something that the user should also see on standard error. With `failure`, a model or a tool failed. */
  | { readonly type: "notice"; readonly message: string; readonly failure?: boolean };

export type ModelCall = Extract<SearchEvent, { type: "model_call" }>;

export type RunEvent =
  /** `task` and `settings` rebuild the Task, and with it every word's derivation at any node. */
  | { readonly type: "start"; readonly task: { kind: string; data: Json }; readonly settings: Json }
  /**
   * Events numbered above `after` and below this one were lost work, and are done again. `costs` replaces the
   * cost of every node so far, where another version of Verner began the run.
   */
  | { readonly type: "resume"; readonly after: number; readonly costs?: readonly number[] }
  | { readonly type: "finish"; readonly best: number; readonly stopReason: StopReason };

/** An event as it is emitted: in a step of the search, or in step 0 before it. */
export type StepEvent = (SearchEvent | RunEvent) & { readonly step: number };

/** A line of trace.jsonl. `time` is when it was written, in ms since the epoch; a call ends then. */
export type TraceEvent = StepEvent & { readonly format: number; readonly seq: number; readonly time: number };
