import { isProcess } from "../objective/familiarity.ts";
import { featureChangeFor } from "../phonology/feature-change.ts";
import { isVowel } from "../phonology/features.ts";
import type { Segment } from "../phonology/word.ts";
import { printMatrix } from "../rules/feature-matrix.ts";
import { printPlace, printSegment } from "../rules/print.ts";
import type { Context, Neighbour, Output, Rule, Sound, Target } from "../rules/rule.ts";
import { soundsOfTarget } from "../rules/rule.ts";
import type { Shape } from "./prior.ts";

/** One way to name a part of a law, and the bits of the law that it stands for. */
interface Piece {
  readonly text: string;
  readonly bits: number;
}

/** A law taken apart. Its target and change have several names: `t > d` is also `C > [+voice]`. */
export interface Anatomy {
  readonly targets: readonly Piece[];
  readonly changes: readonly Piece[];
  /** The places of each side, nearest first. */
  readonly left: readonly Piece[];
  readonly right: readonly Piece[];
}

/** To know that a target is a vowel, or a consonant, halves the choice of it. */
const KIND_BITS = 1;

/** What the parts of a law cost without a prior. */
export interface PartPrices {
  ofTarget(sounds: readonly Neighbour[]): number;
  ofOutput(output: Output, target: Target | undefined): number;
  ofContext(place: Context): number;
}

function targetsOf({ target }: Rule, prices: PartPrices): Piece[] {
  const named = target.map(soundsOfTarget).filter((sounds) => sounds.length > 0);
  const exact = {
    text: target.map(printPlace).join(" ") || "∅",
    bits: named.reduce((sum, sounds) => sum + prices.ofTarget(sounds), 0),
  };
  if (target.length !== 1) return [exact];
  const syllabic = (sound: Sound) => (sound.kind === "segment" ? isVowel(sound.segment) : sound.features.syl);
  const [kind, ...others] = new Set(named[0]!.map(syllabic));
  const text = kind ? "V" : "C";
  return kind === undefined || others.length > 0 || text === exact.text
    ? [exact]
    : [exact, { text, bits: KIND_BITS }];
}

function printOutput(output: Output): string {
  switch (output.kind) {
    case "segment":
      return printPlace(output);
    case "nothing":
      return "∅";
    case "features":
      return printMatrix(output.features);
    case "mapping":
      return `{${output.members.map((member) => member.map(printSegment).join(" ") || "∅").join(", ")}}`;
    default:
      return `${output.kind}(${output.of.part})`;
  }
}

/** The change of features that a law spells out sound by sound, if it is one. */
function processOf({ target, change }: Rule): string | undefined {
  const [place, output] = [target[0], change[0]];
  if (!place || !output || target.length > 1 || change.length > 1) return undefined;
  const sounds = soundsOfTarget(place);
  const pairs = sounds.flatMap((sound, at): [Segment, Segment][] => {
    const to =
      output.kind === "mapping" ? output.members[at]! : output.kind === "segment" ? [output.segment] : [];
    return sound.kind === "segment" && to.length === 1 ? [[sound.segment, to[0]!]] : [];
  });
  const features = pairs.length === sounds.length && featureChangeFor(pairs);
  return features && isProcess(features) ? printMatrix(features) : undefined;
}

/** The names of a law's change, the literal one first. */
export function changeNames(rule: Rule): string[] {
  const process = processOf(rule);
  return [rule.change.map(printOutput).join(" ") || "∅", ...(process ? [process] : [])];
}

export function anatomyOf(rule: Rule, prices: PartPrices): Anatomy {
  const outputs: readonly Output[] = rule.change.length > 0 ? rule.change : [{ kind: "nothing" }];
  const bits = outputs.reduce((sum, output, at) => sum + prices.ofOutput(output, rule.target[at]), 0);
  const pieceOf = (place: Context): Piece => {
    const text = printPlace(place);
    const repeated = place.repeat === "star" ? `${text}*` : `(${text})`;
    return { text: place.repeat ? repeated : text, bits: prices.ofContext(place) };
  };
  return {
    targets: targetsOf(rule, prices),
    changes: changeNames(rule).map((text) => ({ text, bits })),
    left: rule.left.toReversed().map(pieceOf),
    right: rule.right.map(pieceOf),
  };
}

/** The bits of a law that a shape stands for, if the law has that shape. */
export function bitsCovered(shape: Shape, { targets, changes, left, right }: Anatomy): number | undefined {
  const named = (pieces: readonly Piece[], name: string) => pieces.find(({ text }) => text === name);
  const placed = (side: readonly Piece[], names: readonly string[]) =>
    names.map((name, at) => (side[at]?.text === name ? side[at] : undefined));
  const pieces = [
    ...(shape.target === undefined ? [] : [named(targets, shape.target)]),
    ...(shape.change === undefined ? [] : [named(changes, shape.change)]),
    ...placed(left, shape.left.toReversed()),
    ...placed(right, shape.right),
  ];
  return pieces.every((piece) => piece !== undefined)
    ? pieces.reduce((sum, { bits }) => sum + bits, 0)
    : undefined;
}

/** Every shape that a law has. */
export function shapesOf({ targets, changes, left, right }: Anatomy): Shape[] {
  const namesOf = (pieces: readonly Piece[]) => pieces.map(({ text }) => text);
  // Zero or more of something asks for nothing, until a place follows it.
  const nearest = (side: readonly Piece[]) =>
    [[], ...side.map((_, at) => namesOf(side.slice(0, at + 1)))].filter(
      (names) => !names.at(-1)?.endsWith("*"),
    );
  return [undefined, ...namesOf(targets)].flatMap((target) =>
    [undefined, ...namesOf(changes)].flatMap((change) =>
      nearest(left).flatMap((before) =>
        nearest(right).map((after) => ({ target, change, left: before.toReversed(), right: after })),
      ),
    ),
  );
}
