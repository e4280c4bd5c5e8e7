import { useState } from "preact/hooks";
import type { Project } from "../../src/formats/project.ts";
import { newId } from "../../src/formats/project.ts";
import { LIMITS } from "../../src/limits.ts";
import { spaced } from "../../src/phonology/word.ts";
import { withKeptProtoform, withoutDecision } from "../document/family-edits.ts";
import type { FamilySet } from "../engine/family.ts";
import { Button } from "../parts/button.tsx";
import { TextField } from "../parts/text-field.tsx";
import { edit, running } from "../state.ts";
import { FormFields } from "../words/cell-field.tsx";

/** A protoform that the table gives is edited there. Any other is kept beside the table, as a decision. */
export function ProtoformField({ project, set }: { project: Project; set: FamilySet }) {
  // Neither may change under the cursor, though the set does as its protoform is retyped.
  const [[givenOn, fresh]] = useState(() => [set.givenOn, set.kept ?? newId()] as const);
  const id = set.kept ?? fresh;
  const kept = project.keptProtoforms?.find((decision) => decision.id === id);
  const toggle = () =>
    kept
      ? edit({ label: "the release of a protoform" }, (before) => withoutDecision(before, id))
      : edit({ label: "the kept protoform", field: id }, (before) =>
          withKeptProtoform(before, id, set.ref, set.typed),
        );
  const note = givenOn
    ? "It stands in your table."
    : kept
      ? "It is yours, and stays when you reconstruct again."
      : "Type to overrule it.";
  return (
    <div class="fields">
      {givenOn ? (
        <FormFields project={project} row={givenOn} languages={[project.options.from]} />
      ) : (
        <>
          <TextField
            class="form"
            data-ipa
            aria-label="Protoform"
            maxLength={LIMITS.wordLength}
            field={id}
            action="the typing of a protoform"
            value={kept?.text ?? set.typed}
            change={(before, text) => withKeptProtoform(before, id, set.ref, text)}
          />
          <Button enabled={!running.value && (!!kept || set.typed !== "")} onPress={toggle}>
            {kept ? "Leave it to Verner" : "Keep this protoform"}
          </Button>
        </>
      )}
      <p class="quiet">
        {note} {set.segments.length > 0 && <bdi>Read as {spaced(set.segments)}</bdi>}
      </p>
    </div>
  );
}
