import { useMemo } from "preact/hooks";
import { duration, totalsOf } from "../../inspection/calls.ts";
import { linkTo } from "../route.ts";
import { useViewer } from "../viewer.ts";

const figure = (n: number) => (n > 0 ? n.toLocaleString("en") : "");

export function Totals() {
  const { timeline } = useViewer();
  const totals = useMemo(() => totalsOf(timeline), [timeline]);
  const columns = (
    [
      ["calls", "calls"],
      ["errors", "errors"],
      ["inputTokens", "tokens in"],
      ["outputTokens", "out"],
    ] as const
  ).filter(([key]) => totals.some((total) => total[key] > 0));
  return (
    <>
      <div class="title">
        <h2>Where the time went</h2>
      </div>
      <div class="body">
        <table class="totals">
          <tr class="heads">
            <td />
            {columns.map(([key, head]) => (
              <td key={key}>{head}</td>
            ))}
            <td>time</td>
          </tr>
          {totals.map((total) => (
            <tr key={`${total.kind} ${total.name}`}>
              <th scope="row">
                <span class={`swatch ${total.kind}`} />{" "}
                <a href={linkTo({ search: total.name })}>{total.name}</a>{" "}
                <span class="quiet">{total.kind}</span>
              </th>
              {columns.map(([key]) => (
                <td key={key}>{figure(total[key])}</td>
              ))}
              <td>{duration(total.ms)}</td>
            </tr>
          ))}
        </table>
        <p class="quiet">
          An agent's time includes its tools and models. Calls that ran side by side count once. Select a call
          to read what went in and what came out.
        </p>
      </div>
    </>
  );
}
