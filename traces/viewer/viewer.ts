import { computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { timelineOf } from "../inspection/calls.ts";
import { type Candidate, candidateNamed, isNode } from "../inspection/cascade.ts";
import { candidatesMatching, isFiltering, type TraceFilter } from "../inspection/filter.ts";
import { summaryOf } from "../inspection/summary.ts";
import { Words } from "../inspection/words.ts";
import type { Trace } from "../reading/trace.ts";
import { type Route, route } from "./route.ts";

export const VIEWS = ["search", "words", "timeline"] as const;

export const NO_FILTER: Route = {
  word: undefined,
  law: undefined,
  agent: undefined,
  verdict: undefined,
  search: undefined,
};

export function routeTo(candidate: Candidate): Route {
  const target = isNode(candidate) ? candidate : (candidate.child ?? candidate);
  return isNode(target)
    ? { node: String(target.id), proposal: undefined }
    : { node: undefined, proposal: target.id };
}

/** The trace, and what the address picks out of it. */
export class Viewer {
  readonly summary;
  readonly timeline;
  readonly words = signal<Words | undefined>(undefined);
  /** Why there are no words, once that is known. */
  readonly wordsFault = signal<string | undefined>(undefined);

  readonly view = computed(() => VIEWS.find((view) => view === route.value.view) ?? "search");

  private readonly named = computed(() => route.value.proposal ?? route.value.node ?? "best");
  readonly selected = computed(
    (): Candidate => candidateNamed(this.trace, this.named.value) ?? this.trace.best,
  );
  /** What the address names, if the trace does not have it. */
  readonly missing = computed(() =>
    candidateNamed(this.trace, this.named.value)
      ? undefined
      : `${route.value.proposal ? "proposal" : "node"} ${this.named.value}`,
  );

  /** The word whose derivation is shown. */
  readonly row = computed(() => {
    const row = Number(route.value.row);
    return this.words.value?.given[row] ? row : undefined;
  });

  // As text, so that a move to another node does not count as a new filter.
  private readonly filterText = computed(() => {
    const { word, law, agent, verdict, search } = route.value;
    return JSON.stringify({ word, law, agent, verdict, search });
  });
  readonly filter = computed((): TraceFilter => JSON.parse(this.filterText.value));

  readonly matches = computed(() =>
    isFiltering(this.filter.value)
      ? candidatesMatching(this.trace, this.filter.value, this.words.value)
      : undefined,
  );

  constructor(readonly trace: Trace) {
    this.timeline = timelineOf(trace);
    this.summary = summaryOf(trace, this.timeline);
  }

  async loadWords() {
    try {
      this.words.value = await Words.of(this.trace);
    } catch (error) {
      this.wordsFault.value = (error as Error).message;
    }
  }
}

export const ViewerContext = createContext<Viewer | undefined>(undefined);
export const useViewer = () => useContext(ViewerContext)!;
