import type { Reading } from "../../formats/reading.ts";
import { letteredForm, spelledForm } from "../../formats/reading.ts";
import { spaced } from "../../phonology/word.ts";
import { written } from "../../phonology/written.ts";
import { GAP } from "./comparison/sounds.ts";
import type { Descent } from "./descent.ts";
import type { FamilyHypotheses } from "./hypotheses.ts";
import type { Phoneme } from "./inventory.ts";
import { inventoryOf } from "./inventory.ts";
import type { Belief } from "./protoforms.ts";
import { beliefsIn, likeliestIn } from "./protoforms.ts";
import type { Branch, Tree } from "./tree.ts";

/** A word that nothing was learned from, and that the laws are not asked to derive. */
export interface UnusedWord {
  readonly language: number;
  readonly form: string;
  readonly reason: "loan" | "analogy" | "no-cognate";
}

/** One cognate set with its protoform. Forms are segments joined by spaces, in the user's letters. */
export interface Etymon {
  readonly row: number;
  readonly line?: number;
  readonly gloss?: string;
  /** Empty for a set with no two words to compare. */
  readonly protoform: string;
  /** The same with the rivals where the daughters cannot decide, as in `(h,ʔ)ua`. */
  readonly cited: string;
  readonly given: boolean;
  /** How likely the whole form is, if Verner's model of change is right. It is not calibrated. Null for the user's own and for none. */
  readonly confidence: number | null;
  /** For one of the user's that the daughters speak against, the form that they point to. */
  readonly instead?: string;
  /** The protoform and then each daughter, a cell for each column and "" for a gap. Null where a daughter has no cognate. */
  readonly alignment: readonly (readonly string[] | null)[];
  /** The daughters whose forms do not seem to belong to the set. */
  readonly strangers: readonly number[];
  readonly unused?: readonly UnusedWord[];
}

/** A node of the tree with the branch that leads to it, the root first. */
export interface TreeNode extends Pick<Branch, "languages" | "parent"> {
  /** A daughter's name, or those of the daughters below it. */
  readonly name: string;
  /** Its form of each set in IPA, or null. */
  readonly forms: readonly (string | null)[];
  /** The changes on its branch, the commonest first: in how many places, out of how many that the sound has. */
  readonly innovations: readonly {
    readonly from: string;
    readonly to: string;
    readonly places: number;
    readonly outOf: number;
  }[];
  /** How many words of the node above it all its languages are known to lack. */
  readonly lost: number;
}

export interface Ancestry {
  readonly languages: readonly string[];
  /** One for each row of the table. Where a row was divided into sets, it is that of the largest. */
  readonly protoforms: readonly string[];
  readonly tree: string;
  readonly nodes: readonly TreeNode[];
  readonly etyma: readonly Etymon[];
  readonly inventory: readonly Phoneme[];
}

/** What the method finds, with daughters and sets numbered as in the table that it was given. */
export interface Found extends Pick<Ancestry, "nodes" | "etyma" | "inventory"> {
  readonly tree: Tree;
}

/** A sound is named as a rival if it is at least this likely. */
const RIVAL = 0.25;
/** A protoform of the user's is questioned where its sound is less likely than this. */
const QUESTIONED = 0.01;

function etymonOf(
  family: FamilyHypotheses,
  descent: Descent,
  beliefs: readonly Belief[],
  set: number,
): Etymon {
  const { sets, table, compared, predictions } = family;
  const { row, line, gloss, protoform: given } = table.sets[set]!;
  const write = (sound: number, reading: Reading) =>
    sound > GAP ? spelledForm([sets.sounds.segments[sound]!], reading)[0]! : "";
  const ancestral = (sound: number) => write(sound, table.reading);
  const root = [...sets.partOf(descent.ancestor.layer, set)];
  const own = beliefs.slice(sets.starts[set], sets.starts[set + 1]);
  const chances = own.map(({ states, chances }, at) => chances[states.indexOf(root[at]!)]!);
  const joined = (sounds: readonly number[]) => spaced(sounds.map(ancestral).filter(Boolean));
  const protoform = given ? spaced(spelledForm(given, table.reading)) : joined(root);

  const [best, ...others] = predictions.get(set) ?? [];
  const rivals = own.map(({ states, chances }, at) =>
    states.filter((state, x) => state !== root[at] && chances[x]! >= RIVAL),
  );
  const choice = (sounds: readonly string[]) =>
    sounds.length > 1
      ? `(${sounds.filter(Boolean).join(",")}${sounds.length > 2 && sounds.includes("") ? ",∅" : ""})`
      : sounds[0];
  const cited = given
    ? written(protoform)
    : best
      ? [best, ...others.filter(({ chance }) => chance >= RIVAL)]
          .map(({ form }) => written(joined(form)))
          .join(" ~ *")
      : root.map((sound, at) => choice([sound, ...rivals[at]!].map(ancestral))).join("");
  const witnesses = table.daughters.filter((_, language) => sets.has(sets.layers[language]!, set)).length;
  const likeliest = likeliestIn(own);
  const isQuestioned = given && witnesses > 1 && chances.some((chance) => chance < QUESTIONED);
  return {
    row,
    line,
    gloss,
    protoform,
    cited,
    given: given !== undefined,
    confidence:
      given || !protoform
        ? null
        : Math.round(100 * (best?.chance ?? chances.reduce((all, chance) => all * chance, 1))) / 100,
    ...(isQuestioned && {
      instead: joined(root.map((sound, at) => (chances[at]! < QUESTIONED ? likeliest[at]! : sound))),
    }),
    alignment: [
      root.map(ancestral),
      ...table.daughters.map(({ reading }, language) =>
        sets.has(sets.layers[language]!, set)
          ? [...sets.partOf(sets.layers[language]!, set)].map((sound) => write(sound, reading))
          : null,
      ),
    ],
    strangers: compared.strangers[set]!,
  };
}

function nodesOf({ sets, table }: FamilyHypotheses, { branches, layers, changes }: Descent): TreeNode[] {
  const named = (sound: number) =>
    sound > GAP ? letteredForm([sets.sounds.segments[sound]!], table.reading)[0]! : "";
  return branches.map(({ languages, parent }, at) => {
    const innovations = changes[at]!.flatMap((outcomes, from) => {
      const outOf = [...outcomes!.counts.values()].reduce((sum, count) => sum + count, 0);
      return [...outcomes!.counts].flatMap(([to, places]) =>
        to === from ? [] : { from: named(from), to: named(to), places, outOf },
      );
    });
    const all = [...table.sets.keys()];
    return {
      name:
        at === 0
          ? (table.ancestor ?? "Proto")
          : languages
              .map((language) => table.daughters[language]!.name)
              .sort(new Intl.Collator("en").compare)
              .join(" + "),
      languages,
      parent,
      forms: all.map((set) => (sets.has(layers[at]!, set) ? spaced(sets.wordOf(layers[at]!, set)) : null)),
      innovations: innovations.sort((a, b) => b.places - a.places),
      lost:
        at === 0
          ? 0
          : all.filter(
              (set) =>
                sets.has(layers[parent]!, set) &&
                !sets.has(layers[at]!, set) &&
                languages.every((language) => !sets.isUnknown([language], set)),
            ).length,
    };
  });
}

export function ancestryOf(family: FamilyHypotheses, descent: Descent): Found {
  const { table } = family;
  const beliefs = beliefsIn(descent);
  return {
    tree: descent.tree,
    nodes: nodesOf(family, descent),
    etyma: table.sets.map((_, set) => etymonOf(family, descent, beliefs, set)),
    inventory: inventoryOf(table, descent.ancestor),
  };
}
