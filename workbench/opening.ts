import { signal } from "@preact/signals";
import type { Source } from "../src/formats/source.ts";
import { isProjectFile } from "../src/formats/source.ts";
import type { TableOptions } from "../src/formats/table.ts";
import { checkLimit } from "../src/limits.ts";
import { engines } from "./engine/engine.ts";
import { CONTROLS } from "./engine/page-terms.ts";
import { begin } from "./keeping.ts";
import { message, status } from "./state.ts";

/** What is done with some files, once they are read. */
type Use = (sources: readonly Source[], options: TableOptions, files: readonly File[]) => Promise<void>;

/** The files that were last refused for want of a sheet or an encoding. */
export const refused = signal<
  { readonly files: readonly File[]; readonly option: keyof TableOptions; readonly use: Use } | undefined
>(undefined);

export async function openSources(sources: readonly Source[], options?: TableOptions, fileTime?: number) {
  const { project, notices } = await engines.quick.call("open", sources, options);
  begin(project, { fileTime });
  [status.value, refused.value] = [notices.length > 0 ? `In the file: ${notices.join(" ")}` : "", undefined];
}

const asProject: Use = (sources, options, files) =>
  openSources(sources, options, files.find(({ name }) => isProjectFile(name))?.lastModified);

async function openFiles(files: readonly File[], options: TableOptions, use: Use) {
  for (const { name, size } of files) checkLimit("fileBytes", size, name);
  const sources = files.map(async (file) => ({
    name: file.name,
    bytes: new Uint8Array(await file.arrayBuffer()),
  }));
  await use(await Promise.all(sources), options, files);
}

export async function tryFiles(files: readonly File[], options: TableOptions = {}, use = asProject) {
  if (files.length === 0) return;
  await openFiles(files, options, use).catch((error: Error) => {
    const option = (["sheet", "encoding"] as const).find(
      (name) => name in options || error.message.includes(`“${CONTROLS[`--${name}`]}`),
    );
    [message.value, refused.value] = [error.message, option && { files, option, use }];
  });
}
