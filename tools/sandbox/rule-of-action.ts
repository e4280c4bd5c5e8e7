import type { Context, Environment, Output, Position, Rule, Sound, Target } from "../../src/rules/rule.ts";
import { isSound } from "../../src/rules/rule.ts";
import { ActionFault, type Description, type Mapping, type Test, type Write } from "./description.ts";
import { type Alphabet, neighboursOf, rowsOf, writesOf } from "./tables.ts";

const CROWDED = "inserts ahead of a segment that is mapped, which takes two laws";

const acceptsSeparator = (test: Test) =>
  test.kind === "separator" || (test.kind === "table" && test.tokens.includes("@"));

const isSeparator = (test: Test) =>
  acceptsSeparator(test) && (test.kind !== "table" || test.tokens.length === 1);

/** The positions that test a segment or an edge. Every other one falls on the `@` between two of them. */
function placesOf(predicates: readonly Test[]): number[] {
  const telling = predicates.findIndex((test) => isSeparator(test) || !acceptsSeparator(test));
  const parity = telling < 0 ? 0 : (telling + (isSeparator(predicates[telling]!) ? 1 : 0)) % 2;
  return predicates.flatMap((test, at) => {
    if (at % 2 === parity ? isSeparator(test) : !acceptsSeparator(test))
      throw new ActionFault(`predicates[${at}] can never match: tests of segments alternate with isNothing`);
    return at % 2 === parity ? at : [];
  });
}

function contextOf({ qualifiers, ...test }: Test, at: number, alphabet: Alphabet): Context {
  if (qualifiers) return { ...contextOf(test, at, alphabet), ...qualifiers };
  if (test.kind === "repeat") return { ...contextOf(test.of, at, alphabet), repeat: test.repeat };
  if (test.kind === "same" || test.kind === "separator")
    throw new ActionFault(`predicates[${at}]: sameAs can test only a position that changes`);
  const anyOf = (test.kind === "set" ? test.members : [test]).flatMap((member) =>
    member.kind === "table" ? neighboursOf(member, alphabet) : member,
  );
  if (anyOf.length === 0) throw new ActionFault(`predicates[${at}] matches no segment of the words`);
  return { anyOf };
}

function syllablesOf(
  syllables: Description["syllables"],
  alphabet: Alphabet,
): Pick<Environment, "syllables"> {
  if (!syllables) return {};
  const members = (test: Test) =>
    test.kind === "separator" ? { kind: "nothing" } : contextOf(test, 0, alphabet).anyOf.filter(isSound);
  const tests = Object.entries(syllables).map(([relation, test]) => {
    const items = Object.entries(test).map(([name, value]) => [
      name,
      Array.isArray(value) ? value.flatMap(members) : value,
    ]);
    if (items.length === 0 || items.some(([, value]) => Array.isArray(value) && value.length === 0))
      throw new ActionFault(`syllables.${relation} must name a property, or sounds for a part`);
    return [relation, Object.fromEntries(items)];
  });
  return tests.length > 0 ? { syllables: Object.fromEntries(tests) } : {};
}

function environmentsIn(
  action: Description,
  key: "or" | "except",
  alphabet: Alphabet,
): Pick<Rule, "or" | "except"> {
  const environments = action[key]?.map(({ left, right, syllables }) => ({
    left: left.map((test, at) => contextOf(test, at, alphabet)),
    right: right.map((test, at) => contextOf(test, at, alphabet)),
    ...syllablesOf(syllables, alphabet),
  }));
  return environments ? { [key]: environments } : {};
}

function targetOf(
  { qualifiers, ...test }: Test,
  at: number,
  places: readonly number[],
  alphabet: Alphabet,
): Target {
  if (qualifiers?.same)
    throw new ActionFault(`predicates[${at}]: a position that changes repeats another with sameAs`);
  if (qualifiers) return { ...targetOf(test, at, places, alphabet), ...qualifiers };
  if (test.kind === "same") {
    const place = places.indexOf(test.position);
    if (place >= 0 && test.position < at) return { kind: "same", place };
    throw new ActionFault(`predicates[${at}]: sameAs must name an earlier position that changes`);
  }
  const { anyOf, repeat } = contextOf(test, at, alphabet);
  const members = anyOf.filter(isSound);
  if (repeat || members.length === 0)
    throw new ActionFault(`predicates[${at}] must match one segment, since it is among those that change`);
  return members.length === 1 && test.kind !== "set" ? members[0]! : { kind: "set", members };
}

interface Changes {
  /** By position. What is written at a separator is inserted. */
  readonly written: Map<number, readonly Write[]>;
  /** Sets that stand in for predicates, where a plain mapping treats their segments differently. */
  readonly sets: Map<number, readonly Sound[]>;
}

const taggedWrites = (mapping: Exclude<Mapping, { kind: "table" }>): readonly Write[] =>
  mapping.kind === "outputs" ? mapping.outputs : mapping.kind === "nothing" ? [] : [mapping];

