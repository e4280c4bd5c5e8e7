import { LRUCache } from "lru-cache";
import { Derivation, hashOf } from "../../derivation/derivation.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { evidenceFor } from "../../evidence/full-evidence.ts";
import type { Pair } from "../../formats/pair.ts";
import type { Reading } from "../../formats/reading.ts";
import type { Json } from "../../json.ts";
import { Catalogue } from "../../learning/catalogue.ts";
import { LawWriter } from "../../learning/law-writer.ts";
import { plainestLaws } from "../../learning/plainest.ts";
import { isChain, restart } from "../../moves/chains.ts";
import { AUTHOR, type CompoundMove } from "../../moves/context.ts";
import { strictGoalsFor } from "../../moves/descent.ts";
import { differencesByName, nameOfChange } from "../../moves/differences.ts";
import { lawMoves } from "../../moves/law-moves.ts";
import { findLoans, layersWith } from "../../moves/loans.ts";
import { rebuildLaws } from "../../moves/rebuild.ts";
import { outcomeGoal } from "../../moves/sound-goals.ts";
import { Analysis } from "../../objective/analysis.ts";
import { type Corpus, sharedCorpus } from "../../objective/corpus.ts";
import { Layering, layersOf, lexiconOf } from "../../objective/layers.ts";
import { Residual } from "../../objective/residual.ts";
import type { Segment, Word } from "../../phonology/word.ts";
import { remember } from "../../remember.ts";
import type { Rule } from "../../rules/rule.ts";
import type { Stratum } from "../../rules/stratum.ts";
import type { Goal } from "../../search/goal.ts";
import type { Hypothesis, Law } from "../../search/hypothesis.ts";
import type { Move } from "../../search/move.ts";
import { descendAndSidestep } from "../../search/policy.ts";
import type { SearchSettings } from "../../search/settings.ts";
import { CHAINS, EFFORT, REBUILDING } from "../../tuning.ts";
import type { Assessment, CreateTask, Effort, Explored, Task, TaskSpec } from "../task.ts";
import { relatednessNotices } from "./notices.ts";
import { givenLayers, strataIn } from "./strata.ts";

export interface ReflexData {
  readonly pairs: readonly Pair[];
  readonly reading: Reading;
  /** The names of the ancestor and the daughter, where the file gives them. */
  readonly languages?: readonly [string, string];
  /** The cascade to start from. */
  readonly laws?: readonly Law[];
  /** Its layers of loans. */
  readonly strata?: readonly Stratum[];
}

/** At a price of 0, length only breaks ties. */
const TIE_BREAK = 0.002;
/** A search ends long before this, when its detours are spent. */
const MOST_STEPS = 5000;

const within = ([least, most]: readonly number[], value: number) =>
  Math.round(Math.min(most!, Math.max(least!, value)));

/** Protoforms and their reflexes: the task of `verner induce`. Its examples are the rows. */
class Reflexes implements Task<Evidence> {
  readonly effort: Effort;
  readonly start: Hypothesis;
  readonly moves: readonly Move[];
  readonly policy;
  readonly reading: Reading;
  readonly pairs: readonly Pair[];
  readonly languages?: readonly [string, string];
  readonly notices: readonly string[];
  private readonly corpus: Corpus;
  private readonly layering: Layering;
  private readonly seeksLoans: boolean;
  private readonly analyses = new LRUCache<Hypothesis, Analysis>({ max: 24 });
  private readonly assessments = new WeakMap<Analysis, Assessment>();
  private readonly lawless: Analysis;
  /** The one that was last worked on, which is most often near the next. */
  private latest: Analysis;
  /** Only a search needs it, so reading a finished run does not pay for it. */
  private writer?: LawWriter;

