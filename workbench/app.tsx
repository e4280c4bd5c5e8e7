import { useEffect } from "preact/hooks";
import type { Project } from "../src/formats/project.ts";
import { Guard } from "../traces/ui/guard.tsx";
import { isDark, setDark } from "../traces/ui/theme.ts";
import { TraceViewer } from "../traces/viewer/trace-viewer.tsx";
import { DownloadsMenu } from "./downloads-menu.tsx";
import { FamilyView } from "./family/family-view.tsx";
import { LawsView } from "./laws/laws-view.tsx";
import { Start, tryFiles } from "./start.tsx";
import {
  catchUp,
  close,
  edit,
  events,
  future,
  message,
  past,
  project,
  redo,
  running,
  undo,
  type View,
  view,
} from "./state.ts";
import { TableView } from "./words/words-view.tsx";
import "./workbench.css";

function viewsOf({ kind }: Project): View[] {
  return ["words", kind === "family" ? "family" : "laws", ...(events.value ? (["trace"] as const) : [])];
}

function ProjectBar({ open, shown }: { open: Project; shown: View }) {
  const isBusy = running.value !== undefined;
  return (
    <>
      <input
        class="name"
        aria-label="The project's name"
        value={open.name}
        disabled={isBusy}
        onInput={({ currentTarget }) => edit((before) => ({ ...before, name: currentTarget.value }), "name")}
      />
      <nav aria-label="Views">
        {viewsOf(open).map((name) => (
          <button
            key={name}
            type="button"
            aria-current={name === shown}
            onClick={() => {
              view.value = name;
            }}
          >
            {name}
          </button>
        ))}
      </nav>
      <span class="aside" role="status">
        {running.value?.status}
      </span>
      {running.value && (
        <button type="button" class="primary" onClick={running.value.stop}>
          Stop
        </button>
      )}
      <button type="button" disabled={isBusy || past.value.length === 0} onClick={undo}>
        Undo
      </button>
      <button type="button" disabled={isBusy || future.value.length === 0} onClick={redo}>
        Redo
      </button>
      <DownloadsMenu project={open} />
      <button type="button" disabled={isBusy} onClick={close}>
        Projects
      </button>
    </>
  );
}

/** Undo anywhere, a file dropped anywhere, and what other tabs have saved while this one was behind. */
function usePageEvents() {
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const onKey = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      if (!project.value || !(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y"))
        return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? redo : undo)();
    };
    const onDrop = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop" && !running.value) tryFiles([...event.dataTransfer.files]);
    };
    addEventListener("keydown", onKey, options);
    for (const type of ["dragover", "drop"] as const)
      addEventListener(type, onDrop, { ...options, capture: true });
    addEventListener("focus", catchUp, options);
    return () => listening.abort();
  }, []);
}

export function App({ embedded }: { embedded: Project | null }) {
  usePageEvents();
  const open = project.value;
  const shown = open && viewsOf(open).includes(view.value) ? view.value : "words";
  useEffect(() => {
    document.title = open ? `${open.name} · Verner` : "Verner";
  }, [open?.name]);
  return (
    <div class="workbench">
      <header class="top">
        <h1>Verner</h1>
        {open ? <ProjectBar open={open} shown={shown} /> : <span class="aside" />}
        <button type="button" onClick={() => setDark(!isDark.value)}>
          {isDark.value ? "Light" : "Dark"}
        </button>
      </header>
      {message.value && (
        <p class="alert bar" role="alert">
          {message.value}
          <button
            type="button"
            class="aside"
            onClick={() => {
              message.value = undefined;
            }}
          >
            Dismiss
          </button>
        </p>
      )}
      <Guard key={shown}>
        {!open && <Start embedded={embedded} />}
        {open && shown === "words" && <TableView project={open} />}
        {open && shown === "laws" && <LawsView project={open} />}
        {open && shown === "family" && <FamilyView project={open} />}
        {open && shown === "trace" && (
          <div class="trace">
            <TraceViewer events={events.value!} name={open.name} />
          </div>
        )}
      </Guard>
    </div>
  );
}
