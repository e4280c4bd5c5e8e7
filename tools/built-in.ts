import { alignTool } from "./align.ts";
import { correspondencesTool } from "./correspondences.ts";
import type { Tool } from "./define-tool.ts";
import { environmentsTool } from "./environments.ts";
import { naturalClassesTool } from "./natural-classes.ts";
import { runBasicActionTool } from "./run-basic-action.ts";

export const BUILT_IN_TOOLS: readonly Tool[] = [
  alignTool,
  correspondencesTool,
  environmentsTool,
  naturalClassesTool,
  runBasicActionTool,
];
