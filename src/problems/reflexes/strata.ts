import { sameStratum } from "../../formats/stratum-names.ts";
import type { Corpus } from "../../objective/corpus.ts";
import { isBorrowing, type Layer, type Layering, withoutBorrowings } from "../../objective/layers.ts";
import { freeLayerName, INHERITED, inOrderOfEntry, type Stratum, stratumNamed } from "../../rules/stratum.ts";
import type { Law } from "../../search/hypothesis.ts";

/** The layers that a search starts from: those of its first cascade, and those that the list names. */
export function givenLayers(
  { strata: names, inherited, inputs, channel }: Corpus,
  layering: Layering,
  laws: readonly Law[],
  strata: readonly Stratum[] = [],
): Layer[] {
  const counted = [...names.keys()].filter((word) => inherited[word]);
  const wordsOf = (name: string) => counted.filter((word) => sameStratum(names[word] ?? "", name));
  const declared = inOrderOfEntry(strata).map(({ name, entersAfter, laws: own }) => ({
    name,
    near: entersAfter,
    words: wordsOf(name),
    laws: own.map((rule) => ({ rule, author: "user", fixed: true })),
  }));
  const cascade = [...laws, undefined].flatMap((law, at) => [
    ...declared.filter(({ near }) => near === at).map((layer) => layering.borrowingOf(layer)),
    ...(law ? [law] : []),
  ]);

  const listed: (Layer & { name: string })[] = [];
  for (const name of counted.flatMap((word) => names[word] ?? []).sort())
    if (name !== INHERITED && !stratumNamed([...strata, ...listed], name))
      listed.push({ name, words: wordsOf(name), laws: [] });
  // Until there are laws to date them, the layer that has changed most is taken for the oldest.
  const change = ({ words }: Layer) =>
    words.reduce((sum, word) => sum + channel.distance(word, inputs[word]!) / inputs[word]!.length, 0) /
    words.length;
  listed.sort((a, b) => change(b) - change(a));
  const inLayers = [...declared, ...listed].reduce((sum, { words }) => sum + words.length, 0);
  return [
    // Some words must be inherited, whatever the list calls them.
    ...listed.slice(Number(inLayers === counted.length)),
    ...(declared.length > 0 ? layering.sorted(cascade) : []),
  ];
}

/** The layers of a cascade as a rule file has them. One that the list names and that missed nothing is inherited. */
export function strataIn(cascade: readonly Law[], declared: readonly Stratum[] = []): Stratum[] {
  const borrowings = cascade.filter(isBorrowing);
  const taken = borrowings.flatMap(({ layer: { name } }) => (name === undefined ? [] : { name }));
  const freeName = () => {
    const name = freeLayerName(taken);
    taken.push({ name });
    return name;
  };
  return borrowings
    .map((borrowing) => ({
      name: borrowing.layer.name ?? freeName(),
      entersAfter: withoutBorrowings(cascade.indexOf(borrowing), cascade),
      laws: borrowing.layer.laws.map(({ rule }) => rule),
    }))
    .filter(
      ({ name, entersAfter, laws }) => entersAfter > 0 || laws.length > 0 || stratumNamed(declared, name),
    );
}
