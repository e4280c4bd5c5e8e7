import type { z } from "zod";
import type { Agreement } from "../../src/evidence/evidence.ts";
import type { Pair } from "../../src/formats/pair.ts";
import type { WordList } from "../../src/formats/pairs.ts";
import { InputError } from "../../src/input-error.ts";
import { spaced } from "../../src/phonology/word.ts";
import { createTask } from "../../src/problems/reflexes/task.ts";
import type { Task } from "../../src/problems/task.ts";
import type { Rule } from "../../src/rules/rule.ts";
import type { Stratum } from "../../src/rules/stratum.ts";
import { MODEL } from "../../src/search/hypothesis.ts";
import { SearchSettings } from "../../src/search/settings.ts";
import type { ToolContext } from "../../tools/define-tool.ts";

/** A word list, divided into the rows that are worked on and those that are held out. */
export interface Words {
  readonly list: WordList;
  /** The rows with these protoforms are held out, unless they are marked. */
  readonly held: ReadonlySet<string>;
  readonly task: Task;
  readonly seen: readonly Pair[];
  readonly heldOut: readonly Pair[];
}

export function wordsOf(list: WordList, held: ReadonlySet<string>): Words {
  const isHeld = ({ protoform, aside }: Pair) => !aside && held.has(spaced(protoform));
  const seen = list.pairs.filter((pair) => !isHeld(pair));
  const task = createTask({ ...list, pairs: seen }, SearchSettings.parse({}));
  return { list, held, task, seen, heldOut: list.pairs.filter(isHeld) };
}

export interface State {
  readonly words: Words;
  readonly rules: readonly Rule[];
  readonly strata: readonly Stratum[];
  readonly agreement?: ReadonlyMap<Rule, Agreement>;
}

/** The user's own laws are free in a search. Here every law is paid for, so that any two cascades can be compared. */
export const AUTHOR = `${MODEL}assistant`;

const MOST_UNDOS = 100;

/** What the server keeps between calls: a list and its laws, and how they were before. */
export class Session {
  private readonly history: { action: string; state: State; context: ToolContext }[] = [];
  /** The edits that were last tried on the cascade as it is now. */
  tried?: string;

  private get latest() {
    const latest = this.history.at(-1);
    if (!latest) throw new InputError("No word list is loaded. Call load first.");
    return latest;
  }

  get state(): State {
    return this.latest.state;
  }

  get context(): ToolContext {
    return this.latest.context;
  }

  /** `action` is what undo will say that it took back. */
  change(action: string, state: State): void {
    const { words, rules, strata, agreement } = state;
    const laws = rules.map((rule) => ({ rule, author: AUTHOR }));
    // Only a task that is given the layers can say which words are in them.
    const task =
      strata.length > 0
        ? createTask({ ...words.list, pairs: words.seen, laws, strata }, SearchSettings.parse({}))
        : words.task;
    const hypothesis = { laws, lexicon: task.start.lexicon };
    // Laws that cannot be run must be refused here, and not by every later call.
    task.assess(hypothesis);
    const context = { task, hypothesis, heldOut: words.heldOut, agreement };
    if (this.history.push({ action, state, context }) > MOST_UNDOS + 1) this.history.shift();
    this.tried = undefined;
  }

  undo(): string {
    if (this.history.length < 2) throw new InputError("There is nothing to undo.");
    this.tried = undefined;
    return this.history.pop()!.action;
  }
}

export interface Call {
  readonly session: Session;
  /** Aborted when the client cancels. A cancelled call leaves the session as it was. */
  readonly signal: AbortSignal;
  /** Says how a long call stands. */
  progress(message: string): void;
}

/** A tool of the server. An answer that is no text is sent as JSON. */
export interface SessionTool<Schema extends z.ZodType = z.ZodType> {
  readonly name: string;
  readonly description: string;
  readonly schema: Schema;
  /** Whether it changes neither the session nor any file. */
  readonly readOnly?: boolean;
  run(input: z.output<Schema>, call: Call): unknown;
}

export const sessionTool = <Schema extends z.ZodType>(tool: SessionTool<Schema>) => tool;
