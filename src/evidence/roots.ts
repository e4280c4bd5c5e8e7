import { tally } from "../grouping.ts";
import { isVowel } from "../phonology/features.ts";
import { withoutStress } from "../phonology/stress.ts";
import { isTone } from "../phonology/tones.ts";
import { isMark, MORPHEME_BOUNDARY, type Word } from "../phonology/word.ts";
import { remember } from "../remember.ts";
import { MORPHOLOGY } from "../tuning.ts";

/** A stretch of a protoform's sounds, from `start` up to `end`. */
interface Root {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** A row, with the sounds of its protoform that are in question, counted from 0. */
export interface Sites {
  readonly word: number;
  readonly sites: readonly number[];
}

const kindOf = (sound: string) => (isTone(sound) ? "tone" : isVowel(sound) ? "vowel" : "consonant");

/** Each protoform as its morphemes, without stress. */
const morphemesOf = (word: Word): Word[] =>
  word
    .filter((segment) => segment === MORPHEME_BOUNDARY || !isMark(segment))
    .map(withoutStress)
    .join(" ")
    .split(MORPHEME_BOUNDARY)
    .map((morpheme) => morpheme.split(" ").filter(Boolean));

/**
 * The chance of a sound among those of its kind, after another. A pair of sounds is counted once for each frame that
 * it stands in, so that a usual cluster is likely, but a root does not make itself so.
 */
function soundChances(morphemes: readonly Word[]): (sound: string, after?: string) => number {
  const sounds = tally(morphemes.flat());
  const kinds = tally(morphemes.flat().map(kindOf));
  const framed = new Map(
    morphemes.flatMap((word) =>
      word
        .slice(1)
        .map(
          (sound, at) =>
            [`${word[at - 1]} ${word[at]} ${sound} ${word[at + 2]}`, [word[at]!, sound]] as const,
        ),
    ),
  );
  const pairs = tally([...framed.values()].map(([first, second]) => `${first} ${second}`));
  const totals = tally([...framed.values()].map(([first, second]) => `${first} ${kindOf(second)}`));
  return (sound, after) => {
    const alone = sounds.get(sound)! / kinds.get(kindOf(sound))!;
    if (after === undefined) return alone;
    return Math.max(
      alone,
      (pairs.get(`${after} ${sound}`)! - 1) / (totals.get(`${after} ${kindOf(sound)}`)! + 1),
    );
  };
}

/**
 * The stretches that are too rare for one word of the list to have by chance, and that so many have that they must
 * be one root. A stretch is lengthened only while it recurs.
 */
function sharedStretches(morphemes: readonly Word[]): Set<string> {
  const chanceOf = soundChances(morphemes);
  const shared = new Set<string>();
  let growing = morphemes.flatMap((morpheme) =>
    morpheme.map((_, at) => ({
      morpheme,
      end: at,
      text: "",
      expected: MORPHOLOGY.places * morphemes.length,
    })),
  );
  while (growing.length > 0) {
    const owners = new Map<string, Set<Word>>();
    for (const stretch of growing) {
      const sound = stretch.morpheme[stretch.end++]!;
      stretch.expected *= chanceOf(sound, stretch.text ? stretch.morpheme[stretch.end - 2] : undefined);
      stretch.text += `${sound} `;
      remember(owners, stretch.text, () => new Set()).add(stretch.morpheme);
    }
    growing = growing.filter(({ morpheme, end, text, expected }) => {
      const { size } = owners.get(text)!;
      // The Poisson chance of the other words, without its factor e to the minus `expected`.
      let chance = 1;
      for (let others = 1; expected < 1 && others < size && chance > 0; others++) chance *= expected / others;
      if (chance < MORPHOLOGY.sharedByChance) shared.add(text);
      return size > 1 && end < morpheme.length;
    });
  }
  return shared;
}

/** Tells which words of a list are compounds or derivatives of one root, marked or not. */
export class Roots {
  private readonly morphemes: readonly (readonly Word[])[];
  private readonly shared: ReadonlySet<string>;
  private readonly roots = new Map<number, Root[]>();

  constructor(protoforms: readonly Word[]) {
    this.morphemes = protoforms.map(morphemesOf);
    const distinct = new Map(this.morphemes.flat().map((morpheme) => [morpheme.join(" "), morpheme]));
    this.shared = sharedStretches([...distinct.values()]);
  }

  /** How many of some words have a site in a root that no shorter one has shown. */
  count(words: readonly Sites[]): number {
    const seen = new Set<string>();
    const keyed = words.map((each) => ({ ...each, key: this.morphemes[each.word]!.join("+") }));
    keyed.sort(
      (a, b) =>
        a.key.length - b.key.length ||
        (a.key < b.key ? -1 : Number(a.key > b.key)) ||
        `${a.sites}`.localeCompare(`${b.sites}`, "en"),
    );
    return keyed.filter(({ word, sites, key }) => {
      const names = sites.map((site) =>
        this.rootsOf(word).flatMap(({ text, start, end }) =>
          start <= site && site < end ? `${site - start} ${text}` : [],
        ),
      );
      const isNew =
        !seen.has(key) && (names.length === 0 || names.some((some) => !some.some((name) => seen.has(name))));
      for (const name of [key, ...names.flat()]) seen.add(name);
      return isNew;
    }).length;
  }

  private rootsOf(word: number): Root[] {
    return remember(this.roots, word, () => {
      const roots: Root[] = [];
      let offset = 0;
      for (const morpheme of this.morphemes[word]!) {
        for (let start = 0; start < morpheme.length; start++)
          for (let [end, text] = [start + 1, ""]; end <= morpheme.length; end++) {
            text += `${morpheme[end - 1]} `;
            if (end - start === morpheme.length || this.shared.has(text))
              roots.push({ text, start: offset + start, end: offset + end });
          }
        offset += morpheme.length;
      }
      return roots;
    });
  }
}
