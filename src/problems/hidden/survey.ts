import { derive } from "../../derivation/derivation.ts";
import { isProcess, operation } from "../../learning/operation.ts";
import { changeFeatures, featureChangeFor } from "../../phonology/feature-change.ts";
import { type FeatureSpec, isVowel } from "../../phonology/features.ts";
import type { Coded } from "../../phonology/inventory.ts";
import type { Segment } from "../../phonology/word.ts";
import { allowsFeatures } from "../../prior/natural-classes.ts";
import type { CompiledRule } from "../../rules/engine.ts";
import type { Alternation, Alternations, Process } from "./alternations.ts";
import type { Entries, Morphology, Rival, Theory } from "./hidden-forms.ts";
import { faultBits, type TheoryScorer } from "./theory.ts";

/** What a process would save if a rule made it just where it is wanted, and the lexicon were chosen to suit. */
export interface Opportunity {
  readonly id: string;
  readonly process: Process;
  readonly saving: number;
  /** The entries that it would change. */
  readonly revised: Entries;
  /** The labels of the alternations that it would account for, commonest first. */
  readonly alternations: readonly string[];
  /** The rows that it would bring nearer to being derived. */
  readonly rows: readonly number[];
}

/** A row under one stem. */
interface Analysis {
  readonly stem: Coded;
  readonly outputs: readonly Coded[];
  readonly bits: number;
  /** The part of the bits that corrects the outputs. */
  readonly fault: number;
  /** What it would cost with the help of each process, once that has been asked. */
  prospects?: Map<Process, { bits: number; labels: string[] }>;
}

/** No rule is sure to be found, so a change that is left to one still costs this. */
const CHANGE_BITS = 3;
const STEMS_KEPT = 10;
const STEMS_KEPT_FOR_RIVALS = 5;
/** How many of the commonest alternations are paired in search of a change of features that makes both. */
const PAIRED = 10;

type Tallied = Map<Process, { saving: number; rows: number[]; labels: Map<string, number> }>;

interface Revision {
  readonly rival: Rival;
  readonly gain: number;
  readonly tallied: Tallied;
}

/**
 * Looks one rule ahead of a theory. Russian klup ~ klubi shows b → p under the stem /klub/ and p → b under
 * /klup/, so each process is tried with the stems and affixes that suit it best.
 */
export class Survey {
  private readonly laws: readonly CompiledRule[];
  private readonly tables = new Map<string, Analysis[][]>();
  private readonly widened = new Map<Alternation, readonly Process[]>();
  private readonly shared: readonly FeatureSpec[];
  private found: readonly Opportunity[] | undefined;

  constructor(
    private readonly scorer: TheoryScorer,
    private readonly alternations: Alternations,
    readonly theory: Theory,
  ) {
    this.laws = scorer.laws(theory.rules);
    this.shared = this.sharedChanges();
  }

  /** The most promising first. */
  get opportunities(): readonly Opportunity[] {
    this.found ??= this.survey();
    return this.found;
  }

  /** The stems that leave least for anything but the process to do. */
  stemsFor({ process, revised }: Opportunity): Coded[] {
    return this.table({ ...this.theory.entries, ...revised }).map((analyses, row) => {
      const costs = analyses.map(
        (analysis) => this.prospects(row, analysis).get(process)?.bits ?? analysis.bits,
      );
      return analyses[costs.indexOf(Math.min(...costs))]!.stem;
    });
  }

  processesFor(alternation: Alternation): readonly Process[] {
    let processes = this.widened.get(alternation);
    if (!processes) {
      const { from, to } = alternation;
      const shared = this.shared
        .filter((features) => from !== null && changeFeatures(from, features) === to)
        .map((features) => this.alternations.process(operation([], [{ kind: "features", features }]), from));
      processes = [...new Set([...alternation.processes, ...shared])];
      this.widened.set(alternation, processes);
    }
    return processes;
  }

