import { useState } from "preact/hooks";
import type { Project } from "../../src/formats/project.ts";
import { starred } from "../../src/reports/wording.ts";
import { engines } from "../engine/engine.ts";
import { PATTERN_KEY, whyNone } from "../laws/ancestors.tsx";
import { SearchBox } from "../parts/search-box.tsx";
import { useAnswer } from "../use-answer.ts";

const LIKELIEST = 6;

/** Any one word, run backwards as it is typed. */
export function Backwards({ project }: { project: Project }) {
  const [word, setWord] = useState("");
  const { value, error } = useAnswer(
    async () => (word.trim() === "" ? undefined : engines.thorough.call("ancestorsOfTyped", project, word)),
    [project, word],
    120,
  );
  const likeliest = value?.candidates.slice(0, LIKELIEST).map(({ protoform }) => starred(protoform)) ?? [];
  return (
    <section class="backwards">
      <header>
        <h2>Where could a word come from?</h2>
        <SearchBox label="Run a word backwards" query={word} onQuery={setWord} />
      </header>
      <div role="status">
        {error && <p class="bad">{error}</p>}
        {!error && !value?.form && (
          <p class="quiet">Type any word, to see the protoforms that the laws would turn into it.</p>
        )}
        {value?.form && likeliest.length === 0 && <p>{whyNone(value)}</p>}
        {value && likeliest.length > 0 && (
          <>
            <p title={PATTERN_KEY}>
              <bdi class="form">{value.patterns.join(" or ")}</bdi>
              {value.morePatterns && " or others"}
            </p>
            <p class="quiet">
              Likeliest first: <bdi>{likeliest.join(", ")}</bdi>
            </p>
          </>
        )}
      </div>
    </section>
  );
}
