import { join } from "node:path";
import { expect } from "vitest";
import { save, scratch, verner } from "../cli/verner.ts";

const table = (rows: string) => save("words.tsv", rows.replaceAll(" ", "\n").replaceAll(":", "\t"));

/** For each kind of task, a command whose first law is plain to see. */
export const KINDS: Record<string, () => string[]> = {
  reflexes: () => [
    "induce",
    table("protoform:reflex mata:maka tapu:kapu tolu:kolu atu:aku tea:kea lima:lima"),
  ],
  replace: () => ["induce", table("protoform:reflex a+b:a-b c+C:c-C +:- ab:ab"), "--language", "replace"],
  paradigm: () => [
    "paradigm",
    table("singular:plural rat:rada lop:loba tak:taga mut:muta kip:kipa sak:saka hunt:hunda"),
  ],
  allophones: () => ["allophones", table("form ʃi aʃi ʃika muʃi sa asu sok mase"), "--pair", "s,ʃ"],
};

export async function recordedRun(kind: string) {
  const out = join(scratch(), kind);
  expect(await verner([...KINDS[kind]!(), "--steps", "2", "--out", out])).toMatchObject({ status: 0 });
  return out;
}
