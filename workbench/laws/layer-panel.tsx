import type { Project } from "../../src/formats/project.ts";
import { count } from "../../src/reports/wording.ts";
import { type layerOn, pairOf } from "./law-evidence.ts";
import { WordLinks } from "./word-links.tsx";

type Props = NonNullable<ReturnType<typeof layerOn>> & { readonly project: Project };

/** A layer of loans: its words, the laws that they missed, and the words that would fit it too. */
export function LayerPanel({ project, list, layer }: Props) {
  const { words, rules } = list.evidence;
  const alike = [...words.keys()].filter((word) => words[word]!.alsoFits?.includes(layer.name));
  return (
    <>
      <h2>
        <bdi class="headline">{layer.name}</bdi> <span class="badge">layer of loans</span>
      </h2>
      <p class="quiet">
        Its words go through its own laws, and then through those below it. A word belongs to the layer that
        brings it nearest to its reflex, unless you give it one.
      </p>
      {Object.entries({ "In this layer": layer.rows, "Fit it as well as their own": alike }).map(
        ([title, rows]) =>
          rows.length > 0 && (
            <section key={title}>
              <h3>
                {title} <span class="quiet">{count(rows.length, "word")}</span>
              </h3>
              <WordLinks
                words={rows.map((row) => ({ word: list.words[row]!, label: pairOf(project, words[row]!) }))}
                first={12}
              />
            </section>
          ),
      )}
      {layer.missed.length > 0 && <h3>Laws that it missed</h3>}
      {layer.missed.map(({ law, words }) => (
        <p key={law}>
          <bdi class="law">{rules[law]}</bdi>{" "}
          <span class="quiet">would have changed {count(words, "word")}</span>
        </p>
      ))}
    </>
  );
}
