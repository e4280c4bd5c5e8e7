import type { Situation, Team } from "../agents/contracts.ts";
import type { Effort } from "../src/problems/task.ts";
import { seedFor } from "../src/random.ts";
import type { Hypothesis } from "../src/search/hypothesis.ts";
import { Toolbox } from "../tools/toolbox.ts";
import type { SearchEvent } from "../traces/events.ts";
import type { SearchContext } from "./search-context.ts";
import type { SearchState } from "./state.ts";

/** The step that is under way, as the graph's nodes see it. */
export class Round {
  readonly step: number;
  readonly team: Team;
  readonly effort: Effort;

  constructor(
    readonly context: SearchContext,
    state: Pick<SearchState, "step" | "team">,
  ) {
    this.step = state.step + 1;
    this.team = context.teams[state.team]!;
    this.effort = { ...context.task.effort, ...this.team.effort };
  }

  readonly emit = (event: SearchEvent): void => this.context.emit({ ...event, step: this.step });

  /** Calls an agent at a node and traces the call. An interrupted call gives nothing, and the step is void. */
  async ask<T>(
    call: { agent: string; role: "planner" | "coder" | "verifier"; node: number; goal?: string },
    hypothesis: Hypothesis,
    act: (situation: Situation) => Promise<T>,
    turn = 0,
  ): Promise<T | undefined> {
    const { task, tools, settings, signal, drafter } = this.context;
    const started = performance.now();
    const emit = (event: SearchEvent) =>
      this.emit(event.type === "tool_call" && call.goal ? { ...event, goal: call.goal } : event);
    try {
      return await act({
        task,
        hypothesis,
        tools: new Toolbox(tools, { task, hypothesis, signal, drafter }, call.agent, emit),
        emit: this.emit,
        seed: seedFor(settings.seed, this.step, turn),
        signal,
      });
    } catch (error) {
      if (signal?.aborted) return undefined;
      throw error;
    } finally {
      this.emit({ type: "agent_call", ...call, ms: Math.round((performance.now() - started) * 100) / 100 });
    }
  }
}
