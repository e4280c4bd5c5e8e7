import { groupBy } from "../../grouping.ts";
import { hasFeatures, isVowel } from "../../phonology/features.ts";
import { stressMarkOf } from "../../phonology/stress.ts";
import { clustersAmong, type Onsets, SYLLABLE_PARTS } from "../../phonology/syllables.ts";
import { isTone } from "../../phonology/tones.ts";
import { isMark, type Segment, SYLLABLE_DOT } from "../../phonology/word.ts";
import type { SyllableRelation, SyllableTest } from "../rule.ts";
import { isSound } from "../rule.ts";
import { membersOf } from "./cases.ts";
import type { Marking, Test } from "./marking.ts";
import { signsPlace, starOf } from "./places.ts";
import { asCoda, SYLLABLE_EDGE } from "./signs.ts";
import type { ListedPlace, Members, Sides } from "./step.ts";

// What phonology/syllables.ts does, in steps that any tool has. Property tests hold the two equal.

const before = (...right: ListedPlace[]): Sides => ({ left: [], right });
const after = (...left: ListedPlace[]): Sides => ({ left, right: [] });

const WORD_EDGE: Members = { sounds: [], edge: true };
const BREAK = signsPlace(SYLLABLE_EDGE);
const BREAKS = starOf(BREAK);
const WITHIN_SYLLABLE = [SYLLABLE_EDGE];

export const isConsonant = (segment: Segment): boolean =>
  !isVowel(segment) && !isTone(segment) && !isMark(segment);

const isLong = (segment: Segment) => hasFeatures(segment, { long: true });

/** Marks the syllables of a word, and tests them. */
export class SyllableMarks {
  private readonly sounds: readonly Segment[];
  private readonly any: Members;
  private readonly vowel: Members;
  private readonly other: Members;
  private readonly consonant: Members;
  private readonly tone: Members;

  /** `codas` are the consonants that will be tagged where they close a syllable. */
  constructor(
    private readonly marking: Marking,
    alphabet: readonly Segment[],
    private readonly codas: readonly Segment[] = [],
  ) {
    this.sounds = alphabet.filter((segment) => !isMark(segment));
    this.any = { ...this.having(() => true), name: "[]" };
    this.vowel = { ...this.having(isVowel), name: "V" };
    this.other = this.having((segment) => !isVowel(segment));
    this.consonant = this.having(isConsonant);
    this.tone = this.having(isTone);
  }

  /** Puts a mark into each gap at which a syllable begins or ends. */
  divide(dividers: readonly string[], onsets: Onsets): void {
    const { marking, any, vowel, other, consonant, tone } = this;
    const mark = marking.newMark(SYLLABLE_EDGE);
    const remove = (test: Test) => test(mark, "");
    // Clusters that differ only in their first sound are one environment.
    const clusters = groupBy(clustersAmong(consonant.sounds, onsets), (places) => places.slice(1).join(";"));
    const clusterStarts = [...clusters.values()].map((alike) =>
      before(
        { sounds: [...new Set(alike.flatMap(([first]) => first!))] },
        ...alike[0]!.slice(1).map((sounds) => ({ sounds })),
        vowel,
      ),
    );
    marking.put([mark], [before(vowel), before(consonant, vowel), ...clusterStarts]);
    // The longest onset wins, and the first syllable begins with the word.
    remove(marking.matching([after(starOf(consonant), BREAK)]));
    remove(marking.matching([after(starOf(other), WORD_EDGE)]));

    const dots = dividers.filter((divider) => divider === SYLLABLE_DOT);
    const showsSyllables = { sounds: tone.sounds, signs: dots };
    if (tone.sounds.length + dots.length > 0) {
      const hiatus = marking.matching([{ left: [vowel], right: [vowel] }], dividers);
      const elsewhere = marking.matching([
        after(starOf(any), showsSyllables),
        before(starOf(any), showsSyllables),
      ]);
      remove(marking.allOf([hiatus, elsewhere]));
    }
    if (dots.length > 0) this.followDots();

    const first = marking.newMark();
    marking.put([first], [before(any)]);
    marking.matching([after(WORD_EDGE)])(first, mark);
    marking.clear([first]);
    marking.put([mark], [before(WORD_EDGE)]);
    marking.put([mark], [before(signsPlace(...dividers), BREAK)]);
  }

  /** Tags each of the `codas` that follows the vowel of its syllable. */
  tagCodas(): void {
    const tagging = this.codas.map((consonant) => [consonant, [asCoda(consonant)]] as const);
    this.marking.change(tagging, after(starOf(this.other), this.vowel), WITHIN_SYLLABLE);
  }

