import type { Project } from "../src/formats/project.ts";
import { printProject } from "../src/formats/project.ts";
import { PROJECT_ENDING } from "../src/formats/source.ts";
import type { Download, familyDownload } from "./engine/downloads.ts";
import { engines } from "./engine/engine.ts";
import { saveFile } from "./parts/save-file.ts";
import { events, family, reporting } from "./state.ts";

interface Item {
  readonly label: string;
  readonly ending: string;
  readonly make: () => Promise<string | Uint8Array> | string;
}

function itemsFor(project: Project): Item[] {
  const [findings, trace] = [family.value, events.value];
  const ofLaws = (label: string, ending: string, format: Download): Item => ({
    label,
    ending,
    make: () => engines.thorough.call("download", project, format),
  });
  const ofFamily = (label: string, ending: string, format: Parameters<typeof familyDownload>[1]): Item => ({
    label,
    ending,
    make: () => engines.thorough.call("familyDownload", findings!, format),
  });
  const reports = [
    ["a web page", ".html", "html"],
    ["Markdown", ".md", "markdown"],
    ["LaTeX", ".tex", "latex"],
  ] as const;
  const laws = [
    ofLaws("The laws", ".txt", "rules"),
    ofLaws("Laws for foma", ".foma", "foma"),
    ofLaws("Laws for Lexurgy", ".lsc", "lexurgy"),
    ofLaws("Laws for Brassica", ".bsc", "brassica"),
    ofLaws("Laws as JavaScript", ".js", "basic-action"),
  ];
  const byKind: Record<Project["kind"], Item[]> = {
    reflexes: [
      ...reports.map(([name, ending, format]) => ofLaws(`Report as ${name}`, ending, format)),
      ofLaws("Report as a workbook", ".xlsx", "xlsx"),
      ofLaws("Words as CSV", ".csv", "csv"),
      ...laws,
    ],
    paradigm: laws,
    family: findings
      ? [
          ...reports.map(([name, ending, format]) => ofFamily(`Report as ${name}`, ending, format)),
          ofFamily("Tree in Newick", ".nwk", "newick"),
          ofFamily("Word list for EDICTOR", ".tsv", "lingpy"),
        ]
      : [],
  };
  return [
    { label: "The project", ending: PROJECT_ENDING, make: () => printProject(project) },
    ...byKind[project.kind],
    ...(trace
      ? [
          {
            label: "The search's trace",
            ending: ".jsonl",
            make: () => trace.map((event) => `${JSON.stringify(event)}\n`).join(""),
          },
        ]
      : []),
  ];
}

export function DownloadsMenu({ project }: { project: Project }) {
  const take = async ({ ending, make }: Item) => saveFile(project.name + ending, await make());
  return (
    <>
      <button type="button" popovertarget="downloads">
        Download
      </button>
      <div id="downloads" class="menu" popover="auto">
        {itemsFor(project).map((item) => (
          <button
            key={item.label}
            type="button"
            popovertarget="downloads"
            popovertargetaction="hide"
            onClick={() => reporting(take(item))}
          >
            {item.label} <span class="quiet">{item.ending}</span>
          </button>
        ))}
      </div>
    </>
  );
}
