import type { z } from "zod";
import type { Json } from "../src/json.ts";
import type { Goal } from "../src/search/goal.ts";
import type { Edit } from "../src/search/hypothesis.ts";
import type { SearchEvent } from "../traces/events.ts";
import { ANSWERS } from "./answers.ts";
import { failureOf, type Provision, type Tool, type ToolContext } from "./define-tool.ts";
import { questionFor } from "./questions.ts";

/** The trace keeps this many characters of a user's tool's arguments, and of its answer. */
const TRACED_LENGTH = 4000;

/** A tool that fails at every call is reported this often. The trace has every failure. */
const NOTICES_PER_TOOL = 3;

const reported = new WeakMap<Tool, Map<string, boolean>>();

function clipped(value: unknown): Json {
  const json = JSON.stringify(value) ?? "null";
  return json.length > TRACED_LENGTH ? `${json.slice(0, TRACED_LENGTH)}…` : JSON.parse(json);
}

/** How one agent reaches tools at one node. Every call is checked against the tool's schema, and traced. */
export class Toolbox {
  constructor(
    /** The user's tools. */
    readonly plugIns: readonly Tool[],
    private readonly context: ToolContext,
    private readonly agent: string,
    private readonly emit: (event: SearchEvent) => void,
  ) {}

  /** For a built-in tool, whose failure is a fault of the program. */
  async call<Schema extends z.ZodType, Output>(tool: Tool<Schema, Output>, input: z.input<Schema>) {
    const started = performance.now();
    const parsed = tool.schema.parse(input);
    const running = tool.run(parsed, this.context);
    // Awaiting an answer that is already there would add to its time that of the step's other coders.
    const output = running instanceof Promise ? await running : running;
    const account = (tool.summarise?.(parsed, output) ?? { input, output }) as { input: Json; output: Json };
    this.trace(tool, started, account);
    return output;
  }

  /**
   * For a user's tool, or arguments that a model wrote. A fault is reported, and the run goes on. With `shape` it is
   * the search that asks, so the fault is the tool's own and counts as a failure.
   */
  async attempt<Output = unknown>(
    tool: Tool,
    input: unknown,
    shape?: z.ZodType<Output>,
  ): Promise<{ output: Output } | { error: string }> {
    const started = performance.now();
    let traced: Json | undefined;
    try {
      const answer = await tool.run(tool.schema.parse(input), this.context);
      traced = clipped(answer);
      const checked = shape?.safeParse(answer);
      if (checked?.error) throw new Error(`its answer has the wrong shape: ${failureOf(checked.error)}`);
      this.trace(tool, started, { input: clipped(input), output: traced });
      return { output: checked ? checked.data : (answer as Output) };
    } catch (thrown) {
      const error = failureOf(thrown).slice(0, TRACED_LENGTH);
      this.trace(tool, started, { input: clipped(input), output: traced, error });
      if (this.plugIns.includes(tool) && !this.context.signal?.aborted)
        this.report(tool, error, shape !== undefined);
      return { error };
    }
  }

  /** Changes that plug-ins want looked into. */
  goals() {
    return this.gather("goals", ANSWERS.goals);
  }

  classes() {
    return this.gather("classes", ANSWERS.classes);
  }

  /** What plug-ins propose for a goal, as BasicAction source. A law with no position is tried last and first. */
  async proposals(goal: Goal, appendOnly = false) {
    const last = this.context.hypothesis.laws.length;
    const positions = (at?: number | "first" | "last") => {
      if (appendOnly || at === "last") return [last];
      return at === undefined ? [...new Set([last, 0])] : [at === "first" ? 0 : at];
    };
    const drafts: { edits: Edit<string>[]; author: string; failure?: string }[] = [];
    for (const { tool, at, code, failure } of await this.gather("proposals", ANSWERS.proposals, goal)) {
      const author = tool.name;
      if (code !== undefined)
        drafts.push(
          ...positions(at).map((at) => ({ author, edits: [{ kind: "insert" as const, at, rule: code }] })),
        );
      else {
        drafts.push({ author, edits: [], failure });
        this.report(tool, failure);
      }
    }
    return drafts;
  }

  private async gather<Item>(provision: Provision, shape: z.ZodType<Item[]>, goal?: Goal) {
    const items: (Item & { tool: Tool })[] = [];
    for (const tool of this.plugIns.filter(({ provides }) => provides === provision)) {
      const answer = await this.attempt(tool, questionFor(tool, this.context, goal), shape);
      if ("output" in answer) items.push(...answer.output.map((item) => ({ ...item, tool })));
    }
    return items;
  }

  private trace(tool: Tool, started: number, account: { input: Json; output?: Json; error?: string }) {
    const ms = Math.round((performance.now() - started) * 100) / 100;
    this.emit({ type: "tool_call", tool: tool.name, agent: this.agent, ...account, ms });
  }

  private report(tool: Tool, error: string, failure = false) {
    const notices = reported.get(tool) ?? new Map<string, boolean>();
    reported.set(tool, notices);
    const isFirstFailure = failure && ![...notices.values()].includes(true);
    if (!isFirstFailure && (notices.has(error) || notices.size >= NOTICES_PER_TOOL)) return;
    notices.set(error, failure);
    const message = `Tool ${tool.name} failed, and the run goes on: ${error}`;
    this.emit({ type: "notice", message, ...(failure && { failure }) });
  }
}
