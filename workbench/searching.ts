import { batch } from "@preact/signals";
import type { Project } from "../src/formats/project.ts";
import { cascadeId, cascadeKeyOf, withLines } from "../src/formats/project.ts";
import { withFamilyResult } from "./document/family-edits.ts";
import { engines } from "./engine/engine.ts";
import type { Progress, Running } from "./engine/searches.ts";
import { edit, events, message, project, reporting, running, select, selection, status } from "./state.ts";

/** Runs a search on the project as it is. `finish` is called only if that project is still open when it ends. */
export function whileRunning<Result>(
  work: (controls: Running, searched: Project) => Promise<Result>,
  finish: (result: Result, wasStopped: boolean) => void,
) {
  const searched = project.value;
  if (!searched || running.value) return;
  const controller = new AbortController();
  const stop = () => {
    running.value = { ...running.value!, isStopping: true };
    controller.abort();
  };
  const onProgress = ({ status = running.value!.status, lines }: Progress) => {
    const shown = lines &&
      project.value === searched && { preview: withLines(searched, cascadeKeyOf(searched), lines) };
    running.value = { ...running.value!, status, ...shown };
  };
  [message.value, status.value] = [undefined, ""];
  running.value = { status: "Starting", isStopping: false, stop };
  const ended = (act: () => void) =>
    batch(() => {
      running.value = undefined;
      if (project.value === searched) act();
    });
  return reporting(
    work({ signal: controller.signal, onProgress }, searched).then(
      (result) => ended(() => finish(result, controller.signal.aborted)),
      (error) =>
        ended(() => {
          throw error;
        }),
    ),
  );
}

/** The whole search is one step to undo. `afresh` leaves out the laws that are not locked. */
export function searchLaws(afresh: boolean) {
  select({ view: "laws" });
  return whileRunning(
    (controls, searched) => engines.searching.search("findLaws", controls, searched, afresh),
    ({ found, notices, events: trace }, wasStopped) => {
      const before = project.value!;
      const key = cascadeKeyOf(before);
      if (found) {
        const laws = withLines(before, key, found.lines);
        const isSame = JSON.stringify(found.affixes) === JSON.stringify(before.affixes);
        edit({ label: "the search", field: cascadeId(key) }, () =>
          isSame ? laws : { ...laws, affixes: found.affixes },
        );
      }
      const isChanged = project.value !== before;
      const outcomes = wasStopped
        ? ["Stopped. The laws are as they were.", "Stopped. These are the best laws so far."]
        : ["The search found nothing to change.", "The search is done."];
      status.value = outcomes[Number(isChanged)]!;
      [events.value, message.value] = [trace, notices.join(" ") || undefined];
    },
  );
}

/** A reconstruction that is stopped never takes the place of an earlier one. */
export function searchFamily() {
  if (selection.value.view === "words") select({ view: "protoforms" });
  return whileRunning(
    (controls, searched) => engines.searching.search("reconstruct", controls, searched),
    ({ events: trace, ...result }, wasStopped) => {
      if (wasStopped && project.value!.reconstruction) {
        status.value = "Stopped. The earlier reconstruction stands.";
        return;
      }
      edit({ label: "the reconstruction" }, (before) => withFamilyResult(before, result));
      [events.value, status.value] = [trace, wasStopped ? "Stopped." : "The reconstruction is done."];
    },
  );
}
