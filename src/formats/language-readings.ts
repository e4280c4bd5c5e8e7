import { InputError } from "../input-error.ts";
import {
  checkLostCharacters,
  checkMisdecoding,
  digraphsIn,
  isSegmented,
  NASALITY,
  nasalityIn,
  numbersHomographs,
  raisedDotIsLength,
  twinsIn,
} from "./conventions.ts";
import { glideLetters } from "./glide.ts";
import type { Grapheme } from "./graphemes.ts";
import { lettersIn, spellingsOfLanguage, textOfCells, transcribed } from "./letters.ts";
import type { WrittenForm } from "./lexicon.ts";
import type { Notices } from "./notices.ts";
import type { Reading } from "./reading.ts";
import { DEFAULT_READING } from "./reading.ts";
import type { Letter, Transcription } from "./transcriptions.ts";
import { TRANSCRIPTIONS, transcriptionShownBy } from "./transcriptions.ts";

/** How the forms of one language are written. */
export interface Script {
  readonly graphemes?: readonly Grapheme[];
  readonly transcription?: Transcription;
}

export interface SpellingOptions extends Script {
  /** False keeps lookalikes, the letters of other traditions and tone notations as typed. */
  readonly fold?: boolean;
  /** Characters that are sounds as typed, such as `?` or `'`. */
  readonly sounds?: string;
  /** Symbols with features of the user's, or the letters of a rule file that the forms are for. */
  readonly letters?: readonly Letter[];
}

/** What is known of rows that came from a file. */
export interface ListOrigin {
  readonly name: string;
  readonly segmented: boolean;
  readonly notices: Notices;
}

export function lettersOfTranscription(name: string): readonly Letter[] {
  if (Object.hasOwn(TRANSCRIPTIONS, name)) return TRANSCRIPTIONS[name as Transcription];
  throw new InputError(
    `No transcription is called ${name}. They are ${Object.keys(TRANSCRIPTIONS).join(", ")}.`,
  );
}

/** How a user changes the reading of forms: by options, or for `apply` in the rule file. */
const REMEDIES = {
  options: {
    tradition: (name: string) => `--transcription ${name} reads them so.`,
    vowel: "--sounds y keeps it a vowel.",
    glide: "A profile with the line y, j reads it as one, and --sounds y confirms the vowel.",
  },
  ruleFile: {
    tradition: (name: string) => `The line @transcription ${name} in the rule file reads them so.`,
    vowel: "The line @sounds y in the rule file keeps it a vowel.",
    glide: "The line @letters y=j in the rule file reads it as one, and @sounds y confirms the vowel.",
  },
};

export function suggestTranscription(
  text: string,
  letters: readonly Letter[],
  notices: Notices,
  by: keyof typeof REMEDIES,
): void {
  const shown = transcriptionShownBy(text);
  const isRead = ([written]: Letter) => letters.some(([other]) => other === written);
  if (shown && !TRANSCRIPTIONS[shown].every(isRead))
    notices.add(
      `Read the forms as IPA, though some symbols suggest the tradition ${shown}`,
      undefined,
      REMEDIES[by].tradition(shown),
    );
}

/** The letters for a raised dot and for y, which only their places in the words explain, unless `known` does. */
export function evidentLetters(
  texts: readonly string[],
  known: Pick<Reading, "letters" | "graphemes" | "sounds" | "fold"> & { readonly isSettled?: boolean },
  { name, notices }: Omit<ListOrigin, "segmented">,
  by: keyof typeof REMEDIES,
): Letter[] {
  const { letters = [], graphemes, sounds, fold, isSettled = false } = known;
  const isTaken = (sign: string) =>
    sounds.includes(sign) || [...letters, ...graphemes].some(([written]) => written === sign);
  const hasDot = isTaken("·") || [...letters, ...graphemes].some(([written]) => written.includes("·"));
  const isLength = !isSettled && !hasDot && texts.some((text) => raisedDotIsLength(text, name));
  const glide =
    fold && !isTaken("y") ? glideLetters(texts, isSettled, notices.at(undefined), REMEDIES[by]) : [];
  return [...(isLength ? [["·", "ː"] as const] : []), ...glide.filter(([written]) => !isTaken(written))];
}

/**
 * How to read each language of a list. They are looked at together, so that a sound which two of them write
 * differently is one segment. Each reading's `spellings` are its own language's.
 */
export function readingsOf(
  languages: readonly (Script & { readonly forms: readonly WrittenForm[] })[],
  options: SpellingOptions,
  origin: ListOrigin,
): Reading[] {
  const { name, notices } = origin;
  const { fold = true } = options;
  const scripts = languages.map((own) => ({
    graphemes: own.graphemes ?? options.graphemes ?? [],
    transcription: own.transcription ?? options.transcription,
  }));
  const declared = scripts.some(({ graphemes }) => graphemes.some(([spelling]) => spelling.includes("?")));
  const all = languages.flatMap(({ forms }) => forms);
  const { sounds: named = "" } = options;
  const sounds = named + (declared ? "?" : "") + (named.includes(NASALITY) ? "" : nasalityIn(all, notices));
  checkMisdecoding(all, name);
  if (!sounds.includes("?")) checkLostCharacters(all, name);
  const cells = languages.map(({ forms }) => forms.map(({ text }) => text));
  const texts = cells.map(textOfCells);
  if (scripts.every(({ transcription, graphemes }) => !transcription && graphemes.length === 0))
    suggestTranscription(texts.join("\n"), options.letters ?? [], notices, "options");
  const twins = fold ? twinsIn(all, notices).filter(([foreign]) => !sounds.includes(foreign)) : [];

  return scripts.map(({ graphemes, transcription }, at) => {
    const given = [...(options.letters ?? []), ...lettersOfTranscription(transcription ?? "ipa")];
    // A tradition of its own says what a language's letters are, whatever they are in the others.
    const alike = texts.filter((_, other) => scripts[other]!.transcription === transcription);
    given.push(
      ...evidentLetters(
        alike,
        { letters: given, graphemes, sounds: `${sounds}${transcription === "ipa" ? "y" : ""}`, fold },
        origin,
        "options",
      ),
    );
    const found = fold ? lettersIn(texts, given) : given;
    const letters = found.filter(
      (letter) => given.includes(letter) || !sounds.includes(letter[0].normalize("NFC")),
    );
    const segmented = origin.segmented || isSegmented(cells[at]!);
    const digraphs = segmented && fold ? digraphsIn(cells[at]!, letters) : [];
    const strays = twins.filter(([foreign]) => !given.some(([written]) => written === foreign));
    const isNumbered = (own: readonly string[]) =>
      numbersHomographs(own.map((cell) => transcribed(cell, given)));
    // Beside a language with tones, a digit that stands apart as a segment is a tone too.
    const amongTones =
      segmented && cells.some((own, other) => /[0-9⁰¹²³⁴-⁹]/u.test(texts[other]!) && !isNumbered(own));
    const numbered = !/\d/u.test(sounds) && !amongTones && isNumbered(cells[at]!);
    const reading: Reading = {
      ...DEFAULT_READING,
      fold,
      sounds,
      segmented,
      graphemes: [...new Map([...strays, ...digraphs, ...graphemes])],
      letters,
      ...(numbered && { numbered }),
    };
    // A profile turns spelling into IPA because the user wants IPA.
    const spellings =
      graphemes.length > 0 ? [] : spellingsOfLanguage([texts[at]!, ...texts.toSpliced(at, 1)], reading);
    return spellings.length > 0 ? { ...reading, spellings } : reading;
  });
}
