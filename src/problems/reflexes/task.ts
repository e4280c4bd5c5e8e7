import { LRUCache } from "lru-cache";
import { Derivation } from "../../derivation/derivation.ts";
import { type Evidence, evidenceFor } from "../../evidence/evidence.ts";
import type { Pair } from "../../formats/pair.ts";
import type { Reading } from "../../formats/reading.ts";
import { Catalogue } from "../../learning/catalogue.ts";
import { Differences } from "../../moves/differences.ts";
import { draftEdits } from "../../moves/drafting.ts";
import type { Ground } from "../../moves/ground.ts";
import { revisionGoals } from "../../moves/revision-goals.ts";
import { soundGoalFor, soundGoals } from "../../moves/sound-goals.ts";
import { spelledOut } from "../../moves/spelling-out.ts";
import { PriceList } from "../../objective/price.ts";
import type { Word } from "../../phonology/word.ts";
import { type Hypothesis, type Law, rulesOf } from "../../search/hypothesis.ts";
import type { DraftRequest, Move } from "../../search/move.ts";
import type { SearchSettings } from "../../search/settings.ts";
import type { Assessment, CreateTask, Effort, Task } from "../task.ts";
import { type Corpus, corpusOf } from "./corpus.ts";
import { Cost } from "./cost.ts";
import { type Standing, standingOf } from "./standing.ts";

export interface ReflexData {
  readonly pairs: readonly Pair[];
  readonly reading: Reading;
  /** The cascade to start from. */
  readonly laws?: readonly Law[];
}

/** The learner's time goes by the number of classes, and the dearest are seldom the true ones. */
const CLASSES_AT_MOST = 250;
/** While much is unexplained, only laws with few exceptions are drafted. */
const CAUTION = 4;

/** Protoforms and their reflexes: the task of `verner induce`. */
class Reflexes implements Task<Evidence> {
  readonly effort: Effort = {
    steps: 400,
    goalsPerStep: 12,
    patience: 6,
    repairs: 1,
    stacking: true,
    stopWhenSolved: false,
  };
  readonly start: Hypothesis;
  readonly moves: readonly Move[] = [
    {
      name: "environments",
      description: "For one goal, separates the places that must change from those that must not.",
      goals: (hypothesis) => this.goals(hypothesis),
      draft: (hypothesis, request) => this.draft(hypothesis, request),
    },
  ];
  readonly reading: Reading;
  private readonly corpus: Corpus;
  private readonly prices: PriceList;
  private readonly cost: Cost;
  private readonly standings = new LRUCache<Hypothesis, Standing>({ max: 24 });
  private readonly grounds = new WeakMap<Standing, Ground>();
  private readonly bare: Standing;
  /** The standing that was last worked on, which is most often near the next. */
  private latest: Standing;
  private readonly differences: Differences;
  /** Only a search needs it, so reading a finished run does not pay for it. */
  private catalogue?: Catalogue;

  constructor(
    private readonly data: ReflexData,
    private readonly settings: SearchSettings,
  ) {
    const { pairs, reading, laws = [] } = data;
    this.reading = reading;
    this.start = { laws, lexicon: {} };
    this.corpus = corpusOf(pairs, reading, settings.rulePrice > 0);
    const { targets, inputs, costs, segments, size } = this.corpus;
    this.bare = standingOf(Derivation.of(targets, inputs));
    this.latest = this.bare;
    this.prices = new PriceList(settings.grammar, segments);
    this.cost = new Cost(size, settings.rulePrice);
    this.differences = new Differences(targets, costs);
  }

  examples(hypothesis: Hypothesis) {
    const { inputs, outputs } = this.standing(hypothesis).derivation;
    const { inventory, targets } = this.corpus;
    return outputs.map((output, example) => ({
      input: inventory.decode(inputs[example]!),
      output: inventory.decode(targets.shown(output)),
      target: inventory.decode(targets.nearest(example, output)),
      gloss: this.data.pairs[example]!.gloss,
    }));
  }

  assess(hypothesis: Hypothesis, parent?: Hypothesis): Assessment {
    const { derivation, distances, distance, key } = parent
      ? this.derive(hypothesis, this.standing(parent))
      : this.standing(hypothesis);
    const bits = hypothesis.laws.reduce((sum, law) => sum + this.prices.ofLaw(law), 0);
    const reward = this.bare.distance === 0 ? Number(distance === 0) : 1 - distance / this.bare.distance;
    return { cost: this.cost.of(derivation.error, bits), reward, distances, key: String(key) };
  }

  segmentsAt(hypothesis: Hypothesis, at: number) {
    return [...new Set([0, at].flatMap((law) => this.segmentsBefore(hypothesis, law)))].sort();
  }

  private goals(hypothesis: Hypothesis) {
    const ground = this.ground(hypothesis);
    return [...soundGoals(ground), ...revisionGoals(ground)];
  }

  goalFor(hypothesis: Hypothesis, { from, to }: { from: Word; to: Word }) {
    return soundGoalFor(from, to, this.ground(hypothesis));
  }

  private draft(hypothesis: Hypothesis, request: DraftRequest) {
    return draftEdits(request, this.ground(hypothesis));
  }

  conclude(hypothesis: Hypothesis) {
    const { pairs, reading } = this.data;
    const rules = spelledOut(hypothesis.laws, (at) => this.segmentsBefore(hypothesis, at));
    return {
      ruleFile: { rules, reading, segments: this.corpus.ancestral },
      findings: evidenceFor(rules, pairs, reading),
    };
  }

  private segmentsBefore(hypothesis: Hypothesis, law: number) {
    return this.standing(hypothesis)
      .derivation.codesBefore(law)
      .map((code) => this.corpus.inventory.segments[code]!);
  }

  private derive(hypothesis: Hypothesis, base: Standing): Standing {
    return standingOf(base.derivation.under(rulesOf(hypothesis)), base);
  }

  private standing(hypothesis: Hypothesis): Standing {
    this.latest = this.standings.get(hypothesis) ?? this.derive(hypothesis, this.latest);
    this.standings.set(hypothesis, this.latest);
    return this.latest;
  }

  private ground(hypothesis: Hypothesis): Ground {
    const standing = this.standing(hypothesis);
    if (!this.grounds.has(standing)) {
      const { derivation } = standing;
      const { inventory, segments, targets, size } = this.corpus;
      this.catalogue ??= new Catalogue(inventory, segments, this.prices, CLASSES_AT_MOST);
      this.grounds.set(standing, {
        laws: hypothesis.laws,
        derivation,
        differences: this.differences.left(derivation),
        catalogue: this.catalogue,
        bit: this.cost.bit(derivation.error),
        caution: targets.graded ? (CAUTION * derivation.error) / size : 0,
        maxRules: this.settings.maxRules,
      });
    }
    return this.grounds.get(standing)!;
  }
}

export const createTask: CreateTask<Evidence> = (data, settings) =>
  new Reflexes(data as ReflexData, settings);
