import { SYLLABLE_PARTS, SYLLABLE_PROPERTIES } from "../phonology/syllables.ts";
import type { Context, Environment, Neighbour, Rule } from "../rules/rule.ts";
import { isSound, SYLLABLE_OFFSETS, syllableTestsOf } from "../rules/rule.ts";
import { PRICES } from "../tuning.ts";
import { Choice, type Ledger, type Traits, type Weights } from "./choice.ts";
import { type SoundSet, type SoundSets, stressApart } from "./sound-sets.ts";

/** The kinds of place that the prior tells apart. `between` is on the left, where a vowel stands on the right. */
export type PlaceKind = "right" | "left" | "between" | "vowel" | "far" | "syllable" | "target";

const optionsOf = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, [name]])) as unknown as Record<Name, Traits>;

const CONDITIONED = optionsOf("anywhere", "conditioned");
/** How a side of an environment goes on. A `skip` is `C*`. */
const REACH = optionsOf("end", "neighbour", "skip", "repeat");
const LISTING = optionsOf("end", "edge", "sound");
const MORE = optionsOf("end", "exception", "alternative");

const NO_CUES: readonly string[] = [];
const END = ["end"];
const syllableTraits = (relation: string, asked: string) => ["test", relation, asked];
const SYLLABLE_TESTS = [
  END,
  ...["onset", "coda"].map((role) => syllableTraits("in", role)),
  ...Object.keys(SYLLABLE_OFFSETS).flatMap((relation) =>
    [...SYLLABLE_PROPERTIES, "closed", ...SYLLABLE_PARTS].map((asked) => syllableTraits(relation, asked)),
  ),
];

const isSkip = ({ anyOf: [test, other], repeat }: Context) =>
  repeat === "star" &&
  !other &&
  test?.kind === "class" &&
  test.features.syl === false &&
  Object.keys(test.features).length === 1;

/** The prices of where a law applies. Each depends on the cues of its change: voicing is cheap between vowels. */
export class EnvironmentPrices {
  /** `V` and `C`. */
  readonly majors: readonly SoundSet[];
  /** The likeliest natural classes, the likeliest first. A search tries no others. */
  readonly classes: readonly SoundSet[];
  private readonly places: readonly SoundSet[];
  private readonly choices = new Map<string, Map<string, Choice>>();
  private readonly byIdentity = new WeakMap<readonly string[], Map<string, Choice>>();

  /** `stresses` is how many degrees of stress a test can name. */
  constructor(
    private readonly weights: Weights,
    private readonly sets: SoundSets,
    private readonly stresses: number,
    hasBoundaries: boolean,
    mostClasses: number,
  ) {
    this.majors = [true, false].map((syl) => sets.of({ kind: "class", features: { syl } }));
    const ranking = new Choice(
      weights,
      "place",
      [""],
      sets.classes.map(({ traits }) => traits),
    );
    const targets = new Choice(
      weights,
      "target",
      [""],
      sets.classes.map(({ traits }) => traits),
    );
    this.classes = sets.classes
      .map((set) => ({
        set,
        bits: set.anyOf.length > 1 ? 0 : Math.min(ranking.bits(set.traits), targets.bits(set.traits)),
      }))
      .sort((a, b) => a.bits - b.bits)
      .slice(0, mostClasses)
      .map(({ set }) => set);
    const others: Neighbour[] = [
      { kind: "edge" },
      ...(hasBoundaries ? [{ kind: "boundary" } as const] : []),
      { kind: "class", features: {} },
      ...sets.sounds.map((segment): Neighbour => ({ kind: "segment", segment })),
    ];
    this.places = [...this.majors, ...this.classes, ...others.map((test) => sets.of(test))];
  }

  /** All that a law asks of the surroundings of its target. */
  ofConditions(rule: Rule, cues: readonly string[], ledger?: Ledger): number {
    const { target, left, right, syllables, or = [], except = [] } = rule;
    const roles = target.flatMap(({ role }) => role ?? []);
    const conditioned =
      left.length + right.length + roles.length + except.length > 0 || syllables !== undefined;
    let bits = this.choice("conditioned", "", cues, CONDITIONED).take(
      conditioned ? CONDITIONED.conditioned : CONDITIONED.anywhere,
      ledger,
    );
    if (!conditioned) return bits;
    bits += this.ofEnvironment(rule, roles, cues, ledger);
    const more = this.choice("more", left.length + right.length > 0 ? "after sides" : "alone", NO_CUES, MORE);
    for (const environment of or)
      bits += more.take(MORE.alternative, ledger) + this.ofSides(environment, cues);
    for (const environment of except)
      bits += more.take(MORE.exception, ledger) + this.ofSides(environment, NO_CUES);
    for (const { syllables } of [...or, ...except])
      if (syllables) bits += this.ofEnvironment({ left: [], right: [], syllables }, [], cues);
    return bits + more.take(MORE.end, ledger);
  }

  /** One place, at which any of the tests may hold. */
  ofTests(kind: PlaceKind, tests: readonly Neighbour[], cues: readonly string[], ledger?: Ledger): number {
    const named = this.sets.namedAs(tests);
    const members = named
      ? [{ set: named, stressed: false }]
      : tests
          .map(stressApart)
          .map(({ plain, stress }) => ({ set: this.sets.of(plain), stressed: stress !== "" }));
    const sounds = members.filter(({ set }) => set.kind !== "edge" || members.length === 1);
    let bits = this.ofListing(
      kind,
      members.map(({ set }) => set),
      ledger,
    );
    for (const { set, stressed } of sounds)
      bits += this.ofSet(kind, set, cues, ledger) + this.ofStress(set, stressed);
    return bits;
  }

