import { alignTool } from "./align.ts";
import { correspondencesTool } from "./correspondences.ts";
import type { Tool } from "./define-tool.ts";
import { naturalClassesTool } from "./natural-classes.ts";
import { runBasicActionTool } from "./run-basic-action.ts";
import { tryLawTool } from "./try-law.ts";

/** Beside these, each move of a task is a tool. */
export const BUILT_IN_TOOLS: readonly Tool[] = [
  alignTool,
  correspondencesTool,
  naturalClassesTool,
  runBasicActionTool,
  tryLawTool,
];
