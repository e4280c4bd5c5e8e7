import type { Pin, Project } from "../formats/project.ts";
import { nameOfLanguage } from "../formats/project.ts";
import type { Reading } from "../formats/reading.ts";
import { readForm, shownForm, spelledForm } from "../formats/reading.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";
import type { FamilyTable, Pin as TablePin } from "./family/table.ts";

// A project keeps a pin in the user's letters and by the ids of its languages. The search takes segments and names.

const NO_SOUND = "∅";

/** "" for no sound, and nothing for text that is not one sound. */
function soundIn(text: string, reading: Reading): Segment | undefined {
  if (/^\s*\*?[∅0-]\s*$/u.test(text)) return "";
  const [sound, other] = shownForm(readForm(text.trim(), { ...reading, segmented: true }), reading);
  return sound && !other ? withoutStress(sound) : undefined;
}

/** With one asterisk, whether or not it was typed. */
export const soundOfPin = ({ text }: Pin): string => text.trim().replace(/^\*?/u, "*");

export const reflexesOfPin = (project: Project, { reflexes }: Pin): string =>
  reflexes
    .map(({ language, sound }) => `${nameOfLanguage(project, language)} ${sound || NO_SOUND}`)
    .join(" : ");

/** The pin as the search takes it, or why it is left out. `daughters` are the ids of the table's. */
export function readPin(
  project: Project,
  pin: Pin,
  table: FamilyTable,
  daughters: readonly string[],
): { readonly pin?: TablePin; readonly fault?: string } {
  const sound = soundIn(pin.text, table.reading);
  if (sound === undefined) return { fault: `It is left out until it is one sound, or ${NO_SOUND}.` };
  const reflexes = pin.reflexes.flatMap((reflex) => {
    const daughter = table.daughters[daughters.indexOf(reflex.language)];
    const own = daughter && soundIn(reflex.sound || NO_SOUND, daughter.reading);
    return own === undefined ? [] : { daughter: daughter!.name, sound: own };
  });
  // With fewer languages it would reach places that the user never meant.
  if (reflexes.length < pin.reflexes.length)
    return { fault: "It is left out, since one of its languages is gone." };
  return { pin: { text: `${soundOfPin(pin)} for ${reflexesOfPin(project, pin)}`, sound, reflexes } };
}

/** The pins of a run, for a new project. */
export function pinsOfTable(
  { pins, reading, daughters: languages }: Pick<FamilyTable, "pins" | "reading" | "daughters">,
  daughters: readonly string[],
): Pin[] | undefined {
  const spelled = (sound: Segment, own: Reading) => sound && spelledForm([sound], own)[0]!;
  return pins?.map(({ sound, reflexes }, nth) => ({
    id: `pin-${nth + 1}`,
    text: spelled(sound, reading) || NO_SOUND,
    reflexes: reflexes.map((reflex) => {
      const at = languages.findIndex(({ name }) => name === reflex.daughter);
      return { language: daughters[at]!, sound: spelled(reflex.sound, languages[at]!.reading) };
    }),
  }));
}
