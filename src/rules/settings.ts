import type { Grapheme } from "../formats/graphemes.ts";
import { DEFAULT_READING, type Reading } from "../formats/reading.ts";
import { checkLimit } from "../limits.ts";
import { TONE_NOTATIONS, type ToneNotation } from "../phonology/tones.ts";
import type { Segment } from "../phonology/word.ts";
import { NotationError } from "./notation-error.ts";
import { quoted } from "./tokens.ts";

const RULE_FILE_VERSION = 1;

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
} as const;
const KEYS = ["version", ...Object.keys(SWITCHES), "sounds", "tones", "grapheme", "segments"];
const VALUE = /;.*|"(?:[^"\\]|\\.)*"|[^\s;]+/gs;
const SEGMENTS_A_LINE = 32;

function valuesOf(line: string): { text: string; index: number }[] {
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
  private reading = DEFAULT_READING;
  private readonly graphemes: Grapheme[] = [];
  private readonly segments = new Set<Segment>();

  get settings(): Settings {
    const reading = { ...this.reading, graphemes: this.graphemes };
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
      if (value !== String(RULE_FILE_VERSION))
        throw fault(`this Verner reads rule files of version ${RULE_FILE_VERSION} only`);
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

const printValue = (text: string) =>
  /^[^\s";\p{C}\ufffd]+$/u.test(text) && text === text.normalize("NFC") ? text : quoted(text);

/** The version, and whatever differs from a file with no settings. */
export function printSettings({ reading, segments = [] }: Settings): string[] {
  const lines: string[][] = [["version", String(RULE_FILE_VERSION)]];
  for (const [key, field] of Object.entries(SWITCHES))
    if (reading[field] !== DEFAULT_READING[field]) lines.push([key, String(reading[field])]);
  if (reading.sounds) lines.push(["sounds", reading.sounds]);
  if (reading.tones) lines.push(["tones", reading.tones]);
  for (const grapheme of reading.graphemes) lines.push(["grapheme", ...grapheme]);
  for (let at = 0; at < segments.length; at += SEGMENTS_A_LINE)
    lines.push(["segments", ...segments.slice(at, at + SEGMENTS_A_LINE)]);
  return lines.map((line) => `@${line.map(printValue).join(" ")}`);
}
