import type { Pair } from "../formats/pair.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";
import { testsOf, writtenBy } from "../rules/rule.ts";
import type { RuleFile } from "../rules/rule-file.ts";
import type { Ends } from "./change-prices.ts";

/** The sounds among which the laws of one language choose. */
export interface Language {
  readonly segments: readonly Segment[];
  readonly ends?: Ends;
}

/** Stands for a language whose sounds are not known. */
export const TYPICAL_LANGUAGE: Language = {
  segments:
    "p t k ʔ b d ɡ pʰ tʰ kʰ t͡s t͡ʃ d͡ʒ f s ʃ x h v z m n ɲ ŋ l r w j i e ɛ a ɔ o u ə iː aː uː ã õ".split(" "),
};

export function languageOfPairs(pairs: readonly Pair[]): Language {
  const ancestor = pairs.flatMap((pair) => [pair.protoform, ...(pair.otherProtoforms ?? [])]).flat();
  const daughter = pairs.flatMap((pair) => [pair.reflex, ...(pair.otherReflexes ?? [])]).flat();
  const plain = (segments: readonly Segment[]) => new Set([...new Set(segments)].map(withoutStress));
  return {
    segments: [...new Set([...ancestor, ...daughter])].sort(),
    ends: { ancestor: plain(ancestor), daughter: plain(daughter) },
  };
}

/** Those that a rule file declares, or else typical ones, and those that its laws name. */
export function languageOfLaws({ rules, segments }: Pick<RuleFile, "rules" | "segments">): Language {
  const tested = rules.flatMap(testsOf).flatMap((test) => (test.kind === "segment" ? test.segment : []));
  const declared = segments?.length ? segments : TYPICAL_LANGUAGE.segments;
  return { segments: [...new Set([...declared, ...tested, ...rules.flatMap(writtenBy)])].sort() };
}
