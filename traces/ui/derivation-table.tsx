import type { Stage } from "../inspection/derivation.ts";

/** A word law by law, with each segment in its column.  */
export const DerivationTable = ({
  stages,
  names,
}: {
  stages: readonly Stage[];
  names?: Partial<Record<Stage["kind"], string>>;
}) => (
  <div class="derivation">
    <table>
      {stages.map(({ kind, at, law, cells }, line) => (
        <tr key={line} class={kind === "law" ? undefined : kind}>
          {cells.map((cell, column) => (
            <td
              key={column}
              class={line > 0 && cell !== stages[line - 1]!.cells[column] ? "changed" : undefined}
            >
              {cell ?? <span class="quiet">·</span>}
            </td>
          ))}
          <th scope="row">
            <span class="quiet">
              {at === undefined ? (names?.[kind] ?? (law ? "" : kind)) : `${at + 1}. `}
            </span>
            <bdi class="law">{law}</bdi>
          </th>
        </tr>
      ))}
    </table>
  </div>
);
