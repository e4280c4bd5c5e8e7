import { hasFeatures } from "../../src/phonology/features.ts";
import { segment } from "../../src/phonology/segmentation.ts";
import { withoutStress } from "../../src/phonology/stress.ts";
import { MORPHEME_BOUNDARY, type Segment } from "../../src/phonology/word.ts";
import type { Neighbour, Sound } from "../../src/rules/rule.ts";
import { ActionFault, type Mapping, type Test, type Write } from "./description.ts";

/** The segments that plain functions are tabulated over, and those that the words should come to hold. */
export interface Alphabet {
  readonly segments: readonly Segment[];
  readonly wanted: readonly Segment[];
}

type TestTable = Extract<Test, { kind: "table" }>;
type Row = readonly [token: string, writes: readonly Write[]];

const CLASSES = [{}, { syl: true }, { syl: false }];
/** Fewer segments than this may well be just those that were meant, even if a class has no others. */
const SMALLEST_CLASS = 4;

const isSegment = (token: string, { segments }: Alphabet) =>
  token !== "@" && token !== "#" && segments.includes(token);

/** Sounds that match these segments and no other. A bare vowel would match its stressed forms too. */
function soundsFor(chosen: readonly Segment[], { segments }: Alphabet): Sound[] {
  const whole = (plain: Segment) =>
    chosen.includes(plain) &&
    segments.every((other) => withoutStress(other) !== plain || chosen.includes(other));
  return chosen.flatMap((segment): Sound | [] => {
    const plain = withoutStress(segment);
    if (plain !== segment) return whole(plain) ? [] : { kind: "segment", segment };
    return { kind: "segment", segment, ...(!whole(plain) && { features: { stress: false } }) };
  });
}

/** What a plain predicate accepts, in the terms of a rule. */
export function neighboursOf({ tokens, open }: TestTable, alphabet: Alphabet): Neighbour[] {
  const chosen = tokens.filter((token) => isSegment(token, alphabet));
  const features = CLASSES.find(
    (spec) =>
      chosen.length >= (open ? 1 : SMALLEST_CLASS) &&
      alphabet.segments.every((other) => hasFeatures(other, spec) === chosen.includes(other)),
  );
  const neighbours: Neighbour[] = features ? [{ kind: "class", features }] : soundsFor(chosen, alphabet);
  if (!open && tokens.includes(MORPHEME_BOUNDARY) && !chosen.includes(MORPHEME_BOUNDARY))
    neighbours.push({ kind: "boundary" });
  if (tokens.includes("#")) neighbours.push({ kind: "edge" });
  return neighbours;
}

/** `x + "k"` is two segments, unless the words treat it as one. */
function segmentsOf(text: string, { segments, wanted }: Alphabet): readonly Segment[] {
  if (text === "#" || segments.includes(text) || wanted.includes(text)) return [text];
  return text.split(/[!@]|(#)/).flatMap((part) => (part === "#" ? part : segment(part ?? "")));
}

/** What a plain mapping writes for each token. A `#` that it keeps comes back as a segment. */
export function rowsOf({ rows }: Extract<Mapping, { kind: "table" }>, alphabet: Alphabet): Row[] {
  return rows.map(([token, items]) => [
    token,
    items.flatMap((item): Write[] => {
      if (item === "!" || item === "@") return [];
      if (typeof item === "string")
        return segmentsOf(item, alphabet).map((segment) => ({ kind: "segment", segment }));
      return item.kind === "outputs" ? item.outputs : item.kind === "nothing" ? [] : [item];
    }),
  ]);
}

const bare = (write: Write) => (write.kind === "segment" && !write.features ? write.segment : undefined);

const alike = (lists: readonly unknown[]) => new Set(lists.map((list) => JSON.stringify(list))).size === 1;

/**
 * A plain mapping as writes that suit every segment or, failing that, as a set with what each member
 * becomes. `alone` says that no other position changes, so that members which stay the same can be left out.
 */
export function writesOf(
  all: readonly Row[],
  position: number,
  alone: boolean,
  alphabet: Alphabet,
): { writes: readonly Write[]; members?: readonly Sound[] } {
  const rows = all.filter(([token]) => isSegment(token, alphabet));
  if (alike(rows.map((row) => row[1]))) return { writes: rows[0]![1] };
  const copying = rows.map(([token, writes]) =>
    writes.map((write): Write => (bare(write) === token ? { kind: "copy", position } : write)),
  );
  if (alike(copying)) return { writes: copying[0]! };

  const outcomes = new Map<Segment, Segment[]>();
  for (const [token, writes] of rows) {
    const outcome = writes.map(bare);
    if (outcome.includes(undefined))
      throw new ActionFault("a mapping that returns a helper must return the same one for every segment");
    if (!alone || outcome.length !== 1 || outcome[0] !== token) outcomes.set(token, outcome as Segment[]);
  }
  const members = [...outcomes.keys()].map((segment) => soundsFor([segment], alphabet)[0]!);
  const lists = [...outcomes.values()];
  if (!alike(lists)) return { members, writes: [{ kind: "mapping", members: lists }] };
  return { members, writes: lists[0]!.map((segment) => ({ kind: "segment", segment })) };
}
