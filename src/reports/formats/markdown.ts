import { type Block, oneLine, type Report } from "../document.ts";
import { andMore, listed } from "../wording.ts";
import { diagramLines, treeLines } from "./text-diagram.ts";

const escaped = (text: string) =>
  oneLine(text)
    .replace(/[\\`*_[\]<|&#~$]|:(?=\/\/)|^[>+-]/g, "\\$&")
    .replace(/^(\d+)([.)]) /, "$1\\$2 ");

function fenced(lines: readonly string[]): string {
  const longest = Math.max(2, ...(lines.join("").match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return [`${fence}text`, ...lines, fence].join("\n");
}

function markdownOf(block: Block): string {
  switch (block.kind) {
    case "heading":
      return `${block.minor ? "###" : "##"} ${escaped(block.text)}`;
    case "paragraph":
      return block.text.split("\n").map(escaped).join("\n\n");
    case "list":
      return `**${escaped(block.label)}:** ${escaped(listed(block.items, block.limit))}.`;
    case "tree":
      return fenced(treeLines(block).map(oneLine));
    case "diagram":
      return fenced(diagramLines(block));
    case "table": {
      const rule = block.numeric.map((numeric) => (numeric ? "--:" : "---"));
      const rows = [block.header.map(escaped), rule, ...block.rows.map((row) => row.map(escaped))];
      return [rows.map((row) => `| ${row.join(" | ")} |`).join("\n"), ...andMore(block.omitted)].join("\n\n");
    }
  }
}

export const asMarkdown = ({ title, blocks }: Report): string =>
  `${[`# ${escaped(title)}`, ...blocks.map(markdownOf)].join("\n\n")}\n`;
