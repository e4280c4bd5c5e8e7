export { InputError } from "./src/input-error.ts";
export { defineTool, type Tool } from "./tools/define-tool.ts";
