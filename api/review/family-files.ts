import type { OutputOptions } from "../../host/output-file.ts";
import { outputFile } from "../../host/output-file.ts";
import { InputError } from "../../src/input-error.ts";
import type { Report } from "../../src/reports/document.ts";
import { TYPESETTERS } from "../../src/reports/formats/typesetters.ts";
import { formatOf } from "./report-file.ts";

/** The kind of output, which only another of its kind replaces. */
export const FAMILY_REPORT = "family report";

/** Names for run folders that are easy to type: `hawaiian`, `reo-maori`. */
export function idsFor(names: readonly string[]): string[] {
  const slugs = names.map((name) =>
    (
      name
        .normalize("NFD")
        .toLowerCase()
        .replace(/\p{M}/gu, "")
        .match(/[a-z0-9]+/g) ?? []
    )
      .join("-")
      .slice(0, 50),
  );
  const isOwn = (slug: string) => slug !== "" && slugs.indexOf(slug) === slugs.lastIndexOf(slug);
  return slugs.map((slug, at) => (isOwn(slug) ? slug : `${at + 1}_${slug}`));
}

/** Checks the path of a family's report before any work is done, and gives the function that writes it. */
export function familyReportWriter(path: string | undefined, options: OutputOptions) {
  if (path === undefined) return undefined;
  const format = formatOf(path);
  if (!(format in TYPESETTERS)) throw new InputError(`A family's report is .html, .md or .tex, not ${path}.`);
  const write = outputFile(path, FAMILY_REPORT, options);
  return (report: Report) => write(TYPESETTERS[format as keyof typeof TYPESETTERS](report));
}
