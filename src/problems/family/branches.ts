import type { Pair } from "../../formats/pair.ts";
import type { Reading } from "../../formats/reading.ts";
import { shownForm } from "../../formats/reading.ts";
import { groupBy } from "../../grouping.ts";
import { onsetsOf } from "../../phonology/syllables.ts";
import type { Word } from "../../phonology/word.ts";
import { MORPHEME_BOUNDARY } from "../../phonology/word.ts";
import { compileCascade } from "../../rules/cascade.ts";
import type { Rule } from "../../rules/rule.ts";
import type { Law } from "../../search/hypothesis.ts";
import type { SearchSettings } from "../../search/settings.ts";
import type { ReflexData } from "../reflexes/task.ts";
import type { TreeNode } from "./ancestry.ts";
import { byRank } from "./order.ts";
import { type FamilyTable, lawsGivenOn } from "./table.ts";

/** The search for the laws of one branch. */
export interface BranchTask {
  readonly node: number;
  readonly data: ReflexData;
}

/**
 * What the search of each branch goes without. A family has many branches, so each gets one descent and no detours,
 * unless the user sets the number of steps.
 */
export const branchEffort = ({
  steps,
  without = [],
}: Partial<SearchSettings> = {}): Pick<SearchSettings, "without"> => ({
  without: [
    ...new Set([
      ...without,
      "loans",
      ...(steps === undefined ? (["chains", "backtracking"] as const) : []),
    ] as const),
  ],
});

const wordIn = (form: string | null): Word => (form ? form.split(" ") : []);

/** The words and laws of a family's branches. Each is learned from what the laws above it give, so that they compose. */
export class Branches {
  /** For each node, the laws on the branch that leads to it. */
  readonly laws: (readonly Rule[])[];
  readonly reading: Reading;
  private readonly protoforms: readonly Word[];

  constructor(
    private readonly table: FamilyTable,
    private readonly nodes: readonly TreeNode[],
  ) {
    this.laws = nodes.map(() => []);
    this.protoforms = table.sets.map(({ protoform }, set) => protoform ?? wordIn(nodes[0]!.forms[set]!));
    this.reading = { ...table.reading, spellings: table.reading.letters, onsets: onsetsOf(this.protoforms) };
  }

  /** The nodes by their depth. Those of one level can be searched at once, when the level above is done. */
  get levels(): number[][] {
    const below = [...this.nodes.keys()].slice(1);
    return [...groupBy(below, (node) => this.pathTo(node).length)]
      .sort(([a], [b]) => a - b)
      .map(([, level]) => level);
  }

  /** From the ancestor down to a node. */
  cascadeOf(node: number): Rule[] {
    return this.pathTo(node).flatMap((at) => this.laws[at]!);
  }

  /** What the laws make of a protoform in the daughter of this name. */
  derivationTo(name: string): (protoform: Word) => Word {
    const node = this.leafOf(this.table.daughters.findIndex((daughter) => daughter.name === name));
    return compileCascade(this.cascadeOf(node), this.reading).apply;
  }

  /** Nothing for a branch that has no word. */
  taskOf(node: number): BranchTask | undefined {
    const { parent, forms, languages } = this.nodes[node]!;
    const { apply } = compileCascade(this.cascadeOf(parent), this.reading);
    const pairs = byRank(this.table.sets).flatMap((set): Pair | [] => {
      const { gloss, line } = this.table.sets[set]!;
      const [protoform, reflex] = [apply(this.protoforms[set]!), wordIn(forms[set]!)];
      return protoform.length > 0 && reflex.length > 0
        ? { protoform, reflex, ...this.doubtOf(set, languages), gloss, line }
        : [];
    });
    const reading = languages.length === 1 ? this.readingOf(languages[0]!) : this.reading;
    const laws = lawsGivenOn(this.table, languages).map(({ rule, fixed }) => ({
      rule,
      author: "user",
      fixed,
    }));
    return pairs.length > 0
      ? { node, data: { pairs, reading, ...(laws.length > 0 && { laws }) } }
      : undefined;
  }

  /** A daughter's words from the protoforms, with the set of each, and its whole cascade. */
  daughter(language: number): { sets: number[]; data: ReflexData & { laws: readonly Law[] } } {
    const { table } = this;
    const reading = this.readingOf(language);
    const sets = [...table.sets.keys()].filter(
      (set) => table.sets[set]!.forms[language] && this.protoforms[set]!.length > 0,
    );
    const pairs = sets.map((set): Pair => {
      const { forms, gloss, line } = table.sets[set]!;
      const form = forms[language]!;
      const divided = form.includes(MORPHEME_BOUNDARY) && { dividedReflex: form };
      return {
        protoform: this.protoforms[set]!,
        reflex: shownForm(form, reading),
        ...divided,
        ...this.doubtOf(set, [language]),
        gloss,
        line,
      };
    });
    const laws = this.cascadeOf(this.leafOf(language)).map((rule) => ({ rule, author: "symbolic" }));
    const languages = [this.nodes[0]!.name, table.daughters[language]!.name] as const;
    return { sets, data: { pairs, reading, languages, laws } };
  }

  private leafOf(language: number): number {
    return this.nodes.findIndex(({ languages }) => languages.length === 1 && languages[0] === language);
  }

  /** No law is learned from a word that only doubtful cognates bear out on a branch. */
  private doubtOf(set: number, languages: readonly number[]): Pick<Pair, "aside"> {
    const { forms, witnesses } = this.table.sets[set]!;
    const isSure = (language: number) => forms[language] && witnesses?.[language]?.standing !== "doubtful";
    return languages.some(isSure) ? {} : { aside: "doubtful" };
  }

  private readingOf(language: number): Reading {
    return { ...this.reading, spellings: this.table.daughters[language]!.reading.spellings ?? [] };
  }

  private pathTo(node: number): number[] {
    return node <= 0 ? [] : [...this.pathTo(this.nodes[node]!.parent), node];
  }
}
