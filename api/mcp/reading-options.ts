import { z } from "zod";
import { allowedPath } from "../../host/allowed-folders.ts";
import { TRANSCRIPTIONS, type Transcription } from "../../src/formats/transcriptions.ts";

export const transcription = z.enum(Object.keys(TRANSCRIPTIONS) as Transcription[]).optional();

/** The options of the command line that say how a table is read, under the library's names. */
export const READING = {
  sheet: z.string().optional().describe("Of a workbook that has several"),
  encoding: z.string().optional().describe("Of text that is not UTF-8"),
  transcription: transcription.describe("The tradition of forms that are not in the IPA"),
  profile: z.string().optional().describe("The path of an orthography profile"),
  sounds: z.string().optional().describe("Characters that are sounds as typed, such as ?"),
  stress: z.enum(["compare", "ignore"]).optional(),
};

export const pathIfGiven = (path?: string) => (path === undefined ? undefined : allowedPath(path));

const MOST_NOTICES = 8;

export const noticeLines = (notices: readonly string[]): string[] => [
  ...notices.slice(0, MOST_NOTICES).map((notice) => `Notice: ${notice}`),
  ...(notices.length > MOST_NOTICES ? [`There are ${notices.length - MOST_NOTICES} more notices.`] : []),
];
