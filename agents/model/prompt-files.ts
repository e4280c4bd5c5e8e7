import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const templates = new Map<string, string>();

/** A file of agents/prompts/ with its `{{slots}}` filled. It is one pass, so no word can fill a slot itself. */
export function promptFrom(name: string, slots: Readonly<Record<string, string>> = {}): string {
  if (!templates.has(name))
    templates.set(name, readFileSync(createRequire(import.meta.url).resolve(`#prompts/${name}.md`), "utf8"));
  return templates
    .get(name)!
    .replace(/\{\{(\w+)\}\}/g, (_, slot: string) => slots[slot]!)
    .trimEnd();
}
