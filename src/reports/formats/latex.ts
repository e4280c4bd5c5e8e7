import stringWidth from "string-width";
import type { TreeDrawing } from "../document.ts";
import { type Block, type Diagram, depthIn, oneLine, type Report, type Table } from "../document.ts";
import { andMore, listed } from "../wording.ts";
import { reachOf } from "./arcs.ts";

/** Fonts with the whole IPA, of which the first that is installed is used. */
const FONTS = ["Charis SIL", "Charis", "Doulos SIL", "Gentium Plus", "DejaVu Serif", "Times New Roman"];
/** About how many letters fit across a table, and how many the gap between two columns takes. */
const [PAGE, GAP] = [100, 2];
/** Centimetres from one law of the diagram to the next. */
const LINE = 0.6;

const PREAMBLE = String.raw`% Compile with lualatex or xelatex, twice for the tables to settle.
\documentclass[a4paper]{article}
\usepackage[margin=2.2cm]{geometry}
\usepackage{fontspec,array,booktabs,longtable,tikz}
${FONTS.reduceRight(
  (otherwise, font) => String.raw`\IfFontExistsTF{${font}}{\setmainfont{${font}}[Ligatures=TeXOff]}{%
${otherwise}}`,
  String.raw`\errmessage{No IPA font was found: install Charis SIL, or name yours here}`,
)}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6ex}
\setlength{\tabcolsep}{0.45em}
\setlength{\LTleft}{0pt}
\raggedright
\newlength{\lawwidth}
\newsavebox{\drawing}
% Shrinks a drawing that is wider or taller than the page.
\newcommand{\fitted}[1]{\sbox{\drawing}{#1}%
\ifdim\wd\drawing>\linewidth\sbox{\drawing}{\resizebox{\linewidth}{!}{\usebox{\drawing}}}\fi
\ifdim\ht\drawing>0.9\textheight\sbox{\drawing}{\resizebox{!}{0.9\textheight}{\usebox{\drawing}}}\fi
\usebox{\drawing}}`;

const NAMED: Record<string, string> = {
  "\\": "textbackslash",
  "~": "textasciitilde",
  "^": "textasciicircum",
};

/** A bracket or star goes in braces, or the line break before it would take it as an argument. */
const escaped = (text: string) =>
  oneLine(text)
    .replace(/[\\~^{}$&#_%]/g, (mark) => (NAMED[mark] ? `\\${NAMED[mark]}{}` : `\\${mark}`))
    .replace(/^\s*[[*(]/, "{$&}");

/** Columns keep their natural width where the page allows it. The widest ones share what is left, and wrap. */
function columnsOf({ header, rows, numeric }: Table): string {
  const widths = header.map((title, at) =>
    rows.reduce((width, row) => Math.max(width, stringWidth(row[at]!)), stringWidth(title) + 1),
  );
  let most = Math.min(PAGE, Math.max(...widths));
  while (most > GAP && widths.reduce((sum, width) => sum + Math.min(width, most) + GAP, 0) > PAGE) most--;
  const wrapped = String.raw`>{\raggedright\arraybackslash}p{${most / PAGE}\linewidth}`;
  return widths.map((width, at) => (numeric[at] ? "r" : width > most ? wrapped : "l")).join("");
}

function tableOf(table: Table): string {
  const line = (cells: readonly string[]) => `${cells.join(" & ")} \\\\`;
  return [
    String.raw`{\small\begin{longtable}{@{}${columnsOf(table)}@{}}`,
    String.raw`\toprule ${line(table.header.map((title) => String.raw`\textbf{${escaped(title)}}`))} \midrule\endhead`,
    String.raw`\bottomrule\endfoot`,
    ...table.rows.map((row) => line(row.map(escaped))),
    String.raw`\end{longtable}}`,
    ...andMore(table.omitted),
  ].join("\n");
}

function drawingOf({ laws, arcs }: Diagram): string {
  const curves = arcs.map((arc) => {
    const [bend, start, end] = [-reachOf(arc), arc.from + 0.1, arc.to - 0.1].map((value) => value.toFixed(2));
    return String.raw`\draw[-stealth${arc.firm ? "" : ", dashed"}] (0,${start}) .. controls (${bend},${start}) and (${bend},${end}) .. (0,${end});`;
  });
  const labels = laws.map(
    ({ number, rule, note }, row) =>
      String.raw`\node[right] at (0,${row}) {\strut\makebox[1.5em][r]{${number}}\quad` +
      String.raw`\makebox[\lawwidth][l]{${escaped(rule)}}\quad\small ${escaped(note)}};`,
  );
  return [
    String.raw`\settowidth{\lawwidth}{\shortstack{${laws.map(({ rule }) => escaped(rule)).join("\\\\")}}}`,
    String.raw`\fitted{\begin{tikzpicture}[x=${LINE}cm, y=-${LINE}cm]`,
    ...curves,
    ...labels,
    String.raw`\end{tikzpicture}}`,
  ].join("\n");
}

function treeOf(tree: TreeDrawing): string {
  const point = (node: number) => `(${depthIn(tree, node)},${node})`;
  return [
    String.raw`\fitted{\begin{tikzpicture}[x=${LINE}cm, y=-${LINE}cm]`,
    ...tree.nodes.map(
      ({ label, parent }, at) =>
        String.raw`\draw ${at > 0 ? `${point(parent)} |- ` : ""}${point(at)} node[right] {\strut ${escaped(label)}};`,
    ),
    String.raw`\end{tikzpicture}}`,
  ].join("\n");
}

function latexOf(block: Block): string {
  switch (block.kind) {
    case "heading":
      return `\\${block.minor ? "subsection" : "section"}*{${escaped(block.text)}}`;
    case "paragraph":
      return block.text.split("\n").map(escaped).join("\n\n");
    case "list":
      return String.raw`\textbf{${escaped(block.label)}:} ${escaped(listed(block.items, block.limit))}.`;
    case "tree":
      return treeOf(block);
    case "diagram":
      return drawingOf(block);
    case "table":
      return tableOf(block);
  }
}

/** A whole document. Each table and the diagram can also be lifted into a paper. */
export const asLatex = ({ title, blocks }: Report): string =>
  `${[
    PREAMBLE,
    String.raw`\begin{document}`,
    String.raw`{\LARGE\bfseries ${escaped(title)}\par}\medskip`,
    ...blocks.map(latexOf),
    String.raw`\end{document}`,
  ].join("\n\n")}\n`;