  private survey(): Opportunity[] {
    const { scorer, theory } = this;
    const table = this.table(theory.entries);
    const standing = this.tally(table, theory.entries);
    const chosen = new Map<Process, Map<string, Revision>>();
    for (const rival of scorer.hidden.rivals(theory)) {
      const entries = { ...theory.entries, [rival.key]: rival.value };
      const { bits, tallied } = this.tally(this.rivalTable(table, entries, rival), entries);
      for (const [process, { saving }] of tallied) {
        const gain = standing.bits - bits + saving - (standing.tallied.get(process)?.saving ?? 0);
        const byKey = chosen.get(process) ?? new Map();
        if (gain > (byKey.get(rival.key)?.gain ?? 0))
          chosen.set(process, byKey.set(rival.key, { rival, gain, tallied }));
      }
    }
    const opportunityOf = (process: Process, revisions: readonly Revision[]): Opportunity => {
      const tallies = [standing, ...revisions].flatMap(({ tallied }) => tallied.get(process) ?? []);
      const labels = tallies.flatMap((tally) => [...tally.labels]).sort((a, b) => b[1] - a[1]);
      const revised = Object.fromEntries(revisions.map(({ rival }) => [rival.key, rival.value]));
      return {
        id: `${process.key} ${JSON.stringify(revised)}`,
        process,
        saving: revisions.reduce((sum, { gain }) => sum + gain, standing.tallied.get(process)?.saving ?? 0),
        revised,
        alternations: [...new Set(labels.map(([label]) => label))],
        rows: [...new Set(tallies.flatMap((tally) => tally.rows))].sort((a, b) => a - b),
      };
    };
    // Other entries always promise more, but may ask for a rule that does not exist, so a process is tried
    // with none of them, with the best, and with all.
    const revising = (choose: (revisions: Revision[]) => Revision[]) =>
      withoutNarrower(
        [...chosen].flatMap(([process, byKey]) => {
          const revisions = choose([...byKey.values()].sort((a, b) => b.gain - a.gain));
          return revisions.length > 0 ? opportunityOf(process, revisions) : [];
        }),
      );
    const opportunities = [
      ...withoutNarrower([...standing.tallied.keys()].map((process) => opportunityOf(process, []))),
      ...revising((revisions) => revisions.slice(0, 1)),
      ...revising((revisions) => (revisions.length > 1 ? revisions : [])),
    ];
    return opportunities.sort((a, b) => b.saving - a.saving || (a.id < b.id ? -1 : 1));
  }

  /** What the lexicon costs as it stands, and what each process could take off. */
  private tally(table: readonly (readonly Analysis[])[], entries: Entries) {
    const tallied: Tallied = new Map();
    let { bits } = this.scorer.hidden.under(entries);
    for (const [row, analyses] of table.entries()) {
      const standing = Math.min(...analyses.map((analysis) => analysis.bits));
      bits += standing;
      const best = new Map<Process, { bits: number; labels: string[] }>();
      for (const analysis of analyses) {
        if (analysis.bits - analysis.fault >= standing) continue;
        for (const [process, prospect] of this.prospects(row, analysis))
          if (prospect.bits < (best.get(process)?.bits ?? standing)) best.set(process, prospect);
      }
      for (const [process, prospect] of best) {
        const tally = tallied.get(process) ?? { saving: 0, rows: [] as number[], labels: new Map() };
        tally.saving += standing - prospect.bits;
        tally.rows.push(row);
        for (const label of prospect.labels) tally.labels.set(label, (tally.labels.get(label) ?? 0) + 1);
        tallied.set(process, tally);
      }
    }
    return { bits, tallied };
  }

  /** What an analysis would cost with the help of each process. */
  private prospects(row: number, analysis: Analysis) {
    if (analysis.prospects) return analysis.prospects;
    const left = analysis.fault > 0 ? this.alternationsIn(row, analysis) : [];
    const prospects = new Map<Process, { bits: number; labels: string[] }>();
    const each = analysis.fault / left.length;
    for (const alternation of left)
      for (const process of this.processesFor(alternation)) {
        const prospect = prospects.get(process) ?? { bits: analysis.bits, labels: [] };
        prospect.bits -= each - CHANGE_BITS;
        prospect.labels.push(alternation.label);
        prospects.set(process, prospect);
      }
    analysis.prospects = prospects;
    return prospects;
  }

