import { changeFeatures } from "../phonology/feature-change.ts";
import { hasFeatures } from "../phonology/features.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import { isMark, type Segment } from "../phonology/word.ts";
import type { Sound } from "./rule.ts";

/** Whether a segment passes a rule's test. With `raw`, `+` is a character and nothing bears stress. */
export function matchesSound(sound: Sound, segment: Segment, raw = false): boolean {
  if (!raw && isMark(segment)) return false;
  if (sound.features && !hasFeatures(segment, sound.features)) return false;
  if (sound.kind === "class") return true;
  if (raw) return segment === sound.segment;
  const mark = stressMarkOf(sound.segment);
  if (mark && mark !== stressMarkOf(segment)) return false;
  // `a[+long]` names aː.
  const named = sound.features ? changeFeatures(sound.segment, sound.features) : sound.segment;
  return withoutStress(segment) === withoutStress(named);
}
