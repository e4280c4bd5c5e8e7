import type { Cascade, Pin, Project, SavedReconstruction, SetRef } from "../../src/formats/project.ts";
import { cascadeId, newId, withLines } from "../../src/formats/project.ts";
import { isLawLine } from "../../src/rules/rule-file.ts";

const bare = ({ gloss, words }: SetRef): SetRef => ({
  gloss,
  words: words.map(({ language, row, form }) => ({ language, row, form })),
});

/** Takes back a kept protoform, a moved word or a pin. */
export function withoutDecision(project: Project, id: string): Project {
  const { keptProtoforms, movedWords, pins } = project;
  const isOther = (decision: { id: string }) => decision.id !== id;
  if ([...(keptProtoforms ?? []), ...(movedWords ?? []), ...(pins ?? [])].every(isOther)) return project;
  return {
    ...project,
    keptProtoforms: keptProtoforms?.filter(isOther),
    movedWords: movedWords?.filter(isOther),
    pins: pins?.filter(isOther),
  };
}

/** Makes the decision `id`, or changes it. */
export const withKeptProtoform = (project: Project, id: string, set: SetRef, text: string): Project => ({
  ...project,
  keptProtoforms: [...(withoutDecision(project, id).keptProtoforms ?? []), { id, text, ...bare(set) }],
});

const reflexKey = (reflexes: Pin["reflexes"]) =>
  JSON.stringify(reflexes.map(({ language, sound }) => [language, sound]).sort());

/** The pin on just these reflexes. */
export const pinOn = ({ pins }: Project, reflexes: Pin["reflexes"]): Pin | undefined =>
  pins?.find((pin) => reflexKey(pin.reflexes) === reflexKey(reflexes));

/** Pins a proto-sound for some reflexes, in place of any that they had. */
export function withPin(project: Project, reflexes: Pin["reflexes"], text: string): Project {
  const [pins, earlier] = [project.pins ?? [], pinOn(project, reflexes)];
  return {
    ...project,
    pins: earlier
      ? pins.with(pins.indexOf(earlier), { ...earlier, text })
      : [...pins, { id: newId(), text, reflexes }],
  };
}

/** Takes one language's word out of a set, and puts it in the set `to` or else in one of its own. */
export function withMovedWord(project: Project, set: SetRef, language: string, to?: SetRef): Project {
  const word = bare({ ...set, words: set.words.filter((own) => own.language === language) });
  return {
    ...project,
    movedWords: [...(project.movedWords ?? []), { id: newId(), ...word, to: to && bare(to) }],
  };
}

export interface FamilyResult {
  readonly reconstruction: SavedReconstruction;
  /** One for each branch of its tree. */
  readonly cascades: readonly Cascade[];
}

/** A branch that the new tree lacks loses the laws that a search found for it, and keeps all that the user typed. */
export function withFamilyResult(project: Project, { reconstruction, cascades }: FamilyResult): Project {
  const inTree = new Set(cascades.map(cascadeId));
  const remaining = project.cascades.flatMap((cascade) => {
    if (cascade.kind !== "family" || inTree.has(cascadeId(cascade))) return cascade;
    const lines = cascade.lines.filter(({ text, locked, off }) => locked || off || !isLawLine(text));
    return lines.some(({ text }) => text.trim() !== "") ? { ...cascade, lines } : [];
  });
  return cascades.reduce<Project>((before, cascade) => withLines(before, cascade, cascade.lines), {
    ...project,
    cascades: remaining,
    reconstruction,
  });
}
