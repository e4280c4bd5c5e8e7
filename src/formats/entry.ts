import type { Notices } from "./notices.ts";
import type { Aside } from "./pair.ts";

/** One word of one language, in a file that has a row for each. */
export interface Entry {
  readonly id: string;
  readonly line: number;
  readonly language: string;
  readonly concept: string;
  readonly form: string;
  /** Its segments with spaces between, or "" where the file gives none. */
  readonly segments: string;
  readonly cognateSets: readonly string[];
  readonly aside?: Aside;
  readonly stratum?: string;
  /** The user's alignment, with its gaps and brackets. */
  readonly alignment?: string;
  /** All its segments, where `segments` lacks those that the alignment has in brackets. */
  readonly whole?: string;
}

export const formOf = ({ form, segments }: Entry): string => (segments === "" ? form : segments);

const BOUNDARY = /(?<=^| )[+_#](?= |$)/u;

export const morphemesOf = (entry: Entry): string[] =>
  formOf(entry)
    .split(entry.segments === "" ? /[-+_# ]/u : BOUNDARY)
    .map((morpheme) => morpheme.trim())
    .filter(Boolean);

/** Each sound of an alignment, and whether it stands outside brackets. */
function soundsIn(alignment: string): { sound: string; isAligned: boolean }[] {
  // A morpheme may begin inside brackets that the one before it opened.
  let isAligned = !/^[^(]*\)/u.test(alignment);
  return (alignment.match(/[()]|[^\s()]+/gu) ?? []).flatMap((sound) => {
    if (sound === "(" || sound === ")") isAligned = sound === ")";
    return /^[-()+_#]$/u.test(sound) ? [] : { sound, isAligned };
  });
}

/** A part of a word as an entry of its own. */
export function partOf(entry: Entry, text: string): Entry {
  if (text === formOf(entry)) return entry;
  const alignment = entry.alignment?.split(BOUNDARY).find(
    (part) =>
      soundsIn(part)
        .map(({ sound }) => sound)
        .join("") === text.replaceAll(" ", ""),
  );
  return {
    ...entry,
    alignment: alignment?.trim(),
    ...(entry.segments === "" ? { form: text } : { form: "", segments: text }),
  };
}

/** The word less what its alignment has in brackets, which the user has judged not to be cognate. */
export function withoutBracketed(entry: Entry, notices: Notices): Entry {
  const { alignment = "", line } = entry;
  if (!/[()]/u.test(alignment)) return entry;
  const sounds = soundsIn(alignment);
  if (sounds.every(({ isAligned }) => isAligned)) return entry;
  const tokens = entry.segments === "" ? sounds.map(({ sound }) => sound) : entry.segments.split(/ +/u);
  const isSound = (token: string) => !/^[+_#]$/u.test(token);
  if (tokens.filter(isSound).length !== sounds.length) {
    notices.add("Passed over the brackets of an alignment that does not have the word's segments", line);
    return entry;
  }
  let next = 0;
  const kept = tokens.filter((token) => !isSound(token) || sounds[next++]!.isAligned);
  const segments = kept.slice(kept.findIndex(isSound), kept.findLastIndex(isSound) + 1).join(" ");
  notices.add("Did not compare the segments that an alignment has in brackets", line);
  return { ...entry, segments, form: segments && entry.form, whole: tokens.join(" ") };
}
