import type { Context, Environment, Rule } from "./rule.ts";

const inOrder = <T>(items: readonly T[], keyOf: (item: T) => unknown = (item) => item): T[] =>
  items
    .map((item) => ({ item, key: JSON.stringify(keyOf(item)) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ item }) => item);

function sorted({ left, right, syllables }: Environment): Environment {
  const side = (places: readonly Context[]) =>
    places.map((place) => ({ ...place, anyOf: inOrder(place.anyOf) }));
  return { left: side(left), right: side(right), ...(syllables && { syllables }) };
}

/** One rule for all the ways to write a law that differ only in its name or in the order of a list. */
export function canonical(rule: Rule): Rule {
  const orders = rule.target.map((place) =>
    place.kind === "set" ? inOrder([...place.members.keys()], (at) => place.members[at]) : [],
  );
  const [first, ...or] = inOrder([rule, ...(rule.or ?? [])].map(sorted));
  return {
    target: rule.target.map((place, at) =>
      place.kind === "set" ? { ...place, members: orders[at]!.map((nth) => place.members[nth]!) } : place,
    ),
    change: rule.change.map((output, at) =>
      output.kind === "mapping"
        ? { ...output, members: orders[at]!.map((nth) => output.members[nth]!) }
        : output,
    ),
    ...first!,
    ...(or.length > 0 && { or }),
    ...(rule.except && { except: inOrder(rule.except.map(sorted)) }),
  };
}