  constructor(
    private readonly data: ReflexData,
    { strategy, rulePrice, grammar, maxRules, without }: SearchSettings,
  ) {
    const { pairs, reading, laws = [] } = data;
    this.reading = reading;
    this.pairs = pairs;
    this.languages = data.languages;
    this.corpus = sharedCorpus(pairs, reading, grammar);
    this.layering = new Layering(this.corpus);
    const layers = givenLayers(this.corpus, this.layering, laws, data.strata);
    this.start = { laws, lexicon: layers.length > 0 ? lexiconOf(layers) : {} };
    const { inventory, inputs, channel, inherited, prices, rowsOf, shown } = this.corpus;
    const bare = rulePrice === 0;
    const counted = bare ? rowsOf.map(([row]) => !pairs[row!]!.aside) : inherited;
    const residual = new Residual(Derivation.of(inventory, inputs), { channel, counted, bare });
    this.lawless = new Analysis({ prices, bit: bare ? TIE_BREAK : rulePrice }, [], residual);
    this.latest = this.lawless;
    this.notices = bare ? [] : relatednessNotices(this.corpus, pairs);

    const chains = bare || without.includes("chains") ? 0 : CHAINS.count;
    const rebuilds = without.includes("backtracking")
      ? 0
      : within(EFFORT.detours, EFFORT.segmentDetours / inputs.join("").length);
    this.effort = {
      steps: MOST_STEPS,
      goalsPerStep: EFFORT.goalsPerStep,
      patience: strategy === "beam" ? EFFORT.beamPatience : MOST_STEPS,
      detours: { most: rebuilds, perLaw: EFFORT.detoursPerLaw },
      strictGoals: bare ? 0 : strictGoalsFor(this.lawless),
      repairs: 0,
      stacking: true,
      stopWhenSolved: false,
    };
    this.policy = descendAndSidestep(REBUILDING.margin * this.lawless.tariff.bit);
    // A chain that began with an earlier search's laws would be no check on them.
    const given = laws.filter(({ author, fixed }) => author === "user" || fixed);
    this.seeksLoans = !bare && !without.includes("loans");
    const detours = [rebuildLaws, ...(this.seeksLoans ? [findLoans(this.layering)] : [])];
    const compound = without.includes("insertion")
      ? []
      : [...(rebuilds > 0 ? detours : []), restart(given, chains)];
    this.moves = lawMoves(
      {
        analysisOf: (hypothesis) => this.analysisOf(hypothesis),
        writer: () => {
          this.writer ??= new LawWriter(new Catalogue(inventory, prices), shown);
          return this.writer;
        },
        presented: (goal) => this.presented(goal),
        maxRules,
      },
      compound as CompoundMove<never>[],
    );
  }

  withLoans(hypothesis: Hypothesis, rows: readonly number[]): Hypothesis {
    const words = new Set(this.seeksLoans ? rows.map((row) => this.corpus.wordOf[row]!) : []);
    const layers = layersWith(words, this.analysisOf(hypothesis), this.layering);
    const isSame = JSON.stringify(layers) === JSON.stringify(layersOf(hypothesis));
    return isSame ? hypothesis : { ...hypothesis, lexicon: lexiconOf(layers) };
  }

  examples(hypothesis: Hypothesis) {
    const { inputs, outputs } = this.analysisOf(hypothesis).derivation;
    const { inventory, shown, channel, wordOf } = this.corpus;
    return wordOf.map((word, row) => ({
      input: inventory.decode(inputs[word]!),
      output: inventory.decode(shown(outputs[word]!)),
      target: inventory.decode(channel.nearest(word, outputs[word]!).form),
      gloss: this.data.pairs[row]!.gloss,
    }));
  }

  assess(hypothesis: Hypothesis, parent?: Hypothesis): Assessment {
    return this.assessmentOf(
      parent ? this.analysisOf(parent).under(this.cascadeOf(hypothesis)) : this.analysisOf(hypothesis),
      parent && this.analysisOf(parent),
    );
  }

  segmentsAt(hypothesis: Hypothesis, at: number) {
    const { derivation, laws } = this.analysisOf(hypothesis);
    const position = at < hypothesis.laws.length ? laws.indexOf(hypothesis.laws[at]!) : laws.length;
    const codes = new Set([...this.lawless.derivation.codesBefore(0), ...derivation.codesBefore(position)]);
    return [...codes].map((code) => derivation.inventory.segments[code]!).sort();
  }

  goalFor(hypothesis: Hypothesis, { from, to }: { from: Word; to: Word }) {
    const [analysis, name] = [this.analysisOf(hypothesis), nameOfChange(from, to)];
    return differencesByName(analysis).has(name) ? this.presented(outcomeGoal([name], analysis)) : undefined;
  }

  strataOf(hypothesis: Hypothesis): Stratum[] {
    return strataIn(this.cascadeOf(hypothesis), this.data.strata);
  }

