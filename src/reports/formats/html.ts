import stringWidth from "string-width";
import { escaped } from "../../markup.ts";
import type { Block, Diagram, List, Report, Table, TreeDrawing } from "../document.ts";
import { depthIn } from "../document.ts";
import bold from "../fonts/noto-sans-bold.woff2?inline";
import regular from "../fonts/noto-sans-regular.woff2?inline";
import { andMore } from "../wording.ts";
import { marginOf, reachOf } from "./arcs.ts";

/** The page carries its font, since few systems have one that sets the IPA's diacritics in their places. */
const FONTS = `
/* Subsets of Noto Sans, copyright Google LLC, under the SIL Open Font License 1.1. */
@font-face { font-family: "Verner Sans"; src: url(${regular}); }
@font-face { font-family: "Verner Sans"; font-weight: bold; src: url(${bold}); }`;

// A link in a table is a law, whose _ an underline would hide.
const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1d1b17, #e6e2d9); --faint: light-dark(#6b655a, #a39d90);
  --rule: light-dark(#e2ddd1, #3a3731); --accent: light-dark(#8a2f1d, #e8a08f); }
body { max-width: 58rem; margin: 3rem auto; padding: 0 1.25rem; color: var(--ink);
  background: light-dark(#fffefb, #1b1a17); font-variant-ligatures: none;
  font: 1rem/1.55 "Verner Sans", system-ui, sans-serif; }
h1 { font-size: 2rem; line-height: 1.2; margin-bottom: .5rem; }
h2 { margin-top: 3rem; font-size: 1.45rem; }
h3 { margin: 1.75rem 0 .25rem; font-size: 1.1rem; }
p, details { margin: .5rem 0; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin-bottom: 1.5rem; }
a, summary { color: var(--accent); }
td a { text-decoration: none; }
td a:hover { background: var(--rule); }
summary { cursor: pointer; }
.scroll { overflow-x: auto; margin: .75rem 0 1rem; }
table { border-collapse: collapse; border-block: 2px solid; font-size: .95rem; }
th, td { padding: .2rem 1.1rem .2rem 0; text-align: left; vertical-align: baseline; }
th { border-bottom: 1px solid; white-space: nowrap; }
tr + tr td { border-top: 1px solid var(--rule); }
.count { text-align: right; font-variant-numeric: tabular-nums; }
.whole { white-space: nowrap; }
svg { max-width: max(100%, 44rem); overflow: visible; }
svg path { fill: none; stroke: var(--accent); stroke-width: 1.3; }
svg marker path { fill: var(--accent); stroke: none; }
svg text { fill: var(--ink); font-size: 16px; dominant-baseline: central; }
svg .note { fill: var(--faint); font-size: 14px; }
@media screen { details:not([open]) + .rest { display: none; } }
@media print { nav, details { display: none; } body { margin: 0; max-width: none; font-size: 10pt; }
  h2, h3 { break-after: avoid; } tr { break-inside: avoid; } a { color: inherit; text-decoration: none; }
  .scroll { overflow: visible; } table { font-size: 8.5pt; } th, td { padding-right: .6em; overflow-wrap: anywhere; }
  th, .whole { white-space: normal; } .short { overflow-wrap: normal; } svg { max-width: 100%; max-height: 95vh; } }`;

/** Pixels: the height of a line of the diagram, and room enough for a letter. */
const [LINE, LETTER] = [28, 8.5];
/** A cell up to this many letters is not wrapped. */
const SHORT = 28;

/** A browser would break a line before a stress mark, in the middle of a form. */
const prose = (text: string) => escaped(text).replace(/\S*[ˈˌ]\S*/g, '<span class="whole">$&</span>');
const paragraphs = (lines: readonly string[]) => lines.map((line) => `<p>${prose(line)}</p>`).join("\n");

function svgOf(diagram: Diagram): string {
  const { laws, arcs } = diagram;
  const widest = (texts: string[]) => Math.ceil(Math.max(...texts.map((text) => stringWidth(text))) * LETTER);
  const edge = Math.ceil(marginOf(diagram) * LINE);
  const ruleAt = edge + 22 + widest(laws.map(({ number }) => String(number)));
  const noteAt = ruleAt + 24 + widest(laws.map(({ rule }) => rule));
  const width = noteAt + Math.ceil(0.85 * widest(laws.map(({ note }) => note)));
  const y = (row: number) => (row + 0.5) * LINE;
  const curves = arcs.map((arc) => {
    const [bend, start, end] = [Math.round(edge - reachOf(arc) * LINE), y(arc.from) + 3, y(arc.to) - 3];
    const dashes = arc.firm ? "" : ' stroke-dasharray="3 3"';
    return `<path d="M${edge} ${start}C${bend} ${start} ${bend} ${end} ${edge} ${end}" marker-end="url(#tip)"${dashes}/>`;
  });
  const labels = laws.map(
    ({ number, rule, note }, row) =>
      `<text x="${ruleAt - 12}" y="${y(row)}" text-anchor="end">${number}</text>` +
      `<text x="${ruleAt}" y="${y(row)}">${escaped(rule)}</text>` +
      `<text x="${noteAt}" y="${y(row)}" class="note">${escaped(note)}</text>`,
  );
  return [
    `<svg role="img" aria-label="The order of the laws" width="${width}" viewBox="0 0 ${width} ${laws.length * LINE}">`,
    '<marker id="tip" viewBox="0 0 6 6" refX="4" refY="3" markerWidth="5" markerHeight="5"><path d="M0 0L6 3L0 6z"/></marker>',
    ...curves,
    ...labels,
    "</svg>",
  ].join("\n");
}

export function treeSvg(tree: TreeDrawing): string {
  const x = (node: number) => 4 + depthIn(tree, node) * LINE;
  const y = (node: number) => (node + 0.5) * LINE;
  const width = Math.max(
    ...tree.nodes.map(({ label }, at) => x(at) + 16 + stringWidth(label) * (LETTER + 1)),
  );
  const parts = tree.nodes.map(
    ({ label, parent }, at) =>
      (at > 0 ? `<path d="M${x(parent)} ${y(parent)}V${y(at)}H${x(at)}"/>` : "") +
      `<text x="${x(at) + 8}" y="${y(at)}">${escaped(label)}</text>`,
  );
  return `<svg role="img" aria-label="The family tree" width="${width}" viewBox="0 0 ${width} ${tree.nodes.length * LINE}">${parts.join("\n")}</svg>`;
}

function tableOf({ header, rows, numeric, links }: Table): string {
  const cell = (tag: string, anchor?: string) => (text: string, at: number) => {
    const style = numeric[at]
      ? "count short"
      : text.length > SHORT
        ? ""
        : text.includes(" ")
          ? "whole short"
          : "short";
    const content = anchor && at === links?.column ? `<a href="#${anchor}">${prose(text)}</a>` : prose(text);
    return `<${tag}${style && ` class="${style}"`}>${content}</${tag}>`;
  };
  const body = rows
    .map((row, at) => `<tr>${row.map(cell("td", links?.anchors[at])).join("")}</tr>`)
    .join("\n");
  return `<table>\n<thead><tr>${header.map(cell("th")).join("")}</tr></thead>\n<tbody>\n${body}\n</tbody></table>`;
}

function listOf({ label, items, limit }: List): string {
  const shown = `<p><b>${escaped(label)}:</b> ${prose(items.slice(0, limit).join(", "))}.</p>`;
  if (items.length <= limit) return shown;
  return `${shown}\n<details><summary>${items.length - limit} more</summary></details><p class="rest">${prose(items.slice(limit).join(", "))}.</p>`;
}

function htmlOf(block: Block, at: number): string {
  switch (block.kind) {
    case "heading":
      return block.minor
        ? `<h3${block.anchor ? ` id="${block.anchor}"` : ""}>${escaped(block.text)}</h3>`
        : `<h2 id="s${at}">${escaped(block.text)}</h2>`;
    case "paragraph":
      return paragraphs(block.text.split("\n"));
    case "list":
      return listOf(block);
    case "tree":
      return `<div class="scroll">${treeSvg(block)}</div>`;
    case "diagram":
      return `<div class="scroll">${svgOf(block)}</div>`;
    case "table":
      return `<div class="scroll">${tableOf(block)}</div>${paragraphs(andMore(block.omitted))}`;
  }
}

/** One page that needs no script and no network. */
export function asHtml({ title, blocks }: Report): string {
  const links = blocks.flatMap((block, at) =>
    block.kind === "heading" && !block.minor ? `<a href="#s${at}">${escaped(block.text)}</a>` : [],
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>${FONTS}${STYLE}</style>
<h1>${escaped(title)}</h1>
<nav>${links.join("")}</nav>
${blocks.map(htmlOf).join("\n")}
</html>
`;
}
