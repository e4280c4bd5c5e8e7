import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { objectIn } from "../src/json.ts";
import { writeWhole } from "./output-file.ts";
import { textsOfEarlierRelease } from "./own-files-migration.ts";
import { RUN_FILES } from "./run-folder.ts";
import { digestOf } from "./user-state.ts";

// A user may edit some files of a run folder, and Verner must not lose the edit. So the folder lists the digest of each
// text that Verner wrote to one. The list moves with the folder, and grows before the file is written.

const LIST_FORMAT = 1;
const DigestList = z.object({ format: z.literal(LIST_FORMAT), digests: z.array(z.string()) });

function digestsIn(folder: string): string[] {
  const path = join(folder, RUN_FILES.digests);
  const list = existsSync(path) ? DigestList.safeParse(objectIn(readFileSync(path, "utf8"))).data : undefined;
  return list?.digests ?? textsOfEarlierRelease(folder).map((text) => digestOf(text));
}

/** Saves a file of a run folder, unless the user has edited the one that is there. Says whether it did. */
export function saveUnlessEdited(folder: string, name: string, text: string): boolean {
  const path = join(folder, name);
  const digests = [...new Set([...digestsIn(folder), digestOf(text)])];
  const found = existsSync(path) ? readFileSync(path) : "";
  // A power cut may have emptied the file.
  if (found.length > 0 && !digests.includes(digestOf(found))) return false;
  writeWhole(join(folder, RUN_FILES.digests), `${JSON.stringify({ format: LIST_FORMAT, digests })}\n`);
  writeWhole(path, text);
  return true;
}

/** Removes a file of a run folder that no longer holds, unless the user has edited it. */
export function removeUnlessEdited(folder: string, name: string) {
  const path = join(folder, name);
  if (digestsIn(folder).includes(digestOf(readFileSync(path)))) rmSync(path);
}

/** Saves a run's laws, beside a rule file that was edited. Gives the name of the file. */
export function saveRules(folder: string, text: string): string {
  for (let nth = 0; ; nth++) {
    const name = nth === 0 ? RUN_FILES.rules : `rules-found${nth > 1 ? `-${nth}` : ""}.txt`;
    if (saveUnlessEdited(folder, name, text)) return name;
  }
}
