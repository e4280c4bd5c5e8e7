import { alignTool } from "./align.ts";
import { correspondencesTool } from "./correspondences.ts";
import type { Tool } from "./define-tool.ts";
import { explainWordTool } from "./explain-word.ts";
import { findWordsTool } from "./find-words.ts";
import { naturalClassesTool } from "./natural-classes.ts";
import { runBackwardsTool } from "./run-backwards.ts";
import { runBasicActionTool } from "./run-basic-action.ts";
import { showCascadeTool } from "./show-cascade.ts";
import { tryLawTool } from "./try-law.ts";

/** With these a model looks into a cascade, in the graph or through `verner mcp`. None changes anything. */
export const LAW_TOOLS: readonly Tool[] = [
  showCascadeTool,
  tryLawTool,
  findWordsTool,
  explainWordTool,
  runBackwardsTool,
];

/** Beside these, each move of a task is a tool. */
export const BUILT_IN_TOOLS: readonly Tool[] = [
  alignTool,
  correspondencesTool,
  naturalClassesTool,
  runBasicActionTool,
  ...LAW_TOOLS,
];