  /** Which set, once it is known that a place names one. */
  ofSet(kind: PlaceKind, set: SoundSet, cues: readonly string[], ledger?: Ledger): number {
    const near = kind === "far" || kind === "target" ? NO_CUES : cues;
    const traitsOf = ({ values, traits, asCause }: SoundSet) =>
      values.some((value) => near.some((cue) => cue.endsWith(value))) ? asCause : traits;
    return this.choice("place", kind, near, () => this.places.map(traitsOf)).take(traitsOf(set), ledger);
  }

  /** How many members a list has. They are in no order, which saves on each. */
  ofListing(kind: PlaceKind, sets: readonly SoundSet[], ledger?: Ledger): number {
    const sounds = sets.filter((set) => set.kind !== "edge");
    const [first] = sounds;
    if (!first) return 0;
    const choice = this.choice("listing", kind === "between" ? "left" : kind, first.cues, LISTING);
    let bits = choice.take(sounds.length < sets.length ? LISTING.edge : LISTING.end, ledger);
    for (let nth = 2; nth <= sounds.length; nth++)
      bits += Math.max(0, choice.take(LISTING.sound, ledger) - Math.log2(nth));
    return bits;
  }

  /** In a language that marks stress, half of the vowels that laws name have a degree of it. */
  ofStress(set: SoundSet, named: boolean): number {
    if (named) return 1 + Math.log2(Math.max(2, this.stresses));
    return this.stresses > 0 && set.kind === "V" ? 1 : 0;
  }

  private ofEnvironment(
    environment: Environment,
    roles: readonly string[],
    cues: readonly string[],
    ledger?: Ledger,
  ) {
    let bits = this.ofSides(environment, cues, ledger);
    const stage = environment.left.length + environment.right.length > 0 ? "after sides" : "alone";
    let choice = this.choice("syllable", stage, cues, () => SYLLABLE_TESTS);
    const ask = (relation: string, asked: string) => {
      bits += choice.take(syllableTraits(relation, asked), ledger);
      choice = this.choice("syllable", "after sides", cues, () => SYLLABLE_TESTS);
    };
    for (const role of roles) ask("in", role);
    for (const [relation, test] of syllableTestsOf(environment))
      for (const [asked, value] of Object.entries(test)) {
        ask(relation, asked === "open" && !value ? "closed" : asked);
        if (typeof value !== "boolean")
          bits += this.ofTests(
            "syllable",
            value.map((sound) => (isSound(sound) ? sound : { kind: "edge" })),
            cues,
            ledger,
          );
      }
    return bits + choice.take(END, ledger);
  }

  private ofSides({ left, right }: Environment, cues: readonly string[], ledger?: Ledger): number {
    const isVowel = (test: Neighbour) => this.sets.of(stressApart(test).plain).kind === "V";
    const between = right[0] && !right[0].repeat && right[0].anyOf.every(isVowel);
    const stage = between ? "between" : right.length > 0 ? "left" : "left alone";
    return (
      this.ofSide(right, "right", "right", cues, ledger) +
      this.ofSide(left.toReversed(), stage, between ? "between" : "left", cues, ledger)
    );
  }

  /** `places` run outward from the target. */
  private ofSide(
    places: readonly Context[],
    stage: string,
    nearest: PlaceKind,
    cues: readonly string[],
    ledger?: Ledger,
  ) {
    let [bits, kind, skipped] = [0, nearest, false];
    let reach = this.choice("reach", stage, cues, REACH);
    for (const place of places) {
      if (place.repeat) {
        skipped = isSkip(place);
        bits += skipped
          ? reach.take(REACH.skip, ledger)
          : reach.take(REACH.repeat, ledger) + this.ofTests("far", place.anyOf, []);
        continue;
      }
      if (!skipped) bits += reach.take(REACH.neighbour, ledger);
      bits +=
        this.ofTests(skipped ? "vowel" : kind, place.anyOf, cues, ledger) +
        (place.role ? PRICES.unattested : 0);
      // Nothing lies beyond the edge.
      if (place.anyOf.every((test) => test.kind === "edge")) return bits;
      [kind, skipped] = ["far", false];
      reach = this.choice(
        "reach",
        nearest === "right" ? "further right" : "further left",
        cues.slice(0, 1),
        REACH,
      );
    }
    return bits + reach.take(REACH.end, ledger);
  }

  /** A cue counts by itself, and with the kind of place. */
  private choice(
    name: string,
    kind: string,
    cues: readonly string[],
    options: Record<string, Traits> | (() => Traits[]),
  ): Choice {
    const key = name + kind;
    let known = this.byIdentity.get(cues);
    if (!known) {
      known = this.choices.get(cues.join()) ?? new Map<string, Choice>();
      this.choices.set(cues.join(), known);
      this.byIdentity.set(cues, known);
    }
    let choice = known.get(key);
    if (!choice) {
      const side = kind === "between" || kind === "left alone" ? ["left"] : [];
      const kinds = kind === "" ? [] : [...side, kind];
      const all = ["", ...kinds, ...cues, ...kinds.flatMap((each) => cues.map((cue) => `${each}: ${cue}`))];
      choice = new Choice(
        this.weights,
        name,
        all,
        typeof options === "function" ? options() : Object.values(options),
      );
      known.set(key, choice);
    }
    return choice;
  }
}
