import type { TaskSpec } from "../../src/problems/task.ts";
import type { SearchSettings } from "../../src/search/settings.ts";
import type { Tool } from "../../tools/define-tool.ts";

/** What a tool on another thread needs in order to rebuild the task. */
export interface TaskAndSettings {
  readonly task: TaskSpec;
  readonly settings: SearchSettings;
}

export interface ToolSet {
  readonly tools: readonly Tool[];
  /** Ends their threads and servers. */
  close(): Promise<unknown>;
}
