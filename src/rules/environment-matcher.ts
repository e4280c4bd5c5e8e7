import type { Coded, Inventory } from "../phonology/inventory.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Syllable, SyllablePart } from "../phonology/syllables.ts";
import { SYLLABLE_PARTS, SYLLABLE_PROPERTIES } from "../phonology/syllables.ts";
import { ContextMatcher } from "./context-matcher.ts";
import type { Environment, Position, SyllableRelation, SyllableTest } from "./rule.ts";
import { SYLLABLE_OFFSETS, syllableTestsOf } from "./rule.ts";
import { SoundTables } from "./segment-table.ts";
import { matchesSound } from "./sound.ts";

export function passesSyllableTest(test: SyllableTest, syllable: Syllable | undefined): boolean {
  if (syllable === undefined) return false;
  const holds = (part: SyllablePart) => {
    const segment = syllable[part];
    return test[part]!.some((sound) =>
      sound.kind === "nothing"
        ? segment === undefined
        : segment !== undefined && matchesSound(sound, segment),
    );
  };
  return (
    SYLLABLE_PROPERTIES.every((property) => (test[property] ?? syllable[property]) === syllable[property]) &&
    SYLLABLE_PARTS.every((part) => test[part] === undefined || holds(part))
  );
}

/** Whether two segments are the same but for stress. */
export const areAlike = ({ segments, raw }: Inventory, a: number, b: number): boolean =>
  a === b || (!raw && withoutStress(segments[a]!) === withoutStress(segments[b]!));

/** One environment of a rule, readied for the words of an inventory. */
export class EnvironmentMatcher {
  private readonly left: ContextMatcher | undefined;
  private readonly right: ContextMatcher | undefined;
  private readonly syllables: readonly [SyllableRelation, SyllableTest][];
  /** Set where all that is asked is whether the target's syllable is open. */
  private readonly open: boolean | undefined;
  /** The places that must hold the same segment. */
  private readonly twins: readonly (readonly [Position, Position])[];
  private readonly isPlain: boolean;

  constructor(
    environment: Environment,
    private readonly inventory: Inventory,
  ) {
    const { left, right } = environment;
    this.left = left.length > 0 ? new ContextMatcher(left, -1, inventory) : undefined;
    this.right = right.length > 0 ? new ContextMatcher(right, 1, inventory) : undefined;
    this.syllables = syllableTestsOf(environment);
    const { in: own } = environment.syllables ?? {};
    this.open = this.syllables.length === 1 && own && Object.keys(own).length === 1 ? own.open : undefined;
    this.twins = (["left", "right"] as const).flatMap((part) =>
      environment[part].flatMap(({ same }, place) => (same ? [[{ part, place }, same] as const] : [])),
    );
    this.isPlain = this.syllables.length + this.twins.length === 0;
  }

  /** Whether it stands around the site from `start` to `end`. */
  matches(word: Coded, start: number, end: number): boolean {
    return (
      (this.right === undefined || this.right.matches(word, end)) &&
      (this.left === undefined || this.left.matches(word, start - 1)) &&
      (this.isPlain || (this.syllablesFit(word, start, end) && this.twinsAgree(word, start, end)))
    );
  }

  /** In an environment that matches, the index of the segment at a place, or -1 if it holds none. */
  locate(word: Coded, start: number, end: number, { part, place }: Position): number {
    if (part === "left") return this.left!.locate(word, start - 1, place);
    if (part === "right") return this.right!.locate(word, end, place);
    const { mark } = SoundTables.of(this.inventory);
    let at = start;
    for (let passed = 0; passed < place; ) if (!mark.at(word.charCodeAt(++at))) passed++;
    return at;
  }

  private syllablesFit(word: Coded, start: number, end: number): boolean {
    if (this.syllables.length === 0) return true;
    if (this.open !== undefined)
      return this.inventory.isOpenAt(word, start === end ? start - 1 : start) === this.open;
    const { syllables, numbers } = this.inventory.syllables(word);
    const own = numbers[start === end ? start - 1 : start] ?? 0;
    return this.syllables.every(([relation, test]) =>
      passesSyllableTest(test, syllables[own + SYLLABLE_OFFSETS[relation]]),
    );
  }

  private twinsAgree(word: Coded, start: number, end: number): boolean {
    return this.twins.every(([one, other]) => {
      const [a, b] = [this.locate(word, start, end, one), this.locate(word, start, end, other)];
      return a >= 0 && b >= 0 && areAlike(this.inventory, word.charCodeAt(a), word.charCodeAt(b));
    });
  }
}
