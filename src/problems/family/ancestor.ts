import { groupBy } from "../../grouping.ts";
import { kindOfSegment } from "../../phonology/features.ts";
import { FAMILY } from "../../tuning.ts";
import type { AlignedSets, Layer } from "./comparison/aligned-sets.ts";
import type { Sighting } from "./comparison/branch-changes.ts";
import { lnFactorial, Outcomes } from "./comparison/branch-changes.ts";
import { rarityOf } from "./comparison/change-cost.ts";
import type { Surroundings } from "./comparison/environments.ts";
import { ABSENT, GAP } from "./comparison/sounds.ts";

const KINDS = ["edge", "vowels", "consonants", "tones"];

/** The protoforms of all the sets, as the environments of every change below them. */
export class Ancestor {
  /** For each column. */
  readonly around: readonly Surroundings[];
  /** The gaps between its sounds in which no daughter has added one, each with a column of its set. */
  private readonly gaps: { column: number; sighting: Sighting }[] = [];
  private readonly pairs = new Map<number, number>();
  private readonly firsts: Int32Array;
  private readonly seconds: Int32Array;
  /** For each sound its place in `KINDS`, and how often each kind follows each other. */
  private readonly kinds: readonly number[];
  private readonly kindPairs = KINDS.map(() => KINDS.map(() => 0));
  private readonly kindFirsts = KINDS.map(() => 0);
  private readonly kindSeconds = KINDS.map(() => 0);
  /** What it takes to write the protoforms down, by an adaptive code of each sound after the last. */
  readonly nats: number = 0;

  constructor(
    readonly sets: AlignedSets,
    readonly layer: Layer,
  ) {
    const { environments, starts, sounds } = sets;
    const around: Surroundings[] = [];
    this.firsts = new Int32Array(sounds.segments.length);
    this.seconds = new Int32Array(sounds.segments.length);
    this.kinds = sounds.segments.map((segment, sound) =>
      KINDS.indexOf(sound === GAP ? "edge" : (kindOfSegment(segment) ?? "consonants")),
    );
    for (let set = 0; set < sets.count; set++) {
      const form = sets.partOf(layer, set);
      let previous = GAP;
      for (let at = 0; at <= form.length && form.length > 0; at++) {
        if (at < form.length) around.push(environments.around(form, at, at + 1));
        if (form[at] === GAP) continue;
        if (form[at - 1] !== GAP)
          this.gaps.push({
            column: starts[set]!,
            sighting: { to: GAP, around: environments.around(form, at, at) },
          });
        const sound = form[at] ?? GAP;
        this.nats -= Math.log(this.chanceAfter(previous, sound, 0));
        const key = previous * sounds.segments.length + sound;
        this.pairs.set(key, (this.pairs.get(key) ?? 0) + 1);
        this.firsts[previous]!++;
        this.seconds[sound]!++;
        const [before, kind] = [this.kinds[previous]!, this.kinds[sound]!];
        this.kindPairs[before]![kind]!++;
        this.kindFirsts[before]!++;
        this.kindSeconds[kind]!++;
        previous = sound;
      }
    }
    this.around = around;
  }

  /** How likely the ancestor's words make one sound after another. GAP is the edge of the word. */
  chanceAfter(previous: number, sound: number, discount = 0.9): number {
    const { segments } = this.sets.sounds;
    const seen = (count = 0) => Math.max(0, count - discount);
    // Where the pair itself is rare, the shape of the syllable decides: a vowel after a vowel is as rare as any hiatus.
    const [before, kind] = [this.kinds[previous]!, this.kinds[sound]!];
    const ofKind = (this.kindPairs[before]![kind]! + 1) / (this.kindFirsts[before]! + KINDS.length);
    const alone = (ofKind * (seen(this.seconds[sound]) || 0.5)) / (this.kindSeconds[kind]! + KINDS.length);
    const together = seen(this.pairs.get(previous * segments.length + sound));
    const usual = Math.exp(-FAMILY.rarity * rarityOf(segments[sound]!));
    return (usual * (together + FAMILY.sequence * alone)) / (this.firsts[previous]! + FAMILY.sequence);
  }

  /** The changes from one layer to another, by sound. `counts` can leave out columns that are in doubt. */
  changesBetween(above: Layer, below: Layer, counts?: (column: number) => boolean): (Outcomes | undefined)[] {
    const sightings: Sighting[][] = [];

    for (let column = 0; column < below.length; column++) {
      const [from, to] = [above[column]!, below[column]!];
      if (to === ABSENT || (counts && !counts(column))) continue;
      sightings[from] ??= [];
      sightings[from].push({ to, around: this.around[column]! });
    }
    sightings[GAP] ??= [];
    for (const { column, sighting } of this.gaps) if (below[column] !== ABSENT) sightings[GAP].push(sighting);
    return sightings.map((own, from) => new Outcomes(from, own, this.sets.environments));
  }

  /**
   * Takes back from a node the changes of each sound that its children could as well have made apart, and gives what the
   * other changes save by being made once.
   */
  keepShared(above: Layer, node: Layer, children: readonly Layer[]): number {
    const bySound = new Map<number, number[]>();
    for (let column = 0; column < node.length; column++)
      if (node[column] !== ABSENT && node[column] !== above[column]) bySound.set(above[column]!, []);
    for (let column = 0; column < node.length; column++)
      if (node[column] !== ABSENT) bySound.get(above[column]!)?.push(column);
    const nats = (from: number, columns: readonly number[], below: Layer) => {
      const sightings: Sighting[] = [];
      for (const column of columns)
        if (below[column] !== ABSENT) sightings.push({ to: below[column]!, around: this.around[column]! });
      if (from === GAP)
        for (const { column, sighting } of this.gaps) if (below[column] !== ABSENT) sightings.push(sighting);
      return new Outcomes(from, sightings, this.sets.environments).nats;
    };
    let saving = 0;
    for (const [from, columns] of bySound) {
      let saved = -nats(from, columns, node);
      const parts = groupBy(columns, (column) => node[column]!);
      for (const child of children) {
        saved += nats(from, columns, child);
        for (const [middle, own] of parts)
          if (own.some((column) => child[column] !== middle && child[column] !== ABSENT))
            saved -= nats(middle, own, child);
      }
      if (saved > FAMILY.byChance) saving += saved - FAMILY.byChance;
      else for (const column of columns) node[column] = from;
    }
    return saving;
  }
}

export const natsOf = (changes: readonly (Outcomes | undefined)[]): number =>
  changes.reduce((sum, outcomes) => sum + outcomes!.nats, 0);

/** A node's words, and the daughters below it. */
export interface Lineage {
  readonly layer: Layer;
  readonly languages: readonly number[];
}

/** What it takes to say which of a node's children have each of its words. At least one of them has. */
export function vocabularyNats(sets: AlignedSets, children: readonly Lineage[]): number {
  const counts = children.map(() => [0, 0]);
  for (let set = 0; set < sets.count; set++) {
    const first = children.findIndex(({ layer }) => sets.has(layer, set));
    if (first >= 0)
      for (const [at, { layer, languages }] of children.entries())
        if ((at !== first || at < children.length - 1) && !sets.isUnknown(languages, set))
          counts[at]![Number(sets.has(layer, set))]!++;
  }
  return (
    FAMILY.vocabulary *
    counts.reduce(
      (sum, [lost, kept]) => sum + lnFactorial(lost! + kept! + 1) - lnFactorial(lost!) - lnFactorial(kept!),
      0,
    )
  );
}
