import { changeFeatures, takePlace } from "../phonology/feature-change.ts";
import { type FeatureSpec, isVowel } from "../phonology/features.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";
import type { Position, Rule } from "./rule.ts";
import { matchesSound } from "./sound.ts";

/** The segment that a place of the environment matched, unless it matched an edge or a boundary. */
export type NeighbourAt = (source: Position) => Segment | undefined;

interface Written {
  segment: Segment;
  /** The place of the target that it stands over. Outputs beyond the target stand over its last place. */
  readonly over: number;
  /** The place of the target whose segment this is, moved or changed. */
  readonly from?: number;
  readonly features?: FeatureSpec;
}

function write({ target, change }: Rule, matched: readonly Segment[], neighbour: NeighbourAt, raw: boolean) {
  const bare = (segment: Segment) => (raw ? segment : withoutStress(segment));
  const sourceOf = (source: Position) =>
    source.part === "target" ? matched[source.place] : neighbour(source);
  return change.flatMap((output, place): Written[] => {
    const over = Math.max(0, Math.min(place, target.length - 1));
    const below = matched[place]!;
    switch (output.kind) {
      case "nothing":
        return [];
      case "segment":
        return [{ segment: output.segment, over, features: output.features }];
      case "features":
        return [{ segment: bare(below), over, from: place, features: output.features }];
      case "mapping": {
        const set = target[place]!;
        const member = set.kind === "set" ? set.members.findIndex((m) => matchesSound(m, below, raw)) : 0;
        return output.members[member]!.map((segment) => ({ segment, over }));
      }
      case "copy": {
        const source = sourceOf(output.of);
        const from = output.of.part === "target" ? output.of.place : undefined;
        return source === undefined ? [] : [{ segment: bare(source), over, from, features: output.features }];
      }
      default: {
        const source = sourceOf(output.of);
        const segment = source === undefined ? bare(below) : takePlace(bare(below), bare(source));
        return [{ segment, over, from: place }];
      }
    }
  });
}

/** Each stress goes to one output: its own segment, else a new vowel in its place, else any free vowel. */
function passOnStress(matched: readonly Segment[], written: readonly Written[]): void {
  const marks = matched.map(stressMarkOf);
  const isNewVowel = ({ segment, from }: Written) => from === undefined && isVowel(segment);
  const heirs = [
    (output: Written, place: number) => output.from === place,
    (output: Written, place: number) => output.over === place && isNewVowel(output),
    ({ segment }: Written) => isVowel(segment) && !stressMarkOf(segment),
  ];
  for (const inherits of heirs)
    marks.forEach((mark, place) => {
      if (!mark) return;
      const candidates = written.filter((output) => inherits(output, place));
      // A stress that the law writes itself replaces the old one.
      const heir = candidates.find((output) => stressMarkOf(output.segment)) ?? candidates[0];
      if (!heir) return;
      if (!stressMarkOf(heir.segment)) heir.segment = mark + heir.segment;
      marks[place] = "";
    });
}

/** What a rule writes at one site, over each place of its target. An insertion has one place. */
export function rewrite(
  rule: Rule,
  matched: readonly Segment[],
  neighbour: NeighbourAt,
  raw = false,
): Segment[][] {
  const written = write(rule, matched, neighbour, raw);
  if (!raw) passOnStress(matched, written);
  const places = Array.from({ length: Math.max(1, matched.length) }, (): Segment[] => []);
  for (const { segment, over, features } of written)
    places[over]!.push(features ? changeFeatures(segment, features) : segment);
  return places;
}

/** The places of the environment that a rule's outputs draw on. */
export const neighbourSources = ({ change }: Rule): Position[] =>
  change.flatMap((output) => ("of" in output && output.of.part !== "target" ? output.of : []));