  /** Holds at a site if its own syllable, or the one beside it, passes the test. */
  test(relation: SyllableRelation, test: SyllableTest, inserts: boolean): Test {
    const { marking } = this;
    return (from, to) => {
      const [untested, passed] = [marking.newMark(), marking.newMark()];
      marking.put([untested], [after(BREAK)]);
      this.passing(test)(untested, passed);
      marking.matching(this.reaching(relation, signsPlace(passed), inserts), WITHIN_SYLLABLE)(from, to);
      marking.clear([untested, passed]);
    };
  }

  private having(test: (segment: Segment) => boolean): Members {
    return { sounds: [...this.sounds.filter(test), ...this.codas.filter(test).map(asCoda)] };
  }

  /** Between two vowels with just one dot, the syllable begins after the dot. */
  private followDots(): void {
    const { marking, any, vowel } = this;
    const dot = signsPlace(SYLLABLE_DOT);
    const plain = [starOf(this.other), vowel];
    const dotted = [starOf(this.other), dot, ...plain];
    const eitherSide = [
      { left: dotted, right: plain },
      { left: plain, right: dotted },
    ];
    marking.matching(eitherSide, [SYLLABLE_DOT])(SYLLABLE_EDGE, "");
    const candidate = marking.newMark();
    marking.put([candidate], [before(any)]);
    marking.matching([{ left: [dot, ...plain], right: plain }], [SYLLABLE_DOT])(candidate, SYLLABLE_EDGE);
    marking.clear([candidate]);
  }

  /** The ways from a site to a mark at the start of the syllable. An insertion is in that of the sound before it. */
  private reaching(relation: SyllableRelation, mark: ListedPlace, inserts: boolean): Sides[] {
    const { any } = this;
    const rest = starOf(any);
    const toSound = inserts ? [BREAKS, any] : [];
    const toNext = [rest, BREAK, mark, BREAKS, any];
    if (relation === "after") return [after(...toSound, rest, BREAK, BREAKS, any, rest, mark)];
    const [usual, atStart] =
      relation === "in"
        ? [after(...toSound, rest, mark), after(mark, BREAKS, WORD_EDGE)]
        : [
            { left: toSound, right: toNext },
            { left: [BREAKS, WORD_EDGE], right: [BREAKS, any, ...toNext] },
          ];
    return inserts ? [usual, atStart] : [usual];
  }

  /** Holds at the start of a syllable that passes the test. */
  private passing(test: SyllableTest): Test {
    const { marking, any, vowel, other, consonant, tone } = this;
    const beginning = (...ways: ListedPlace[][]) =>
      marking.matching(
        ways.map((places) => before(BREAKS, ...places)),
        WITHIN_SYLLABLE,
      );
    const nucleus = [starOf(other), vowel];
    const closed = [
      [...nucleus, starOf(any), consonant],
      [any, starOf(any), BREAK, BREAKS, this.having((segment) => !isVowel(segment) && isLong(segment))],
    ];
    const long = this.having((s) => isVowel(s) && (isLong(s) || hasFeatures(s, { diphthong: true })));
    const stressed = this.having((segment) => isVowel(segment) && stressMarkOf(segment) !== "");
    const properties = [
      [test.open === undefined ? undefined : !test.open, beginning(...closed)],
      [test.heavy, beginning(...closed, [...nucleus, vowel], [starOf(other), long])],
      [test.stressed, beginning([starOf(any), stressed])],
    ] as const;

    const notTone = this.having((segment) => !isTone(segment));
    const parts = {
      initial: [isConsonant, (place: Members) => [starOf(tone), place]],
      vowel: [isVowel, (place: Members) => [starOf(other), place]],
      final: [isConsonant, (place: Members) => [...nucleus, starOf(any), place, starOf(tone), BREAK]],
      tone: [isTone, (place: Members) => [starOf(notTone), place]],
    } as const;
    const partTests = SYLLABLE_PARTS.flatMap((part) => {
      const [isOfKind, way] = parts[part];
      const sounds = test[part];
      if (!sounds) return [];
      const members = new Set(membersOf(sounds.filter(isSound), this.sounds, false));
      const holding = (fits: boolean) =>
        beginning(way(this.having((segment) => isOfKind(segment) && members.has(segment) === fits)));
      // To have one of these or none is to have none of the others.
      return [sounds.every(isSound) ? ([true, holding(true)] as const) : ([false, holding(false)] as const)];
    });
    const wanted = (value: boolean) =>
      [...properties, ...partTests].flatMap(([holds, each]) => (holds === value ? each : []));
    return marking.allOf(wanted(true), wanted(false));
  }
}
