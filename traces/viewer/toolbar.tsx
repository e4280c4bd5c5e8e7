import { useMemo } from "preact/hooks";
import { VERDICTS } from "../events.ts";
import { agentsOf, isFiltering, type TraceFilter } from "../inspection/filter.ts";
import { useKeys } from "../ui/keys.ts";
import { adjust, linkTo, route, visit } from "./route.ts";
import { NO_FILTER, useViewer, VIEWS } from "./viewer.ts";

function Field({ name, hint }: { name: keyof TraceFilter; hint: string }) {
  // Among words, a new filter chooses afresh.
  const chosen = useViewer().view.value === "words" ? { row: undefined } : {};
  return (
    <input
      type="search"
      id={name}
      aria-label={name}
      placeholder={hint}
      spellcheck={false}
      autocomplete="off"
      value={route.value[name] ?? ""}
      onInput={({ currentTarget }) => adjust({ [name]: currentTarget.value, ...chosen })}
      onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
    />
  );
}

function Choice({ name, options }: { name: keyof TraceFilter; options: readonly string[] }) {
  return (
    <select
      aria-label={name}
      value={route.value[name] ?? ""}
      onChange={({ currentTarget }) => visit({ [name]: currentTarget.value })}
    >
      <option value="">Any {name}</option>
      {options.map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}

export function Toolbar() {
  const { trace, view, filter, row } = useViewer();
  const agents = useMemo(() => agentsOf(trace), [trace]);
  const clear = () => visit(NO_FILTER);
  useKeys({
    ...Object.fromEntries(VIEWS.map((name, at) => [at + 1, () => visit({ view: name })])),
    "/": () => document.getElementById("search")?.focus(),
    Escape: () => (view.value === "search" && row.value !== undefined ? visit({ row: undefined }) : clear()),
  });
  return (
    <div class="toolbar">
      <nav class="tabs" aria-label="Views">
        {VIEWS.map((name) => (
          <a key={name} href={linkTo({ view: name })} aria-current={name === view.value}>
            {name}
          </a>
        ))}
      </nav>
      <search>
        {isFiltering(filter.value) && (
          <button type="button" onClick={clear}>
            Clear
          </button>
        )}
        <Field name="search" hint="Search everything  /" />
        <Field name="word" hint="Word or gloss" />
        <Field name="law" hint="Law, as t > k" />
        {view.value !== "words" && <Choice name="agent" options={agents} />}
        {view.value !== "words" && <Choice name="verdict" options={VERDICTS} />}
      </search>
    </div>
  );
}
