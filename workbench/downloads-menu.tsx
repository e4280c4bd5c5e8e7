import type { Project } from "../src/formats/project.ts";
import { cascadeKeyOf } from "../src/formats/project.ts";
import { PROJECT_ENDING } from "../src/formats/source.ts";
import { nameOfBranch } from "./document/branches.ts";
import { engines } from "./engine/engine.ts";
import type { FamilyFormat } from "./engine/family-search.ts";
import { saveToFile } from "./keeping.ts";
import { saveFile } from "./parts/save-file.ts";
import { whileRunning } from "./searching.ts";
import { events, reporting, running, selection } from "./state.ts";

interface Item {
  readonly label: string;
  readonly ending: string;
  readonly take: () => void;
}

const REPORTS = [
  ["Report as a web page", ".html", "html"],
  ["Report as Markdown", ".md", "markdown"],
  ["Report as LaTeX", ".tex", "latex"],
] as const;

const TABLES = [
  ["Report as a workbook", ".xlsx", "xlsx"],
  ["Words as CSV", ".csv", "csv"],
] as const;

const LAWS = [
  ["Laws as a rule file", ".txt", "rules"],
  ["Laws for foma", ".foma", "foma"],
  ["Laws for Lexurgy", ".lsc", "lexurgy"],
  ["Laws for Brassica", ".bsc", "brassica"],
  ["Laws as JavaScript", ".js", "basic-action"],
] as const;

const item = (
  label: string,
  name: string,
  ending: string,
  make: () => Promise<string | Uint8Array>,
): Item => ({
  label,
  ending,
  take: () => reporting(make().then((content) => saveFile(name + ending, content))),
});

function itemsOfFamily(project: Project): Item[] {
  if (!project.reconstruction || running.value) return [];
  const report = ([label, ending, format]: readonly [string, string, FamilyFormat]): Item => ({
    label,
    ending,
    take: () =>
      whileRunning(
        (controls, searched) => engines.searching.search("familyReport", controls, searched, format),
        (text) => text !== undefined && saveFile(project.name + ending, text),
      ),
  });
  const { view, branch } = selection.value;
  const daughter =
    view === "laws" && branch?.daughters.length === 1 ? nameOfBranch(project, branch) : undefined;
  return [
    ...REPORTS.map(report),
    item("Tree in Newick", project.name, ".nwk", () => engines.thorough.call("newick", project)),
    report(["Word list for EDICTOR", ".tsv", "lingpy"]),
    ...(daughter === undefined ? [] : LAWS).map(([label, ending, format]) =>
      item(label.replace("Laws", `Laws down to ${daughter}`), daughter!, ending, () =>
        engines.thorough.call("download", project, branch!, format),
      ),
    ),
  ];
}

function itemsFor(project: Project): Item[] {
  const { name, kind } = project;
  const trace = events.value;
  const ofLaws = (kind === "reflexes" ? [...REPORTS, ...TABLES, ...LAWS] : LAWS).map(
    ([label, ending, format]) =>
      item(label, name, ending, () =>
        engines.thorough.call("download", project, cascadeKeyOf(project), format),
      ),
  );
  const printTrace = async () => trace!.map((event) => `${JSON.stringify(event)}\n`).join("");
  return [
    { label: "The project", ending: PROJECT_ENDING, take: saveToFile },
    ...(kind === "family" ? itemsOfFamily(project) : ofLaws),
    ...(trace ? [item("The search's trace", name, ".jsonl", printTrace)] : []),
  ];
}

export const DownloadsMenu = ({ project }: { project: Project }) => (
  <>
    <button type="button" popovertarget="downloads">
      Download
    </button>
    <div id="downloads" class="menu" popover="auto">
      {itemsFor(project).map(({ label, ending, take }) => (
        <button key={label} type="button" popovertarget="downloads" popovertargetaction="hide" onClick={take}>
          {label} <span class="quiet">{ending}</span>
        </button>
      ))}
    </div>
  </>
);
