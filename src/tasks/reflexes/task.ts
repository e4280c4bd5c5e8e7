import { distance } from "fastest-levenshtein";
import { LRUCache } from "lru-cache";
import { type Evidence, evidenceFor } from "../../evidence/evidence.ts";
import type { Pair } from "../../formats/pair.ts";
import { type Reading, shownForm } from "../../formats/reading.ts";
import { learnAlignmentCosts } from "../../phonology/alignment.ts";
import { Inventory } from "../../phonology/inventory.ts";
import { withoutStress } from "../../phonology/stress.ts";
import { spaced, type Word } from "../../phonology/word.ts";
import { Catalogue } from "../../search/catalogue.ts";
import { Derivation } from "../../search/derivation.ts";
import { Differences } from "../../search/differences.ts";
import { draftEdits } from "../../search/drafting.ts";
import type { Ground } from "../../search/ground.ts";
import { type Hypothesis, type Law, rulesOf } from "../../search/hypothesis.ts";
import { PriceList } from "../../search/price.ts";
import { revisionGoals } from "../../search/revision-goals.ts";
import type { SearchSettings } from "../../search/settings.ts";
import { soundGoalFor, soundGoals } from "../../search/sound-goals.ts";
import { spelledOut } from "../../search/spelling-out.ts";
import { Targets } from "../../search/targets.ts";
import type { Assessment, CreateTask, DraftRequest, Effort, Task } from "../task.ts";
import { Cost } from "./cost.ts";
import { type Standing, standingOf } from "./standing.ts";

export interface ReflexData {
  readonly pairs: readonly Pair[];
  readonly reading: Reading;
  /** The cascade to start from. */
  readonly laws?: readonly Law[];
}

/** The further reflexes have drifted, the more a wholesale deletion would seem to gain, and the more it must risk. */
function leanOf(pairs: readonly Pair[]): number {
  const inventory = new Inventory();
  const drift = ({ protoform, reflex }: Pair) =>
    distance(inventory.encode(protoform.map(withoutStress)), inventory.encode(reflex.map(withoutStress))) /
    Math.max(reflex.length, 1);
  return Math.min(
    1,
    0.25 + (0.55 * pairs.reduce((sum, pair) => sum + drift(pair), 0)) / Math.max(pairs.length, 1),
  );
}

/** Protoforms and their reflexes: the task of `verner induce`. */
class Reflexes implements Task<Evidence> {
  readonly effort: Effort;
  readonly start: Hypothesis;
  readonly reading: Reading;
  private readonly inventory = new Inventory();
  private readonly targets: Targets;
  private readonly prices: PriceList;
  private readonly size: number;
  private readonly cost: Cost;
  private readonly standings = new LRUCache<Hypothesis, Standing>({ max: 24 });
  private readonly grounds = new WeakMap<Standing, Ground>();
  private readonly bare: Standing;
  /** The standing that was last worked on, which is most often near the next. */
  private latest: Standing;
  private learner?: { catalogue: Catalogue; differences: Differences };

