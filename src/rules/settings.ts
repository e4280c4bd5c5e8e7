import type { Grapheme } from "../formats/graphemes.ts";
import { lettersOfTranscription } from "../formats/language-readings.ts";
import { declaredLetter } from "../formats/profile.ts";
import { DEFAULT_READING, type Reading } from "../formats/reading.ts";
import type { Letter } from "../formats/transcriptions.ts";
import { TRANSCRIPTIONS } from "../formats/transcriptions.ts";
import { checkLimit } from "../limits.ts";
import { NotationError } from "../notation-error.ts";
import { declaredFeatures } from "../phonology/declared-symbols.ts";
import { printMatrix } from "../phonology/feature-matrix.ts";
import { TONE_NOTATIONS, type ToneNotation } from "../phonology/tones.ts";
import type { Segment } from "../phonology/word.ts";
import { RULE_FILE_VERSION } from "./notation.ts";
import { quoted } from "./tokens.ts";

/** What the `@key value` lines of a rule file hold. */
export interface Settings {
  readonly reading: Reading;
  /** The segments of the forms that the laws were found for. Exports list the members of a class from these. */
  readonly segments?: readonly Segment[];
}

const SWITCHES = {
  "ignore-stress": "ignoreStress",
  raw: "raw",
  fold: "fold",
  segmented: "segmented",
  "homograph-numbers": "numbered",
} as const;
const KEYS = [
  ...["version", ...Object.keys(SWITCHES), "sounds", "tones", "grapheme"],
  ...["transcription", "letters", "spellings", "symbol", "onsets", "segments", "stage", "stratum", "adapt"],
];
const VALUE = /;.*|"(?:[^"\\]|\\.)*"|[^\s;]+/gs;
const SEGMENTS_A_LINE = 32;

export function valuesOf(line: string): { text: string; index: number }[] {
  return [...line.matchAll(VALUE)]
    .filter(([text]) => !text.startsWith(";"))
    .map(({ 0: text, index }) => {
      try {
        return { text: text.startsWith('"') ? JSON.parse(text) : text.normalize("NFC"), index };
      } catch {
        throw new NotationError("this quoted text is not closed, or has a stray backslash", line, index);
      }
    });
}

export class SettingsReader {
  /** A file that names no version is of the latest. */
  version = RULE_FILE_VERSION;
  private readonly lists = { letters: [] as Letter[], spellings: [] as Letter[] };
  private reading = DEFAULT_READING;
  private readonly graphemes: Grapheme[] = [];
  private readonly segments = new Set<Segment>();

  get settings(): Settings {
    const { letters, spellings } = this.lists;
    const reading = {
      ...this.reading,
      graphemes: this.graphemes,
      letters: this.version > 1 ? letters : undefined,
      ...(spellings.length > 0 && { spellings }),
    };
    return this.segments.size > 0 ? { reading, segments: [...this.segments] } : { reading };
  }

  read(line: string): void {
    const [name, ...rest] = valuesOf(line);
    const key = name!.text.slice(1).toLowerCase();
    const values = rest.map(({ text }) => text);
    const value = values.join(" ");
    const fault = (reason: string) => new NotationError(reason, line, (rest[0] ?? name!).index);
    if (!KEYS.includes(key))
      throw new NotationError(`the settings are @${KEYS.join(", @")}, and no other`, line, name!.index);
    if (key === "version") {
      this.version = Number(value);
      if (!/^[1-9]$/.test(value) || this.version > RULE_FILE_VERSION)
        throw fault(`this Verner reads rule files up to version ${RULE_FILE_VERSION}`);
    } else if (key === "letters" || key === "spellings") {
      for (const { text, index } of rest) {
        const [, written, ipa] = /^◌?(.+?)=◌?(.+)$/su.exec(text.normalize("NFD")) ?? [];
        if (!written) throw new NotationError(`expected letters and their IPA: @${key} š=ʃ`, line, index);
        checkLimit("graphemes", this.lists[key].push([written, ipa!]), "The rule file");
      }
    } else if (key === "transcription") {
      if (!Object.hasOwn(TRANSCRIPTIONS, value))
        throw fault(`@transcription is one of ${Object.keys(TRANSCRIPTIONS).join(", ")}`);
      this.lists.letters.push(...lettersOfTranscription(value));
    } else if (key === "symbol") {
      if (values.length < 2) throw fault("expected a symbol and its features: @symbol R [+son, +voice]");
      this.lists.letters.push(declaredLetter(values[0]!, values.slice(1).join(" ")));
    } else if (key === "onsets") {
      const clusters = value.split(",").map((cluster) => cluster.trim());
      this.set({ onsets: [...(this.reading.onsets ?? []), ...clusters.filter(Boolean)] });
    } else if (key === "sounds") this.set({ sounds: values.join("") });
    else if (key === "tones") {
      if (!Object.hasOwn(TONE_NOTATIONS, value))
        throw fault(`@tones is one of ${Object.keys(TONE_NOTATIONS).join(", ")}`);
      this.set({ tones: value as ToneNotation });
    } else if (key === "grapheme") {
      if (!values[0] || values.length < 2)
        throw fault("expected a spelling and its segments: @grapheme ng ŋ");
      checkLimit("graphemes", this.graphemes.push([values[0], values.slice(1).join(" ")]), "The rule file");
    } else if (key === "segments") {
      for (const segment of values.filter(Boolean)) this.segments.add(segment);
      checkLimit("inventory", this.segments.size, "The rule file");
    } else {
      if (!/^(true|yes|false|no|)$/i.test(value)) throw fault(`@${key} is true or false`);
      this.set({ [SWITCHES[key as keyof typeof SWITCHES]]: !/^(false|no)$/i.test(value) });
    }
  }

  private set(change: Partial<Reading>): void {
    this.reading = { ...this.reading, ...change };
  }
}

export const printValue = (text: string) =>
  /^[^\s";\p{C}\ufffd]+$/u.test(text) && text === text.normalize("NFC") ? text : quoted(text);

/** The version, and whatever differs from a file with no settings. */
export function printSettings({ reading, segments = [] }: Settings): string[] {
  const lines: string[][] = [["version", String(RULE_FILE_VERSION)]];
  for (const [key, field] of Object.entries(SWITCHES))
    if (!reading[field] !== !DEFAULT_READING[field]) lines.push([key, String(reading[field])]);
  const shown = (letters: string) => letters.replace(/^\p{M}/u, "◌$&").normalize("NFC");
  const letters = (reading.letters ?? []).filter(([written, ipa]) => {
    const features = declaredFeatures(ipa);
    if (features) lines.push(["symbol", shown(written), ...printMatrix(features).split(" ")]);
    return !features;
  });
  for (const [key, list] of Object.entries({ letters, spellings: reading.spellings ?? [] }))
    if (list.length > 0)
      lines.push([key, ...list.map(([written, ipa]) => `${shown(written)}=${shown(ipa)}`)]);
  if (reading.onsets) lines.push(["onsets", ...reading.onsets.join(", ").split(" ").filter(Boolean)]);
  if (reading.sounds) lines.push(["sounds", reading.sounds]);
  if (reading.tones) lines.push(["tones", reading.tones]);
  for (const grapheme of reading.graphemes) lines.push(["grapheme", ...grapheme]);
  for (let at = 0; at < segments.length; at += SEGMENTS_A_LINE)
    lines.push(["segments", ...segments.slice(at, at + SEGMENTS_A_LINE)]);
  return lines.map((line) => `@${line.map(printValue).join(" ")}`);
}
