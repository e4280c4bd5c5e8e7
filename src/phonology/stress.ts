import type { Segment } from "./word.ts";

export const PRIMARY_STRESS = "ˈ";
export const SECONDARY_STRESS = "ˌ";

/** `ˈ`, `ˌ`, or "" for a segment without stress. */
export function stressMarkOf(segment: Segment): string {
  const first = segment[0];
  return first === PRIMARY_STRESS || first === SECONDARY_STRESS ? first : "";
}

export const withoutStress = (segment: Segment): Segment =>
  stressMarkOf(segment) === "" ? segment : segment.slice(1);
