import type { Segment } from "../phonology/word.ts";

// The sounds of synthetic data, where the user names no word list. The commonest come first.

export const CONSONANTS: readonly Segment[] = "m k j p w n t l s b ŋ h d r f ɡ ɲ ʔ ʃ v z x t͡ʃ pʰ".split(" ");
export const VOWELS: readonly Segment[] = "i u a e o ɛ ə y aː".split(" ");
export const PHONES: readonly Segment[] = [...CONSONANTS, ...VOWELS];
