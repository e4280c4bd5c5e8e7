import { nameOf } from "../../inspection/cascade.ts";
import { Guard } from "../../ui/guard.tsx";
import { linkTo } from "../route.ts";
import { useViewer } from "../viewer.ts";
import { Derivation } from "../words/derivation.tsx";
import { Inspector } from "./inspector.tsx";
import { Outline } from "./outline.tsx";
import { Plot } from "./plot.tsx";
import { TreeMap } from "./tree-map.tsx";

export function SearchView() {
  const { selected, row } = useViewer();
  return (
    <main>
      <div class="primary">
        <div class="charts">
          <TreeMap />
          <Plot />
        </div>
        <Outline />
      </div>
      <aside aria-label="The selected node">
        <Guard key={nameOf(selected.value)}>
          <Inspector />
          {row.value !== undefined && (
            <section class="dock" aria-label="Derivation">
              <nav>
                <a href={linkTo({ view: "words" })}>History</a>
                <a href={linkTo({ row: undefined })}>Close</a>
              </nav>
              <Derivation word={row.value} />
            </section>
          )}
        </Guard>
      </aside>
    </main>
  );
}
