import { ancestorModel } from "../derivation/backward/ancestor-model.ts";
import { ancestorsOf } from "../derivation/backward/ancestors.ts";
import { InverseCascade } from "../derivation/backward/inverse-cascade.ts";
import { shownForm } from "../formats/reading.ts";
import { spaced, type Word } from "../phonology/word.ts";
import { ETYMOLOGIES } from "../tuning.ts";
import type { Daughter, Etymon, FoundReflex, Provenance, Stepwise } from "./reflex-finder.ts";
import { ReflexFinder } from "./reflex-finder.ts";

export interface Sister extends Daughter {
  readonly name: string;
}

/** A set of the reconstruction. One with a single word has an empty protoform. */
export interface KnownSet {
  readonly protoform: Word;
  readonly gloss?: string;
  /** The daughters that have a cognate in it. */
  readonly languages: readonly string[];
}

/** The word from which the others of its set were found has no `confidence` and no `luck` of its own. */
export interface Cognate extends Provenance, Pick<FoundReflex, "word" | "confidence"> {
  readonly language: string;
  readonly luck: number | null;
  readonly gloss?: string;
}

export interface ProposedSet {
  readonly protoform: string;
  /** Where the words join a set of the reconstruction, its index. */
  readonly joins?: number;
  readonly words: readonly Cognate[];
}

/** A word of one sister, by their numbers. */
interface Member extends Pick<Cognate, "word" | "confidence" | "luck"> {
  readonly sister: number;
}

/** The likeliest protoforms of each word of a sister. It takes a step for each. */
function* etymaOf(sister: Sister, rows: readonly number[], known: readonly KnownSet[]): Stepwise<Etymon[]> {
  const { rules, reading, dictionary } = sister;
  const protoforms = known.map(({ protoform }) => protoform).filter(({ length }) => length > 0);
  const { model } = ancestorModel({ rules, reading }, protoforms, []);
  const cascade = new InverseCascade(rules, model, { ignoreStress: reading.ignoreStress });
  const etyma: Etymon[] = [];
  for (const row of rows) {
    const { spellings, gloss } = dictionary[row]!;
    const word = model.inventory.encode(shownForm(spellings[0]!, reading));
    const { candidates } = ancestorsOf([{ cascade, word }], ETYMOLOGIES.shapes);
    const total = candidates.reduce((sum, { bits }) => sum + 2 ** -bits, 0);
    const shapes = candidates.map(({ word, bits }) => ({
      word: model.inventory.decode(word),
      chance: 2 ** -bits / total,
    }));
    etyma.push({ shapes, gloss });
    yield;
  }
  return etyma;
}

/** At least as many steps as `findCognateSets` takes. */
export function stepsFor(sisters: readonly Sister[], known: readonly KnownSet[]): number {
  const words = sisters.reduce((sum, { dictionary }) => sum + dictionary.length, 0);
  return 2 * known.length * sisters.length + words * (2 * sisters.length - 1);
}

/**
 * First finds the reflexes that the known sets lack. Then each word that is left is run back to its protoforms, whose
 * reflexes are sought in each other dictionary. The sets with the most evidence take their words first.
 */
export function* findCognateSets(
  given: readonly Sister[],
  known: readonly KnownSet[],
  leastConfidence: number,
): Stepwise<ProposedSet[]> {
  const sisters = given.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const finders = sisters.map((sister) => new ReflexFinder(sister));
  const taken = finders.map((finder) => finder.pairedRows());
  const isFree = ({ sister, word }: Pick<Member, "sister" | "word">) => !taken[sister]!.has(word);

  function* reflexesIn(sister: number, etyma: readonly Etymon[]): Stepwise<Member[][]> {
    const found = yield* finders[sister]!.find(etyma, leastConfidence);
    return found.map((reflexes) =>
      reflexes
        .map((reflex) => ({ ...reflex, sister }))
        .filter(isFree)
        .slice(0, 1),
    );
  }

  function setOf({ shapes }: Etymon, members: readonly Member[]): ProposedSet {
    const fits = shapes.map(({ word, chance }) => {
      const etymon = { shapes: [{ word, chance: 1 }] };
      const ways = members.map(({ sister, word }) => finders[sister]!.provenanceOf(etymon, word));
      return { ways, chance: ways.reduce((all, { likelihood }) => all * likelihood, chance) };
    });
    const { ways } = fits.reduce((best, fit) => (fit.chance > best.chance ? fit : best));
    for (const { sister, word } of members) taken[sister]!.add(word);
    const words = members.map(({ sister, ...member }, at) => {
      const { name, dictionary } = sisters[sister]!;
      return { language: name, ...member, ...ways[at]!.provenance, gloss: dictionary[member.word]!.gloss };
    });
    const place = ({ language }: Cognate) => given.findIndex(({ name }) => name === language);
    return { protoform: words[0]!.etymon, words: words.sort((a, b) => place(a) - place(b)) };
  }

  const protoforms = known.map(({ protoform, gloss }) => ({
    shapes: protoform.length > 0 ? [{ word: protoform, chance: 1 }] : [],
    gloss,
  }));
  const additions = known.map((): Member[] => []);
  for (const [sister, { name }] of sisters.entries())
    for (const [set, members] of (yield* reflexesIn(sister, protoforms)).entries())
      if (!known[set]!.languages.includes(name)) additions[set]!.push(...members);
  const sets = additions.flatMap((members, joins): ProposedSet | [] =>
    members.length > 0 ? { ...setOf(protoforms[joins]!, members), joins } : [],
  );

  const drafts: { etymon: Etymon; members: Member[] }[] = [];
  for (const [sister, own] of sisters.entries()) {
    const keyOf = (row: number) =>
      `${own.dictionary[row]!.spellings.map(spaced)}\t${own.dictionary[row]!.gloss}`;
    const free = [...own.dictionary.keys()].filter(
      (word) => own.dictionary[word]!.spellings.length > 0 && isFree({ sister, word }),
    );
    const rows = [...new Map(free.reverse().map((row) => [keyOf(row), row]))]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, row]) => row);
    const etyma = yield* etymaOf(own, rows, known);
    const members = rows.map((word): Member[] => [{ sister, word, confidence: null, luck: null }]);
    for (const other of sisters.keys())
      if (other !== sister)
        for (const [at, found] of (yield* reflexesIn(other, etyma)).entries()) members[at]!.push(...found);
    for (const [at, etymon] of etyma.entries()) drafts.push({ etymon, members: members[at]! });
  }
  const evidence = ({ members }: (typeof drafts)[number]) =>
    members.reduce((sum, { confidence, luck }) => sum + (confidence ?? 0) * (1 - (luck ?? 0)), 0);
  for (const { etymon, members } of drafts.sort((a, b) => evidence(b) - evidence(a))) {
    const free = members.filter(isFree);
    if (free.length > 1 && free[0] === members[0]) sets.push(setOf(etymon, free));
  }
  return sets;
}
