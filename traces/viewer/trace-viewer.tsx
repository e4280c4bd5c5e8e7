import "uplot/dist/uPlot.min.css";
import "../ui/base.css";
import "../ui/parts.css";
import "./styles/layout.css";
import "./styles/rows.css";
import "./styles/panels.css";
import { useEffect, useMemo } from "preact/hooks";
import type { TraceEvent } from "../events.ts";
import { buildTrace } from "../reading/build-trace.ts";
import { Guard } from "../ui/guard.tsx";
import { Header } from "./header.tsx";
import { inAddress, route, routeAt, visit } from "./route.ts";
import { SearchView } from "./search/search-view.tsx";
import { TimelineView } from "./timeline/timeline-view.tsx";
import { Toolbar } from "./toolbar.tsx";
import { Viewer, ViewerContext } from "./viewer.ts";
import { WordsView } from "./words/words-view.tsx";

const BY_NAME = { search: SearchView, words: WordsView, timeline: TimelineView };

/** Links go through the route, so that they also work where the address is another page's. */
function followLink(event: MouseEvent) {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[href^='#']");
  if (!link || (inAddress.value && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
  event.preventDefault();
  visit(routeAt(link.href));
}

function Opened({ viewer }: { viewer: Viewer }) {
  // A long list takes a moment to derive, and the tree need not wait for it.
  useEffect(() => void viewer.loadWords(), [viewer]);
  const View = BY_NAME[viewer.view.value];
  return (
    <ViewerContext.Provider value={viewer}>
      {/* biome-ignore lint/a11y: Enter on a link is a click too */}
      <div class="trace-viewer" onClick={followLink}>
        <Header />
        <Toolbar />
        {viewer.missing.value && (
          <p class="alert" role="alert">
            This trace has no {viewer.missing.value}. The best node is shown in its place.
          </p>
        )}
        <Guard key={viewer.view.value}>
          <View />
        </Guard>
      </div>
    </ViewerContext.Provider>
  );
}

interface Props {
  readonly events: readonly TraceEvent[];
  readonly name: string;
  readonly cutOff?: boolean;
}

let opened = 0;

/** The whole viewer. It fills its parent's height, and a page can show one at a time. */
export function TraceViewer({ events, name, cutOff }: Props) {
  const { key, viewer } = useMemo(() => {
    if (!inAddress.peek()) route.value = {};
    return { key: opened++, viewer: new Viewer(buildTrace(events, { name, cutOff })) };
  }, [events, name, cutOff]);
  return <Opened key={key} viewer={viewer} />;
}
