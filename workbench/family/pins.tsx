import type { Pin, Project } from "../../src/formats/project.ts";
import { LIMITS } from "../../src/limits.ts";
import { reflexesOfPin, soundOfPin } from "../../src/problems/project-pins.ts";
import { pinOn, withoutDecision, withPin } from "../document/family-edits.ts";
import type { FamilyAnswer } from "../engine/family.ts";
import { Button } from "../parts/button.tsx";
import { TextField } from "../parts/text-field.tsx";
import { edit, running } from "../state.ts";
import type { CorrespondenceKey } from "./correspondences.ts";
import { attestedIn } from "./correspondences.ts";

/** The pin that reaches a correspondence. Of two, the one that names more daughters holds. */
export function pinOver(
  { pins = [], reconstruction }: Project,
  { reflexes }: CorrespondenceKey,
): Pin | undefined {
  const reflexIn = (language: string) => reflexes[reconstruction!.daughters.indexOf(language)];
  return pins
    .filter((pin) => pin.reflexes.every(({ language, sound }) => reflexIn(language) === sound))
    .sort((a, b) => a.reflexes.length - b.reflexes.length)
    .at(-1);
}

const release = ({ id }: Pin) =>
  edit({ label: "the release of a pin" }, (before) => withoutDecision(before, id));

const faultOf = (pin?: Pin, family?: FamilyAnswer) =>
  family?.faultyPins.find(({ id }) => id === pin?.id)?.fault;

interface FieldProps {
  readonly project: Project;
  readonly family: FamilyAnswer;
  readonly correspondence: CorrespondenceKey;
}

export function PinField({ project, family, correspondence }: FieldProps) {
  const reflexes = attestedIn(correspondence, project.reconstruction!.daughters);
  const [pin, field] = [pinOn(project, reflexes), `pin ${JSON.stringify(reflexes)}`];
  const toggle = () =>
    pin
      ? release(pin)
      : edit({ label: "the pin", field }, (before) => withPin(before, reflexes, correspondence.sound));
  const fault = faultOf(pin, family);
  const note = pin
    ? "It is yours. When you reconstruct again, every place with these reflexes gets it."
    : "Type another sound to pin it, or ∅ for none.";
  return (
    <div class="fields">
      <TextField
        class="form short"
        data-ipa
        aria-label="Proto-sound"
        maxLength={LIMITS.wordLength}
        field={field}
        action="the typing of a proto-sound"
        value={pin?.text ?? correspondence.sound}
        change={(before, text) => withPin(before, reflexes, text)}
      />
      <Button enabled={!running.value} onPress={toggle}>
        {pin ? "Leave it to Verner" : "Pin this sound"}
      </Button>
      <p class={fault ? "bad" : "quiet"}>{fault ?? note}</p>
    </div>
  );
}

/** All of them, since one may have no row: a pin of no sound, or one whose words are gone. */
export const Pins = ({ project, family }: { project: Project; family?: FamilyAnswer }) => (
  <>
    {project.pins?.map((pin) => (
      <p key={pin.id} class="pin">
        <span>
          You pinned <bdi class="form">{soundOfPin(pin)}</bdi> for <bdi>{reflexesOfPin(project, pin)}</bdi>.{" "}
          <span class="bad">{faultOf(pin, family)}</span>
        </span>
        <Button enabled={!running.value} onPress={() => release(pin)}>
          Release
        </Button>
      </p>
    ))}
  </>
);