  private alternationsIn(row: number, { outputs }: Analysis): Alternation[] {
    const { rows, surfaces } = this.scorer;
    return rows[row]!.flatMap((cell, i) => this.alternations.between(outputs[i]!, surfaces.forms[cell]!));
  }

  private analysis(morphology: Morphology, row: number, stem: Coded, outputs: readonly Coded[]): Analysis {
    const { rows } = this.scorer;
    const error = rows[row]!.reduce((sum, cell, i) => sum + this.scorer.error(cell, outputs[i]!), 0);
    const fault = faultBits(error);
    return { stem, outputs, fault, bits: fault + this.scorer.stemBits(morphology, row, stem) };
  }

  /** The best few analyses of each row. */
  private table(entries: Entries): Analysis[][] {
    const key = JSON.stringify(entries);
    let table = this.tables.get(key);
    if (!table) {
      const morphology = this.scorer.hidden.under(entries);
      table = this.scorer.rows.map((cells, row) =>
        morphology
          .stems(row)
          .map((stem) =>
            this.analysis(
              morphology,
              row,
              stem,
              cells.map((cell) => derive(this.laws, morphology.underlying(cell, stem))),
            ),
          )
          .sort((a, b) => a.bits - b.bits)
          .slice(0, STEMS_KEPT),
      );
      this.tables.set(key, table);
    }
    return table;
  }

  private rivalTable(table: readonly Analysis[][], entries: Entries, rival: Rival): Analysis[][] {
    const morphology = this.scorer.hidden.under(entries);
    return this.scorer.rows.map((cells, row) => {
      if (!cells.some((cell) => rival.cells.has(cell))) return table[row]!;
      return table[row]!.slice(0, STEMS_KEPT_FOR_RIVALS).map(({ stem, outputs }) => {
        const output = (cell: number, i: number) =>
          rival.cells.has(cell) ? derive(this.laws, morphology.underlying(cell, stem)) : outputs[i]!;
        return this.analysis(morphology, row, stem, cells.map(output));
      });
    });
  }

  /** Changes of features that make two of the commonest alternations, in either direction. */
  private sharedChanges(): FeatureSpec[] {
    const counts = new Map<string, { pair: [Segment, Segment]; count: number }>();
    for (const [row, [best]] of this.table(this.theory.entries).entries())
      for (const { from, to, label } of this.alternationsIn(row, best!))
        if (from !== null && to !== null)
          counts.set(label, { pair: [from, to], count: 1 + (counts.get(label)?.count ?? 0) });
    const pairs = [...counts.values()]
      .sort((a, b) => b.count - a.count)
      .slice(0, PAIRED)
      .flatMap(({ pair: [from, to] }): [Segment, Segment][] => [
        [from, to],
        [to, from],
      ]);
    const changes = pairs.flatMap((first, i) =>
      pairs
        .slice(i)
        .flatMap(
          (second) => (isVowel(first[0]) === isVowel(second[0]) && featureChangeFor([first, second])) || [],
        ),
    );
    const allowed = changes.filter(
      (features) => isProcess(features) && allowsFeatures(this.scorer.prices.grammar, features),
    );
    return [...new Map(allowed.map((features) => [JSON.stringify(features), features])).values()];
  }
}

const featuresChanged = ({ process: { rest, change } }: Opportunity) =>
  rest?.length === 0 && change[0]?.kind === "features" ? Object.keys(change[0].features).length : undefined;

/** A change of features that covers all that another process does can be narrowed to it by its target. */
function withoutNarrower(opportunities: readonly Opportunity[]): Opportunity[] {
  const rank = (opportunity: Opportunity) => featuresChanged(opportunity) ?? Infinity;
  const plain = ({ process: { rest, reads } }: Opportunity) => rest?.length === 0 && reads === undefined;
  const outdoes = (wide: Opportunity, narrow: Opportunity) =>
    featuresChanged(wide) !== undefined &&
    narrow.alternations.every((label) => wide.alternations.includes(label)) &&
    (rank(wide) < rank(narrow) ||
      (rank(wide) === rank(narrow) &&
        (wide.alternations.length > narrow.alternations.length || wide.process.key < narrow.process.key)));
  return opportunities.filter(
    (opportunity) => !plain(opportunity) || !opportunities.some((other) => outdoes(other, opportunity)),
  );
}