function changesOf(action: Description, places: readonly number[], alphabet: Alphabet): Changes {
  const { predicates, changePos, mappingFn } = action;
  if (changePos.length !== mappingFn.length)
    throw new ActionFault("changePos and mappingFn differ in length");
  if (new Set(changePos).size < changePos.length) throw new ActionFault("changePos repeats a position");
  const changes: Changes = { written: new Map(), sets: new Map() };
  for (const [i, at] of changePos.entries()) {
    const [test, mapping] = [predicates[at], mappingFn[i]!];
    if (!test) throw new ActionFault(`changePos names position ${at} of ${predicates.length} predicates`);
    const rows = mapping.kind === "table" ? rowsOf(mapping, alphabet) : [];
    const writesFor = (token: string) =>
      mapping.kind === "table" ? rows.find((row) => row[0] === token)![1] : taggedWrites(mapping);
    if (!places.includes(at)) changes.written.set(at, writesFor("@"));
    else if (
      test.kind !== "same" &&
      contextOf(test, at, alphabet).anyOf.every(({ kind }) => kind === "edge")
    ) {
      // What is written beside a `#` is inserted on the side where the word is.
      const inserted = writesFor("#").filter((write) => write.kind !== "segment" || write.segment !== "#");
      changes.written.set(at === places[0] && places.length > 1 ? at + 1 : at - 1, inserted);
    } else if (mapping.kind !== "table") changes.written.set(at, taggedWrites(mapping));
    else {
      const { writes, members } = writesOf(rows, at, changePos.length === 1, alphabet);
      changes.written.set(at, writes);
      if (members) changes.sets.set(at, members);
    }
  }
  return changes;
}

/** A mapping must stay above its set, so segments that would push it along are written by each member. */
function absorbing(ahead: readonly Output[], members: readonly (readonly string[])[]): Output {
  const segments = ahead.map((output) => {
    if (output.kind === "segment" && !output.features) return output.segment;
    throw new ActionFault(CROWDED);
  });
  return { kind: "mapping", members: members.map((member) => [...segments, ...member]) };
}

/** Lays the writes over the target. One that reads the segment below must stay above its own. */
function changeOf(spans: readonly (readonly Write[])[], sourceOf: (position: number) => Position): Output[] {
  const change: Output[] = [];
  for (const [place, writes] of spans.entries()) {
    for (const { qualifiers, ...write } of writes) {
      while (change.length < place) change.push({ kind: "nothing" });
      const displaced = change.length > place;
      if (write.kind === "place" && displaced) throw new ActionFault(CROWDED);
      if (write.kind === "copy" || write.kind === "place") {
        const { position, ...rest } = write;
        change.push({ ...rest, of: sourceOf(position) });
      } else if (write.kind === "features" && displaced)
        change.push({ kind: "copy", of: { part: "target", place }, features: write.features });
      else if (write.kind === "mapping") change.push(absorbing(change.splice(place), write.members));
      else change.push(write);
      if (qualifiers?.variables) change.push({ ...change.pop()!, variables: qualifiers.variables });
    }
  }
  return change;
}

/** The rule that a BasicAction means. The span from its first change to its last is the target. */
export function ruleOfAction(action: Description, alphabet: Alphabet): Rule {
  const { predicates } = action;
  const places = placesOf(predicates);
  const { written, sets } = changesOf(action, places, alphabet);
  const [first, last] = [Math.min(...written.keys()), Math.max(...written.keys())];
  const parts = {
    left: places.filter((at) => at < first),
    target: places.filter((at) => at >= first && at <= last),
    right: places.filter((at) => at > last),
  };
  const sourceOf = (position: number): Position => {
    if (!places.includes(position)) throw new ActionFault(`position ${position} holds no segment`);
    const part = position < first ? "left" : position > last ? "right" : "target";
    return { part, place: parts[part].indexOf(position) };
  };

  const target = parts.target.map((at): Target => {
    const members = sets.get(at);
    if (!members) return targetOf(predicates[at]!, at, parts.target, alphabet);
    return members.length === 1 && written.get(at)![0]?.kind !== "mapping"
      ? members[0]!
      : { kind: "set", members };
  });
  const insertedAt = (at: number) => written.get(at) ?? [];
  const spans = parts.target.map((at, place): Write[] => [
    ...(place === 0 ? insertedAt(at - 1) : []),
    ...(written.get(at) ?? [{ kind: "copy", position: at }]),
    ...insertedAt(at + 1),
  ]);
  const contexts = (positions: number[]) => positions.map((at) => contextOf(predicates[at]!, at, alphabet));
  return {
    ...(action.name !== undefined && { name: action.name }),
    target,
    change: changeOf(target.length > 0 ? spans : [insertedAt(first)], sourceOf),
    left: contexts(parts.left),
    right: contexts(parts.right),
    ...syllablesOf(action.syllables, alphabet),
    ...environmentsIn(action, "or", alphabet),
    ...environmentsIn(action, "except", alphabet),
  };
}
