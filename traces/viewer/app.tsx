import { Header } from "./header.tsx";
import { Guard } from "./parts/guard.tsx";
import { SearchView } from "./search/search-view.tsx";
import { TimelineView } from "./timeline/timeline-view.tsx";
import { Toolbar } from "./toolbar.tsx";
import { type Viewer, ViewerContext } from "./viewer.ts";
import { WordsView } from "./words/words-view.tsx";

const BY_NAME = { search: SearchView, words: WordsView, timeline: TimelineView };

export function App({ viewer }: { viewer: Viewer }) {
  const View = BY_NAME[viewer.view.value];
  return (
    <ViewerContext.Provider value={viewer}>
      <Header />
      <Toolbar />
      <Guard key={viewer.view.value}>
        <View />
      </Guard>
    </ViewerContext.Provider>
  );
}
