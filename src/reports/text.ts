import { columns } from "./columns.ts";
import type { Block } from "./document.ts";

function linesOf(block: Block): string[] {
  if (block.kind === "table")
    return columns([block.header, ...block.rows], block.numeric).map((line) => `  ${line}`);
  return [block.text];
}

/** A document for the terminal. A table stays close to what introduces and continues it. */
export function asText(blocks: readonly Block[]): string {
  return blocks
    .flatMap((block, at) => {
      const previous = blocks[at - 1];
      if (block.kind === "paragraph" && block.text.startsWith("…")) return [`  ${block.text}`];
      return !previous || previous.kind === "heading" ? linesOf(block) : ["", ...linesOf(block)];
    })
    .join("\n");
}