  conclude(hypothesis: Hypothesis, explored: () => readonly Explored[] = () => []) {
    const { pairs, reading } = this.data;
    const plainForms = new Map<Hypothesis, Rule[]>();
    const plain = (each: Hypothesis) => remember(plainForms, each, () => plainestLaws(this.analysisOf(each)));
    const rules = plain(hypothesis);
    const { cost } = this.analysisOf(hypothesis);
    const nodes = explored();
    const chains = nodes.flatMap(({ hypothesis, goal = "" }) => (isChain(goal) ? [plain(hypothesis)] : []));
    const near = nodes
      .map((node) => ({ ...node, margin: (node.cost - cost) / this.lawless.tariff.bit }))
      .filter(({ margin }) => margin < CHAINS.margin)
      .sort((a, b) => a.margin - b.margin);
    // A cascade that has a law's very rule cannot be its rival, and most have, so few need be put in plain form.
    const rivals = hypothesis.laws.map(({ rule }) => {
      const written = JSON.stringify(rule);
      const rival = near.find((node) =>
        node.hypothesis.laws.every((law) => JSON.stringify(law.rule) !== written),
      );
      return rival && { rules: plain(rival.hypothesis), margin: rival.margin };
    });
    const proposed = rules.filter((_, at) => hypothesis.laws[at]!.author !== AUTHOR);
    const found = rules.filter(
      (_, at) => hypothesis.laws[at]!.author !== "user" && !hypothesis.laws[at]!.fixed,
    );
    const strata = this.strataOf(hypothesis);
    return {
      ruleFile: { rules, reading, segments: this.ancestral(), ...(strata.length > 0 && { strata }) },
      findings: evidenceFor(rules, pairs, reading, { chains, rivals, found, proposed }, strata),
    };
  }

  private ancestral(): Segment[] {
    const spellings = this.data.pairs.flatMap(({ protoform, otherProtoforms = [] }) => [
      protoform,
      ...otherProtoforms,
    ]);
    return [...new Set(spellings.flat())].sort();
  }

  private presented(goal: Goal): Goal {
    return { ...goal, words: goal.words.flatMap((word) => this.corpus.rowsOf[word]!) };
  }

  /** `base` is the analysis that this one was made from, if it is known. */
  private assessmentOf(analysis: Analysis, base?: Analysis): Assessment {
    const known = this.assessments.get(analysis);
    if (known) return known;
    const { channel, rowsOf, inventory, wordOf } = this.corpus;
    const { outputs, changed } = analysis.derivation;
    const before = base && this.assessmentOf(base);
    const distances = before ? (before.distances as Uint16Array).slice() : new Uint16Array(wordOf.length);
    // The key is a sum of hashes of the outputs, so that it can be kept up word by word.
    let key = Number(before?.key ?? 0);
    for (const word of base ? changed : outputs.keys()) {
      const distance = channel.distance(word, outputs[word]!);
      for (const row of rowsOf[word]!) distances[row] = distance;
      key +=
        hashOf(word, outputs[word]!, inventory) -
        (base ? hashOf(word, base.derivation.outputs[word]!, inventory) : 0);
    }
    const total = (each: ArrayLike<number>) =>
      (each as Uint16Array).reduce((sum, distance) => sum + distance, 0);
    const [left, whole] = [
      total(distances),
      total(analysis === this.lawless ? distances : this.assessmentOf(this.lawless).distances),
    ];
    const assessment = {
      cost: analysis.cost,
      price: analysis.price,
      reward: whole === 0 ? Number(left === 0) : 1 - left / whole,
      distances,
      key: String(key),
    };
    this.assessments.set(analysis, assessment);
    return assessment;
  }

  private cascadeOf(hypothesis: Hypothesis): readonly Law[] {
    return this.layering.placed(hypothesis.laws, layersOf(hypothesis));
  }

  private analysisOf(hypothesis: Hypothesis): Analysis {
    this.latest = this.analyses.get(hypothesis) ?? this.latest.under(this.cascadeOf(hypothesis));
    this.analyses.set(hypothesis, this.latest);
    return this.latest;
  }
}

export const createTask: CreateTask<Evidence> = (data, settings) =>
  new Reflexes(data as ReflexData, settings);

export const reflexesSpec = (data: ReflexData): TaskSpec => ({
  kind: "reflexes",
  data: data as unknown as Json,
});
