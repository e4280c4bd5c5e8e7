import { type Block, oneLine } from "../document.ts";
import { andMore, listed } from "../wording.ts";
import { columns } from "./columns.ts";
import { diagramLines, treeLines } from "./text-diagram.ts";

const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`);

function linesOf(block: Block): string[] {
  switch (block.kind) {
    case "heading":
      return block.minor ? [block.text] : [block.text.toUpperCase()];
    case "paragraph":
      return block.text.split("\n");
    case "list":
      return [`${block.label}: ${listed(block.items, block.limit)}.`];
    case "tree":
      return indented(treeLines(block));
    case "diagram":
      return indented(diagramLines(block));
    case "table": {
      const rows = [block.header, ...block.rows].map((row) => row.map(oneLine));
      return indented([...columns(rows, block.numeric), ...andMore(block.omitted)]);
    }
  }
}

/** A document for the terminal. A minor heading stays close to what it introduces. */
export function asText(blocks: readonly Block[]): string {
  return blocks
    .flatMap((block, at) => {
      const previous = blocks[at - 1];
      const close = !previous || (previous.kind === "heading" && previous.minor);
      return [...(close ? [] : [""]), ...linesOf(block).map(oneLine)];
    })
    .join("\n");
}
