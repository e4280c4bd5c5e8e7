import { LRUCache } from "lru-cache";
import { Derivation, hashOf } from "../../derivation/derivation.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { evidenceFor } from "../../evidence/full-evidence.ts";
import type { Pair } from "../../formats/pair.ts";
import type { Reading } from "../../formats/reading.ts";
import type { Json } from "../../json.ts";
import { Catalogue } from "../../learning/catalogue.ts";
import type { MoveContext } from "../../moves/context.ts";
import { Differences } from "../../moves/differences.ts";
import { lawMoves } from "../../moves/law-moves.ts";
import { soundGoalFor } from "../../moves/sound-goals.ts";
import type { Corpus } from "../../objective/corpus.ts";
import { distanceIn, sharedCorpus } from "../../objective/corpus.ts";
import { PriceList } from "../../objective/price.ts";
import type { Residual } from "../../objective/residual.ts";
import { AdaptiveResidual, SummedResidual } from "../../objective/residual.ts";
import type { Segment, Word } from "../../phonology/word.ts";
import { type Hypothesis, type Law, rulesOf } from "../../search/hypothesis.ts";
import type { SearchSettings } from "../../search/settings.ts";
import { DRAFTING, EFFORT } from "../../tuning.ts";
import type { Assessment, CreateTask, Effort, Task, TaskSpec } from "../task.ts";
import { relatednessNotices } from "./notices.ts";

export interface ReflexData {
  readonly pairs: readonly Pair[];
  readonly reading: Reading;
  /** The names of the ancestor and the daughter, where the file gives them. */
  readonly languages?: readonly [string, string];
  /** The cascade to start from. */
  readonly laws?: readonly Law[];
}

/** At a price of 0, length only breaks ties. */
const TIE_BREAK = 0.002;

/** A cascade's residual, with the paper's measure of it. */
interface Measured {
  readonly residual: Residual;
  readonly distances: Uint16Array;
  readonly distance: number;
  /** A sum of hashes of the outputs, so that it can be kept up word by word. */
  readonly key: number;
}

/** Protoforms and their reflexes: the task of `verner induce`. */
class Reflexes implements Task<Evidence> {
  readonly effort: Effort;
  readonly start: Hypothesis;
  readonly moves = lawMoves((hypothesis) => this.context(hypothesis));
  readonly reading: Reading;
  readonly notices: readonly string[];
  private readonly corpus: Corpus;
  private readonly prices: PriceList;
  private readonly bit: number;
  private readonly measures = new LRUCache<Hypothesis, Measured>({ max: 24 });
  private readonly contexts = new WeakMap<Measured, MoveContext>();
  private readonly lawless: Measured;
  /** The one that was last worked on, which is most often near the next. */
  private latest: Measured;
  private readonly differences: Differences;
  /** Only a search needs it, so reading a finished run does not pay for it. */
  private catalogue?: Catalogue;

  constructor(
    private readonly data: ReflexData,
    private readonly settings: SearchSettings,
  ) {
    const { pairs, reading, laws = [] } = data;
    const { wordSteps, leastSteps, mostSteps, goalsPerStep, forgetsAfter, patience } = EFFORT;
    this.effort = {
      goalsPerStep,
      forgetsAfter,
      patience,
      steps: Math.min(mostSteps, Math.max(leastSteps, Math.round(wordSteps / pairs.length))),
      repairs: 1,
      focusesDetours: true,
      stacking: true,
      stopWhenSolved: false,
    };
    this.reading = reading;
    this.start = { laws, lexicon: {} };
    this.corpus = sharedCorpus(pairs, reading);
    const { inventory, inputs, channel, counted } = this.corpus;
    const derivation = Derivation.of(inventory, inputs);
    const bare = settings.rulePrice === 0;
    this.bit = bare ? TIE_BREAK : settings.rulePrice;
    this.notices = bare ? [] : relatednessNotices(this.corpus, pairs);
    this.lawless = this.measure(
      bare
        ? new SummedResidual(derivation, (word, output) =>
            pairs[word]!.aside ? 0 : distanceIn(this.corpus, word, output),
          )
        : new AdaptiveResidual(derivation, channel, counted),
    );
    this.latest = this.lawless;
    const stages = [this.ancestral(), [...new Set(pairs.flatMap(({ reflex }) => reflex))]];
    this.prices = new PriceList(settings.grammar, stages, true);
    this.differences = new Differences(channel);
  }

