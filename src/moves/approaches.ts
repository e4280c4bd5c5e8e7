import { rewritesIn, type Span } from "../derivation/trail.ts";
import { FIRST_SEGMENT, type Test } from "../learning/catalogue.ts";
import type { LawWriter } from "../learning/law-writer.ts";
import {
  conditionsFor,
  isProcess,
  neighbourOperations,
  type Operation,
  operation,
} from "../learning/operation.ts";
import { type Conditions, SLOTS, slotAt, TARGET, valueAt, withCondition } from "../learning/slots.ts";
import type { Analysis } from "../objective/analysis.ts";
import { featureChangeFor } from "../phonology/feature-change.ts";
import type { Coded } from "../phonology/inventory.ts";
import { withoutStress } from "../phonology/stress.ts";
import { allowsFeatures } from "../prior/natural-classes.ts";
import { evenSample } from "../random.ts";
import { remember } from "../remember.ts";
import { DRAFTING } from "../tuning.ts";
import { once } from "./context.ts";

/** A span of a word that a law should rewrite, and what it might write there. */
export interface Wanted extends Span {
  readonly example: number;
  readonly results: readonly Coded[];
}

/** An operation, with the sounds that it is first tried on. */
export interface Approach {
  readonly operation: Operation;
  /** Other operations that do the same to those sounds, and may differ on others. */
  readonly alike: readonly Operation[];
  /** The slot that holds the sounds: the target, or a neighbour of an insertion. */
  readonly anchor: number;
  readonly scope: Conditions;
}

const BESIDE = [slotAt("left", "segment", 1), slotAt("right", "segment", 1)];

export const byName = (a: Test, b: Test): number => (a.name < b.name ? -1 : 1);

/** The operations that would write one of the results of some span. */
export function operationsFor(wanted: readonly Wanted[], writer: LawWriter): Operation[] {
  const { catalogue, shown } = writer;
  const { inventory } = catalogue;
  const operations = new Map<string, Operation>();
  const changes = new Map<Coded, Coded>();
  wanted.forEach(({ word, start, end, results }, nth) => {
    const from = shown(word.slice(start, end));
    for (const to of results)
      for (const each of writer.operationsFor(from, shown(to))) operations.set(each.key, each);
    const to = shown(results[0]!);
    if (from.length === 1 && to.length === 1) changes.set(from, to);
    if (nth >= 3 || to.length !== 1) return;
    const change = { word, start, end, from: inventory.decode(from), to: inventory.decode(to) };
    for (const each of neighbourOperations(change, catalogue)) operations.set(each.key, each);
  });
  if (new Set(changes.values()).size > 1) {
    const plain = (unit: Coded) => withoutStress(inventory.segments[unit.charCodeAt(0)]!);
    const features = featureChangeFor([...changes].map(([from, to]) => [plain(from), plain(to)]));
    if (features && isProcess(features) && allowsFeatures(catalogue.prices.grammar, features)) {
      const shared = operation([], [{ kind: "features", features }]);
      operations.set(shared.key, shared);
    }
  }
  return [...operations.values()];
}

/** The approach of an operation that should apply at these spans. */
export function approachTo(
  operation: Operation,
  alike: readonly Operation[],
  spans: readonly Span[],
  { catalogue }: LawWriter,
): Approach {
  const testsIn = (slot: number) =>
    [
      ...new Set(spans.flatMap((span) => catalogue.literalFor(valueAt(span, SLOTS[slot]!, catalogue)) ?? [])),
    ].sort(byName);
  const required = conditionsFor(operation, catalogue);
  if (operation.rest)
    return { operation, alike, anchor: TARGET, scope: withCondition(required, TARGET, testsIn(TARGET)) };
  // There are too many gaps to weigh them all, so an insertion keeps to the side on which its neighbours vary least.
  const [left, right] = BESIDE.map(testsIn) as [Test[], Test[]];
  const onRight =
    right.length < left.length || (right.length === left.length && right.includes(catalogue.edge));
  const anchor = BESIDE[Number(onRight)]!;
  return { operation, alike, anchor, scope: withCondition(required, anchor, onRight ? right : left) };
}

/** Some of the changes that a law makes, among them one for each sound that it changes. */
export function changesBy(law: number, analysis: Analysis): Wanted[] {
  return remember(changesByLaw(analysis), law, () => findChanges(law, analysis));
}

const changesByLaw = once(() => new Map<number, Wanted[]>());

function findChanges(law: number, { derivation, residual }: Analysis): Wanted[] {
  const byChange = new Map<string, Wanted[]>();
  for (const example of evenSample(derivation.touchedBy(law), DRAFTING.sites / 12)) {
    if (!residual.matches[example]) continue;
    for (const { word, start, end, written } of rewritesIn(
      derivation.formBefore(example, law),
      derivation.lawAt(law),
    )) {
      const key =
        start === end ? word.slice(Math.max(0, start - 1), end + 1) : word.slice(start, end) + written;
      if (!byChange.has(key)) byChange.set(key, [{ example, word, start, end, results: [written] }]);
    }
  }
  return [...byChange.values()].flat();
}

/** The approach that makes the most of these changes just as they are. */
export function approachMaking(
  changes: readonly Wanted[],
  writer: LawWriter,
): (Approach & { share: number }) | undefined {
  const tried = operationsFor(changes, writer).map((operation) => {
    const law = writer.template(operation);
    const made = changes.filter(
      ({ word, start, end, results }) =>
        law.rewriteAt(word, start) === word.slice(0, start) + results[0] + word.slice(end),
    );
    return { operation, made };
  });
  const most = Math.max(1, ...tried.map(({ made }) => made.length));
  const [best, ...alike] = tried.filter(({ made }) => made.length === most);
  return (
    best && {
      ...approachTo(
        best.operation,
        alike.map(({ operation }) => operation),
        best.made,
        writer,
      ),
      share: most / changes.length,
    }
  );
}

export const valuesOutside = (
  tests: readonly Test[],
  codes: readonly number[],
  { catalogue }: LawWriter,
): number[] =>
  codes
    .map((code) => code + FIRST_SEGMENT)
    .filter((value) => !tests.some((test) => catalogue.passes(test, value)));
