import { changeFeatures } from "../phonology/feature-change.ts";
import type { FeatureSpec } from "../phonology/feature-vector.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";
import { isMark, MORPHEME_BOUNDARY } from "../phonology/word.ts";
import { plainSegments } from "../rules/common-segments.ts";
import type { Output, Rule } from "../rules/rule.ts";
import { soundsOfTarget } from "../rules/rule.ts";
import { PRICES } from "../tuning.ts";
import { ChangePrices, COPY, type Ends } from "./change-prices.ts";
import { changeCues, NO_SOUND } from "./change-traits.ts";
import { Choice, type Decision, type Ledger } from "./choice.ts";
import { weightsFor } from "./default-prior.ts";
import { EnvironmentPrices } from "./environment-prices.ts";
import { exactly } from "./exact-bits.ts";
import type { Grammar } from "./grammar.ts";
import { type SoundSet, SoundSets, stressApart } from "./sound-sets.ts";

const STRESSES: readonly FeatureSpec[] = [
  { stress: true },
  { stress: false },
  { primary: true },
  { primary: false },
];

/** How many sounds a law takes and gives. To lose one sound is priced as a change of it. */
const formOf = (takes: number, gives: number) => [
  `${Math.min(takes, 3)} to ${Math.min(Math.max(gives, takes === 1 ? 1 : 0), 3)}`,
];
const FORMS = [0, 1, 2, 3].flatMap((takes) =>
  [0, 1, 2, 3].flatMap((gives) => (gives === 0 && takes < 2 ? [] : [formOf(takes, gives)])),
);

const ONE_SOUND = ["one sound"];
const RESULTS = { sound: ["sound"], copy: ["copy"], place: ["place"], agreement: ["agreement"] };

const resultOf = (output: Output | undefined) =>
  output?.variables
    ? RESULTS.agreement
    : output?.kind === "place"
      ? RESULTS.place
      : output?.kind === "copy" && !output.features
        ? RESULTS.copy
        : RESULTS.sound;

/** What an output makes of a sound that the `nth` member of its target matched. */
function outcomeOf(output: Output | undefined, from: Segment, nth: number): readonly Segment[] {
  if (!output || output.kind === "nothing") return [];
  if (output.kind === "mapping") return output.members[nth]!.map(withoutStress);
  const base = output.kind === "segment" ? withoutStress(output.segment) : from;
  return [
    output.kind !== "place" && output.features ? withoutStress(changeFeatures(base, output.features)) : base,
  ];
}

/** What a law does, as far as its price goes. */
export interface Rewriting {
  readonly bits: number;
  /** What bears on its environment. */
  readonly cues: readonly string[];
}

/**
 * The description length of laws: -log₂ of their probability under the prior. A law is written as a series of choices,
 * each among options that sum to 1, so the best of many environments cannot win by luck alone.
 */
export class PriceList {
  readonly sets: SoundSets;
  readonly changes: ChangePrices;
  readonly environments: EnvironmentPrices;
  /** The degrees of stress that the language has. */
  readonly stresses: readonly FeatureSpec[];
  readonly hasBoundaries: boolean;
  private readonly choices: Record<"form" | "target" | "result", Choice>;
  private readonly known = new WeakMap<Rule, number>();

  /** `segments` are those of the language at any time. Laws choose among the likeliest `mostClasses` of its classes. */
  constructor(
    readonly grammar: Grammar,
    segments: readonly Segment[] = plainSegments(),
    ends?: Ends,
    mostClasses = PRICES.classes,
  ) {
    const weights = weightsFor(grammar);
    const sounds = segments.filter((segment) => !isMark(segment));
    this.hasBoundaries = segments.includes(MORPHEME_BOUNDARY);
    this.sets = new SoundSets(sounds, grammar);
    this.stresses = STRESSES.slice(0, 2 * new Set(sounds.map(stressMarkOf).filter(Boolean)).size);
    this.changes = new ChangePrices(weights, this.sets.sounds, ends);
    this.environments = new EnvironmentPrices(
      weights,
      this.sets,
      this.stresses.length,
      this.hasBoundaries,
      mostClasses,
    );
    const { classes, majors } = this.environments;
    this.choices = {
      form: new Choice(weights, "form", [""], FORMS),
      target: new Choice(
        weights,
        "target",
        [""],
        [ONE_SOUND, ...[...majors, ...classes].map(({ traits }) => traits)],
      ),
      result: new Choice(weights, "result", [""], Object.values(RESULTS)),
    };
  }

  ofRule(rule: Rule): number {
    let bits = this.known.get(rule);
    if (bits === undefined) {
      bits = this.write(rule);
      this.known.set(rule, bits);
    }
    return bits;
  }

  /** The choices that write a law, to which a prior is fitted. */
  decisionsIn(rule: Rule): Decision[] {
    const decisions: Decision[] = [];
    this.write(rule, decisions);
    return decisions;
  }

