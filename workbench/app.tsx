import { useEffect, useState } from "preact/hooks";
import type { Project } from "../src/formats/project.ts";
import { Guard } from "../traces/ui/guard.tsx";
import { isDark, setDark } from "../traces/ui/theme.ts";
import { TraceViewer } from "../traces/viewer/trace-viewer.tsx";
import { DictionaryView } from "./dictionary/dictionary-view.tsx";
import type { Direction } from "./document/history.ts";
import { nextStep } from "./document/history.ts";
import { DownloadsMenu } from "./downloads-menu.tsx";
import { CONTROLS } from "./engine/page-terms.ts";
import { ProtoformsView } from "./family/protoforms-view.tsx";
import { SoundsView } from "./family/sounds-view.tsx";
import { IpaKeys, keepCursor, Offer } from "./ipa/keys.tsx";
import { browserKeepsIt, close, savedFile, saveToFile } from "./keeping.ts";
import { LawsView } from "./laws/laws-view.tsx";
import { refused, tryFiles } from "./opening.ts";
import { Button } from "./parts/button.tsx";
import { TextField } from "./parts/text-field.tsx";
import { fileNote } from "./parts/times.ts";
import { Start } from "./start.tsx";
import type { View } from "./state.ts";
import {
  events,
  history,
  message,
  opened,
  project,
  running,
  select,
  selection,
  status,
  step,
} from "./state.ts";
import { WordsView } from "./words/words-view.tsx";
import "./styles/page.css";
import "./styles/words.css";
import "./styles/laws.css";
import "./styles/family.css";
import "./styles/dictionary.css";
import "./styles/narrow.css";

function viewsOf({ kind, reconstruction, options: { from, to } }: Project): View[] {
  const ofFamily: View[] = reconstruction ? ["protoforms", "sounds", "laws"] : ["protoforms"];
  return [
    "words",
    ...(kind === "family" ? ofFamily : ["laws" as const]),
    ...(kind === "reflexes" && from !== undefined && to !== undefined ? ["dictionary" as const] : []),
    ...(events.value && !running.value ? ["trace" as const] : []),
  ];
}

function StepButton({ direction, label }: { direction: Direction; label: string }) {
  const next = nextStep(history.value!, direction);
  return (
    <Button
      enabled={!!next && !running.value}
      title={next && `${label} ${next.label}`}
      onPress={() => step(direction)}
    >
      {label}
    </Button>
  );
}

const ProjectBar = ({ open, shown }: { open: Project; shown: View }) => (
  <>
    <TextField
      class="name"
      aria-label="The project's name"
      field="name"
      action="the change of name"
      value={open.name}
      change={(before, name) => ({ ...before, name })}
    />
    <nav aria-label="Views">
      {viewsOf(open).map((view) => (
        <button key={view} type="button" aria-current={view === shown} onClick={() => select({ view })}>
          {view}
        </button>
      ))}
    </nav>
    <span class="actions">
      <StepButton direction="undo" label="Undo" />
      <StepButton direction="redo" label="Redo" />
      <DownloadsMenu project={open} />
      <Button enabled={!running.value} onPress={close}>
        Projects
      </Button>
    </span>
  </>
);

/** Asks for the sheet or the encoding that a file was refused for. */
function Retry({ files, option, use }: NonNullable<typeof refused.value>) {
  const [value, setValue] = useState(option === "encoding" ? "windows-1252" : "");
  const retry = () => tryFiles(files, { [option]: value.trim() }, use);
  return (
    <span class="retry">
      <label>
        {CONTROLS[`--${option}`]}{" "}
        <input
          value={value}
          onInput={({ currentTarget }) => setValue(currentTarget.value)}
          onKeyDown={({ key }) => key === "Enter" && retry()}
        />
      </label>{" "}
      <Button onPress={retry}>Read it again</Button>
    </span>
  );
}

function Message() {
  const dismiss = () => {
    [message.value, refused.value] = [undefined, undefined];
  };
  if (!message.value) return null;
  return (
    <div class="alert message">
      <span role="alert">{message.value}</span>
      {refused.value && <Retry key={refused.value.option} {...refused.value} />}
      <Button class="aside" onPress={dismiss}>
        Dismiss
      </Button>
    </div>
  );
}

function Footer() {
  const [showsKeys, setShowsKeys] = useState(false);
  const [search, file] = [running.value, savedFile.value];
  const isAtRisk = !browserKeepsIt.value && !file?.isCurrent;
  return (
    <>
      {showsKeys && <IpaKeys />}
      <footer>
        <button
          type="button"
          aria-expanded={showsKeys}
          onMouseDown={keepCursor}
          onClick={() => setShowsKeys(!showsKeys)}
        >
          IPA keys
        </button>
        <span class={search ? "status busy" : "status"} role="status">
          {search ? (search.isStopping ? "Stopping…" : search.status) : status.value}
        </span>
        {project.value && (
          <>
            <span class={isAtRisk ? "saved bad" : "saved quiet"}>
              {!browserKeepsIt.value && "This browser keeps nothing. "}
              {fileNote(file)}
            </span>
            <Button
              class={isAtRisk ? "primary" : undefined}
              title="Save the project to a file (Ctrl+S)"
              onPress={saveToFile}
            >
              Save
            </Button>
          </>
        )}
        <Button onPress={() => setDark(!isDark.value)}>{isDark.value ? "Light" : "Dark"}</Button>
      </footer>
    </>
  );
}

const TraceView = ({ project }: { project: Project }) => (
  <div class="trace">
    <TraceViewer events={events.value!} name={project.name} />
  </div>
);

const VIEWS = {
  words: WordsView,
  protoforms: ProtoformsView,
  sounds: SoundsView,
  laws: LawsView,
  dictionary: DictionaryView,
  trace: TraceView,
};

export function App({ embedded }: { embedded: Project | null }) {
  const open = project.value;
  const shown = open && viewsOf(open).includes(selection.value.view) ? selection.value.view : "words";
  const Shown = VIEWS[shown];
  useEffect(() => {
    document.title = open ? `${open.name} · Verner` : "Verner";
  }, [open?.name]);
  return (
    <div class={open ? "workbench has-project" : "workbench"}>
      <header class="top">
        <h1>Verner</h1>
        {open && <ProjectBar open={open} shown={shown} />}
      </header>
      <Message />
      <Guard key={`${opened.value} ${shown}`}>
        {open ? <Shown project={running.value?.preview ?? open} /> : <Start embedded={embedded} />}
      </Guard>
      <Footer />
      <Offer />
    </div>
  );
}
