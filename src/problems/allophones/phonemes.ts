import type { Segment, Word } from "../../phonology/word.ts";

export type SoundPair = readonly [Segment, Segment];

/** Pairs that share a sound form one phoneme. Sounds that are in no form are left out, and so is a lone member. */
export function phonemesOf(pairs: readonly SoundPair[], forms: readonly Word[]): Segment[][] {
  let phonemes: Segment[][] = [];
  for (const pair of pairs) {
    const linked = phonemes.filter((members) => members.some((member) => pair.includes(member)));
    phonemes = [
      ...phonemes.filter((members) => !linked.includes(members)),
      [...new Set([...linked.flat(), ...pair])],
    ];
  }
  const attested = new Set(forms.flat());
  return phonemes
    .map((members) => members.filter((member) => attested.has(member)).sort())
    .filter((members) => members.length > 1)
    .sort((a, b) => (a[0]! < b[0]! ? -1 : 1));
}