  constructor(
    private readonly data: ReflexData,
    private readonly settings: SearchSettings,
  ) {
    const { pairs, reading, laws = [] } = data;
    const { inventory } = this;
    this.reading = reading;
    this.start = { laws, lexicon: {} };
    // A row that is repeated is no further evidence.
    const seen = new Set<string>();
    const rows = pairs.map(({ protoform, reflex }) => `${spaced(protoform)}>${spaced(reflex)}`);
    const weights = rows.map((row) =>
      Number(settings.rulePrice === 0 || (!seen.has(row) && !!seen.add(row))),
    );
    const costs = learnAlignmentCosts(pairs.map(({ protoform, reflex }) => [protoform, reflex]));
    this.targets = new Targets(
      inventory,
      pairs.map(({ reflex, otherReflexes = [] }) => [reflex, ...otherReflexes]),
      {
        shown: (segment) => shownForm([segment], reading)[0],
        graded: settings.rulePrice > 0,
        lean: Number(process.env.LEAN ?? leanOf(pairs)),
        weights,
        costs: process.env.NOLEARN ? undefined : costs,
      },
    );
    const inputs = pairs.map(({ protoform, otherProtoforms = [] }, example) =>
      [protoform, ...otherProtoforms]
        .map((spelling) => inventory.encode(spelling))
        .reduce((a, b) => (this.targets.error(example, b) < this.targets.error(example, a) ? b : a)),
    );
    this.bare = standingOf(Derivation.of(this.targets, inputs));
    this.latest = this.bare;
    this.prices = new PriceList(settings.grammar, inventory.segments);
    const size = pairs.reduce((sum, { reflex }, example) => sum + reflex.length * weights[example]!, 0);
    this.size = size;
    this.cost = new Cost(size, settings.rulePrice);
    this.effort = {
      steps: Number(process.env.STEPS ?? 400),
      goalsPerStep: Number(process.env.GOALS ?? 12),
      patience: Number(process.env.PATIENCE ?? 6),
      repairs: Number(process.env.REPAIRS ?? 1),
      stacking: true,
      stopWhenSolved: false,
    };
  }

  examples(hypothesis: Hypothesis) {
    const { inputs, outputs } = this.standing(hypothesis).derivation;
    const { inventory, targets } = this;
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
    const bits = derivation.rules.reduce((sum, rule) => sum + this.prices.ofRule(rule), 0);
    const reward = this.bare.distance === 0 ? Number(distance === 0) : 1 - distance / this.bare.distance;
    return { cost: this.cost.of(derivation.error, bits), reward, distances, key: String(key) };
  }

  segmentsAt(hypothesis: Hypothesis, at: number) {
    return [...new Set([0, at].flatMap((law) => this.segmentsBefore(hypothesis, law)))].sort();
  }

  decompose(hypothesis: Hypothesis) {
    const ground = this.ground(hypothesis);
    return [...soundGoals(ground), ...revisionGoals(ground)];
  }

  goalFor(hypothesis: Hypothesis, { from, to }: { from: Word; to: Word }) {
    return soundGoalFor(from, to, this.ground(hypothesis));
  }

  draft(hypothesis: Hypothesis, request: DraftRequest) {
    return draftEdits(request, this.ground(hypothesis));
  }

  conclude(hypothesis: Hypothesis) {
    const { pairs, reading } = this.data;
    const rules = spelledOut(hypothesis.laws, (at) => this.segmentsBefore(hypothesis, at));
    const segments = [
      ...new Set(
        pairs.flatMap(({ protoform, otherProtoforms = [] }) => [protoform, ...otherProtoforms].flat()),
      ),
    ].sort();
    return { ruleFile: { rules, reading, segments }, findings: evidenceFor(rules, pairs, reading) };
  }

  private segmentsBefore(hypothesis: Hypothesis, law: number) {
    return this.standing(hypothesis)
      .derivation.codesBefore(law)
      .map((code) => this.inventory.segments[code]!);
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
      this.learner ??= this.prepare();
      const { catalogue, differences } = this.learner;
      this.grounds.set(standing, {
        laws: hypothesis.laws,
        derivation,
        differences: differences.left(derivation),
        catalogue,
        bit: this.cost.bit(derivation.error),
        caution:
          this.settings.rulePrice === 0
            ? 0
            : (Number(process.env.CAUTION ?? 4) * derivation.error) / this.size,
        maxRules: this.settings.maxRules,
      });
    }
    return this.grounds.get(standing)!;
  }

  /** Only a search needs these, so reading a finished run does not pay for them. */
  private prepare() {
    const pairs = this.data.pairs.map(
      ({ protoform, reflex }) => [protoform, shownForm(reflex, this.reading)] as const,
    );
    return {
      catalogue: new Catalogue(
        this.inventory,
        pairs.flat(2),
        this.prices,
        Number(process.env.CLASSES ?? 250),
      ),
      differences: new Differences(this.targets, learnAlignmentCosts(pairs)),
    };
  }
}

export const createTask: CreateTask<Evidence> = (data, settings) =>
  new Reflexes(data as ReflexData, settings);
