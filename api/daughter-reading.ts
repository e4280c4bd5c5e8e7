import { withProfiles } from "../host/word-files.ts";
import { daughterReading } from "../src/derivation/backward/ancestor-finder.ts";
import type { SpellingOptions } from "../src/formats/language-readings.ts";
import type { Reading } from "../src/formats/reading.ts";
import type { RuleFile } from "../src/rules/rule-file.ts";

/** How the words of a rule file's daughter are read. `profile` is the path of their own orthography profile. */
export async function readingOfWords(file: RuleFile, profile: string | undefined): Promise<Reading> {
  const { graphemes, letters } = await withProfiles<SpellingOptions & { profile?: string }>({ profile });
  const reading = daughterReading(file);
  return graphemes ? { ...reading, graphemes, letters: [...letters!, ...(reading.letters ?? [])] } : reading;
}
