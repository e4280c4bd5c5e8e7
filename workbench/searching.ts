import { digest } from "../src/digest.ts";
import type { Project } from "../src/formats/project.ts";
import { lawTextOf, withLawText } from "../src/formats/project.ts";
import { isLocked } from "../src/rules/law-text.ts";
import { isLawLine } from "../src/rules/rule-file.ts";
import { engines } from "./engine/engine.ts";
import type { Progress, Running } from "./engine/searches.ts";
import { edit, editLaws, events, family, message, project, reporting, running, save, view } from "./state.ts";

/** Changes when the words of a project do, or the way that they are read. */
export const wordsDigest = ({ table, options }: Project) => digest(JSON.stringify([table, options]));

async function whileRunning(work: (controls: Running) => Promise<void>, onText?: (text: string) => void) {
  const controller = new AbortController();
  const stop = () => controller.abort();
  const onProgress = ({ status, text }: Progress) => {
    running.value = { status: controller.signal.aborted ? "Stopping" : status, stop };
    if (text !== undefined) onText?.(text);
  };
  message.value = undefined;
  onProgress({ status: "Starting" });
  await reporting(work({ signal: controller.signal, onProgress }));
  running.value = undefined;
}

/** The whole search is one step to undo. `afresh` leaves out the laws that are not locked. */
export function searchLaws(afresh: boolean) {
  const run = `search ${Date.now()}`;
  view.value = "laws";
  if (afresh) {
    const kept = lawTextOf(project.value!)
      .split("\n")
      .filter((line) => !isLawLine(line) || isLocked(line));
    editLaws(kept.join("\n"), run);
  }
  return whileRunning(
    async (controls) => {
      const found = await engines.searching.search("findLaws", project.value!, controls);
      edit((before) => ({ ...withLawText(before, found.text), affixes: found.affixes }), run);
      events.value = found.events;
      message.value = found.notices.join(" ") || undefined;
    },
    (text) => editLaws(text, run),
  );
}

export function searchFamily() {
  view.value = "family";
  return whileRunning(async (controls) => {
    const of = wordsDigest(project.value!);
    const { events: trace, ...findings } = await engines.searching.search(
      "reconstruct",
      project.value!,
      controls,
    );
    [family.value, events.value] = [{ ...findings, of }, trace];
    save();
  });
}
