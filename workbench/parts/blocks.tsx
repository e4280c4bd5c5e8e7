import type { Block } from "../../src/reports/document.ts";
import { andMore, listed } from "../../src/reports/wording.ts";

function BlockView({ block }: { block: Block }) {
  switch (block.kind) {
    case "heading":
      return block.minor ? <h3>{block.text}</h3> : <h2>{block.text}</h2>;
    case "paragraph":
      return <p class="lines">{block.text}</p>;
    case "list":
      return (
        <p>
          <b>{block.label}:</b> {listed(block.items, block.limit)}.
        </p>
      );
    case "table":
      return (
        <div class="scrolling">
          <table class="listing">
            <thead>
              <tr>
                {block.header.map((title, at) => (
                  <th key={at} scope="col" class={block.numeric[at] ? "figure" : undefined}>
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {block.rows.map((cells, row) => (
                <tr key={row}>
                  {cells.map((cell, at) => (
                    <td key={at} class={block.numeric[at] ? "figure" : undefined}>
                      {cell}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          {block.omitted > 0 && <p class="quiet">{andMore(block.omitted)}</p>}
        </div>
      );
    default:
      // The report on inflections, which alone is shown so, has no drawings.
      return null;
  }
}

/** A part of a report, on screen. */
export const Blocks = ({ blocks }: { blocks: readonly Block[] }) => (
  <div class="blocks">
    {blocks.map((block, at) => (
      <BlockView key={at} block={block} />
    ))}
  </div>
);