  /** The target and the change, without the environment. */
  rewritingOf({ target, change }: Pick<Rule, "target" | "change">, ledger?: Ledger): Rewriting {
    const { choices, environments } = this;
    const outputs = change.filter(({ kind }) => kind !== "nothing");
    let bits = choices.form.take(formOf(target.length, outputs.length), ledger);
    if (target.length === 0) {
      const [first] = outputs;
      for (const output of outputs) bits += this.ofGain(output, ledger);
      return {
        bits,
        cues:
          first?.kind === "segment"
            ? changeCues(NO_SOUND, withoutStress(first.segment))
            : ["gain", "gain of a copy"],
      };
    }
    const tests = soundsOfTarget(target[0]!);
    const named = this.sets.namedAs(tests);
    const apart = tests.map(stressApart);
    const sets = named ? [named] : apart.map(({ plain }) => this.sets.of(plain));
    const stresses = new Set(apart.map(({ stress }) => stress));
    // The stress of a target is chosen once, for all its members.
    bits +=
      stresses.size > 1
        ? apart.length * environments.ofStress(sets[0]!, true)
        : environments.ofStress(sets[0]!, !stresses.has(""));
    bits += environments.ofListing("target", sets, ledger);
    const result = resultOf(outputs[0]);
    bits += choices.result.take(result, ledger);
    const seconds = target
      .slice(1)
      .flatMap(soundsOfTarget)
      .flatMap((test) => this.sets.of(stressApart(test).plain).members.slice(0, 1));
    const cues: (readonly string[])[] = [];
    sets.forEach((set, nth) => {
      bits += choices.target.take(set.size === "one" ? ONE_SOUND : set.traits, ledger);
      if (set.size === "one")
        bits +=
          this.changes.ofSource(set.members[0]!) +
          (this.sets.sounds.includes(set.members[0]!) ? 0 : PRICES.unattested);
      if (result !== RESULTS.sound) cues.push([set.kind, result[0]!]);
      else
        bits += this.ofChanges(
          set,
          named ? undefined : nth,
          outputs,
          seconds,
          cues,
          target.length === 1 ? ledger : undefined,
        );
    });
    if (result !== RESULTS.sound) for (const output of outputs.slice(1)) bits += this.ofGain(output);
    const shared = (cues[0] ?? []).filter((cue) => cues.every((each) => each.includes(cue)));
    for (const place of target.slice(1))
      bits +=
        place.kind === "same"
          ? PRICES.unchanged
          : environments.ofTests("target", soundsOfTarget(place), [], ledger);
    return { bits: exactly(bits), cues: shared };
  }

  private write(rule: Rule, ledger?: Ledger): number {
    const { bits, cues } = this.rewritingOf(rule, ledger);
    return exactly(bits + this.environments.ofConditions(rule, cues, ledger));
  }

  private ofGain(output: Output, ledger?: Ledger): number {
    if (output.kind !== "segment") return this.changes.gain.take(COPY, ledger);
    const sound = withoutStress(output.segment);
    ledger?.push({ choice: this.changes.gain, option: this.changes.traitsOf(NO_SOUND, sound), share: 1 });
    return this.changes.ofResult(NO_SOUND, sound);
  }

  /** The mean over the members that change, so a class is dear if it would make an unlikely change in any of them. */
  private ofChanges(
    set: SoundSet,
    nth: number | undefined,
    outputs: readonly Output[],
    seconds: readonly Segment[],
    cues: (readonly string[])[],
    ledger?: Ledger,
  ): number {
    const changes = set.members.flatMap((from, member) => {
      const to = outputs.flatMap((output) => outcomeOf(output, from, nth ?? member));
      return seconds.length === 0 && to.length === 1 && to[0] === from
        ? []
        : this.cheapestReading([from, ...seconds], to);
    });
    // Only its stress changes, or no sound of the language does.
    if (changes.length === 0) return PRICES.unattested;
    for (const { from, to } of changes) {
      const standing = this.changes.standingOf(from);
      cues.push([...changeCues(from, to), ...(standing ? [standing] : [])]);
      if (from !== to)
        ledger?.push({
          choice: this.changes.change,
          option: this.changes.traitsOf(from, to),
          share: 1 / changes.length,
        });
    }
    return changes.reduce((sum, { bits }) => sum + bits, 0) / changes.length;
  }

  /** One result continues one of the sources, as e does in e > j e. The others continue the rest, or are gained. */
  private cheapestReading(sources: readonly Segment[], results: readonly Segment[]) {
    const { changes } = this;
    const bitsOf = (from: Segment, to: Segment) =>
      from === to ? PRICES.unchanged : changes.ofResult(from, to);
    if (results.length === 0)
      return {
        from: sources[0]!,
        to: NO_SOUND,
        bits: sources.reduce((sum, from) => sum + bitsOf(from, NO_SOUND), 0),
      };
    const readings = sources.flatMap((from, i) =>
      results.map((to, j) => {
        const rest = [NO_SOUND, ...sources.toSpliced(i, 1)];
        const others = results
          .toSpliced(j, 1)
          .map((other) => Math.min(...rest.map((source) => bitsOf(source, other))));
        return { from, to, bits: others.reduce((sum, bits) => sum + bits, bitsOf(from, to)) };
      }),
    );
    return readings.reduce((best, reading) => (reading.bits < best.bits ? reading : best));
  }
}