  examples(hypothesis: Hypothesis) {
    const { inputs, outputs } = this.measured(hypothesis).residual.derivation;
    const { inventory, shown, channel } = this.corpus;
    return outputs.map((output, example) => ({
      input: inventory.decode(inputs[example]!),
      output: inventory.decode(shown(output)),
      target: inventory.decode(channel.nearest(example, output).form),
      gloss: this.data.pairs[example]!.gloss,
    }));
  }

  assess(hypothesis: Hypothesis, parent?: Hypothesis): Assessment {
    const { residual, distances, distance, key } = parent
      ? this.derive(hypothesis, this.measured(parent))
      : this.measured(hypothesis);
    const bits = hypothesis.laws.reduce((sum, law) => sum + this.prices.ofLaw(law), 0);
    const reward =
      this.lawless.distance === 0 ? Number(distance === 0) : 1 - distance / this.lawless.distance;
    return { cost: residual.bits + this.bit * bits, reward, distances, key: String(key) };
  }

  /** Backtracking pays where laws build on one another, which shows in words that three or more of them change. */
  patienceWith(hypothesis: Hypothesis): number {
    const { histories } = this.measured(hypothesis).residual.derivation;
    const triples = histories.reduce((sum, { length: n }) => sum + (n * (n - 1) * (n - 2)) / 6, 0);
    return triples / EFFORT.triplesPerStep;
  }

  segmentsAt(hypothesis: Hypothesis, at: number) {
    const { derivation } = this.measured(hypothesis).residual;
    const codes = new Set([0, at].flatMap((law) => derivation.codesBefore(law)));
    return [...codes].map((code) => derivation.inventory.segments[code]!).sort();
  }

  goalFor(hypothesis: Hypothesis, { from, to }: { from: Word; to: Word }) {
    return soundGoalFor(from, to, this.context(hypothesis));
  }

  conclude(hypothesis: Hypothesis) {
    const { pairs, reading } = this.data;
    const rules = rulesOf(hypothesis);
    return {
      ruleFile: { rules, reading, segments: this.ancestral() },
      findings: evidenceFor(rules, pairs, reading),
    };
  }

  private ancestral(): Segment[] {
    const spellings = this.data.pairs.flatMap(({ protoform, otherProtoforms = [] }) => [
      protoform,
      ...otherProtoforms,
    ]);
    return [...new Set(spellings.flat())].sort();
  }

  /** `base` measures the residual that this one was made from. */
  private measure(residual: Residual, base?: Measured): Measured {
    const { outputs, changed, inventory } = residual.derivation;
    const distances = base?.distances.slice() ?? new Uint16Array(outputs.length);
    let [distance, key] = [base?.distance ?? 0, base?.key ?? 0];
    for (const word of changed) {
      distance -= distances[word]!;
      distances[word] = distanceIn(this.corpus, word, outputs[word]!);
      distance += distances[word]!;
      if (base)
        key +=
          hashOf(word, outputs[word]!, inventory) -
          hashOf(word, base.residual.derivation.outputs[word]!, inventory);
    }
    return { residual, distances, distance, key };
  }

  private derive(hypothesis: Hypothesis, base: Measured): Measured {
    return this.measure(base.residual.under(rulesOf(hypothesis)), base);
  }

  private measured(hypothesis: Hypothesis): Measured {
    this.latest = this.measures.get(hypothesis) ?? this.derive(hypothesis, this.latest);
    this.measures.set(hypothesis, this.latest);
    return this.latest;
  }

  private context(hypothesis: Hypothesis): MoveContext {
    const measured = this.measured(hypothesis);
    if (!this.contexts.has(measured)) {
      this.catalogue ??= new Catalogue(this.corpus.inventory, this.prices, DRAFTING.classes);
      this.contexts.set(measured, {
        laws: hypothesis.laws,
        residual: measured.residual,
        differences: this.differences.left(measured.residual),
        catalogue: this.catalogue,
        shown: this.corpus.shown,
        bit: this.bit,
        bare: this.settings.rulePrice === 0,
        maxRules: this.settings.maxRules,
      });
    }
    return this.contexts.get(measured)!;
  }
}

export const createTask: CreateTask<Evidence> = (data, settings) =>
  new Reflexes(data as ReflexData, settings);

export const reflexesSpec = (data: ReflexData): TaskSpec => ({
  kind: "reflexes",
  data: data as unknown as Json,
});
