import { inChartOrder } from "../phonology/chart-order.ts";
import { AT, FEATURES } from "../phonology/feature-vector.ts";
import { hasFeatures, vectorOf } from "../phonology/features.ts";
import { spellingOf } from "../phonology/spelling.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";
import type { Neighbour } from "../rules/rule.ts";
import { isSound } from "../rules/rule.ts";
import { matchesSound } from "../rules/sound.ts";
import { describe, valueName } from "./change-traits.ts";
import type { Traits } from "./choice.ts";
import type { Grammar } from "./grammar.ts";
import { classesAmong } from "./natural-classes.ts";

/** Something that one place of a law can ask for, stress aside: a sound, a class, or the edge of the word. */
export interface SoundSet {
  readonly anyOf: readonly Neighbour[];
  readonly members: readonly Segment[];
  readonly size: "one" | "class" | "all" | "mark";
  readonly kind: string;
  /** The values of features that all its members have, and most sounds of their kind lack. */
  readonly values: readonly string[];
  /** What bears on whether a list goes on after it. */
  readonly cues: readonly string[];
  readonly traits: Traits;
  /** The same, where it has a value that the change brings. */
  readonly asCause: Traits;
}

/** Both values of these pick out a class. Of the other features, the minus means only "all the rest". */
const TWO_SIDED = new Set([AT.son, AT.voice, AT.cont, AT.high, AT.anterior, AT.tense, AT.cons]);
/** Every vowel has these, which says nothing of any one of them. */
const VOCALIC = new Set([AT.syl, AT.approx, AT.cons, AT.son]);

function sharedValues(members: readonly Segment[], kind: string): string[] {
  const vectors = members.map(vectorOf);
  return FEATURES.flatMap((_, at) => {
    const value = vectors[0]?.[at] ?? 0;
    const tells = (value === 1 || (value === -1 && TWO_SIDED.has(at))) && !(kind === "V" && VOCALIC.has(at));
    return tells && vectors.every((vector) => vector[at] === value) ? valueName(at, value) : [];
  });
}

function kindOf(members: readonly Segment[]): string {
  const kinds = new Set(members.map((member) => describe(member).kind));
  if (kinds.size === 1) return [...kinds][0]!;
  const isVocoid = (member: Segment) => hasFeatures(member, { cons: false, son: true });
  return members.length > 0 && members.every(isVocoid) ? "vocoid" : "mixed";
}

const STRESS_FEATURES: readonly string[] = ["stress", "primary"];

/** A test without what it says of stress, and whether it says anything. */
export function stressApart(test: Neighbour): { plain: Neighbour; stress: string } {
  if (!isSound(test)) return { plain: test, stress: "" };
  const entries = Object.entries(test.features ?? {});
  const rest = entries.filter(([name]) => !STRESS_FEATURES.includes(name));
  const mark = test.kind === "segment" ? stressMarkOf(test.segment) : "";
  const stress = mark + entries.filter(([name]) => STRESS_FEATURES.includes(name)).join();
  if (stress === "") return { plain: test, stress };
  const features = Object.fromEntries(rest);
  if (test.kind === "class")
    return { plain: { kind: "class", features: { syl: true, ...features } }, stress };
  return {
    plain: { kind: "segment", segment: withoutStress(test.segment), ...(rest.length > 0 && { features }) },
    stress,
  };
}

/** The sets of one language's sounds that laws can name. */
export class SoundSets {
  /** In the order of the chart, and without stress. */
  readonly sounds: readonly Segment[];
  /** The natural classes, and those that the user has named. */
  readonly classes: readonly SoundSet[];
  private readonly named: readonly SoundSet[];
  private readonly known = new Map<string, SoundSet>();
  private readonly knownTests = new WeakMap<Neighbour, SoundSet>();

  constructor(segments: readonly Segment[], grammar: Grammar) {
    this.sounds = [...new Set(segments.map(withoutStress))].sort(inChartOrder);
    this.named = grammar.classes.map(({ members }) => {
      const anyOf = members.map((segment): Neighbour => ({ kind: "segment", segment }));
      return setOf(anyOf, members, "class", ["feature"]);
    });
    const natural = classesAmong(this.sounds, grammar).map((features) =>
      this.of({ kind: "class", features }),
    );
    this.classes = [...this.named, ...natural];
  }

  /** The user's class with just these members. */
  namedAs(tests: readonly Neighbour[]): SoundSet | undefined {
    return this.named.find(
      ({ members }) =>
        members.length === tests.length &&
        tests.every((test) => test.kind === "segment" && members.includes(test.segment)),
    );
  }

  /** For a test that says nothing of stress. */
  of(test: Neighbour): SoundSet {
    let set = this.knownTests.get(test);
    if (!set) {
      const key = JSON.stringify(test);
      set = this.known.get(key) ?? this.describe(test);
      this.known.set(key, set);
      this.knownTests.set(test, set);
    }
    return set;
  }

  private describe(test: Neighbour): SoundSet {
    if (!isSound(test)) {
      const traits = [test.kind];
      return {
        anyOf: [test],
        members: [],
        size: "mark",
        kind: test.kind,
        values: [],
        cues: traits,
        traits,
        asCause: traits,
      };
    }
    const members = this.sounds.filter((sound) => matchesSound(test, sound));
    if (test.kind === "segment") {
      const sound = members[0] ?? test.segment;
      const { manner } = describe(sound);
      return setOf([test], [sound], "one", [
        `one ${manner}`,
        ...(spellingOf(sound)?.marks.length ? ["one with a diacritic"] : []),
      ]);
    }
    const { syl, ...features } = test.features;
    const names = Object.entries(features).map(([name, value]) => `named ${value ? "+" : "-"}${name}`);
    if (names.length === 0) return setOf([test], members, "all", []);
    return setOf([test], members, "class", [...names, ...names.map(() => "feature")]);
  }
}

function setOf(
  anyOf: readonly Neighbour[],
  members: readonly Segment[],
  size: SoundSet["size"],
  more: Traits,
): SoundSet {
  const kind = kindOf(members);
  const values = size === "all" && kind !== "V" ? [] : sharedValues(members, kind);
  const traits = [size, kind, `${size} ${kind}`, ...more, ...(size === "all" ? [] : values)];
  return {
    anyOf,
    members,
    size,
    kind,
    values,
    cues: [`${size} ${kind}`],
    traits,
    asCause: [...traits, "cause", `${size} cause`],
  };
}
