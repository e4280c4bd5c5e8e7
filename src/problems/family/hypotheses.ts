import { LRUCache } from "lru-cache";
import { digest } from "../../digest.ts";
import type { Json } from "../../json.ts";
import type { Edit, Hypothesis } from "../../search/hypothesis.ts";
import { Ancestor } from "./ancestor.ts";
import type { Layer } from "./comparison/aligned-sets.ts";
import { AlignedSets } from "./comparison/aligned-sets.ts";
import type { ComparedTable } from "./comparison/compare.ts";
import { compareTable } from "./comparison/compare.ts";
import { alignRow } from "./comparison/multiple-alignment.ts";
import type { Prediction } from "./comparison/predictor.ts";
import { Predictor } from "./comparison/predictor.ts";
import { ABSENT, GAP } from "./comparison/sounds.ts";
import { Descent } from "./descent.ts";
import { type FamilyTable, isUnknownIn } from "./table.ts";
import type { Tree } from "./tree.ts";
import { languagesOf } from "./tree.ts";

/** A family's hypothesis has no laws. Its lexicon has the tree, and each proto-sound that differs from the first guess. */
export class FamilyHypotheses {
  readonly compared: ComparedTable;
  readonly sets: AlignedSets;
  /** For each set that lacks the user's protoform where others have it, the forms that their conventions suggest. */
  readonly predictions: ReadonlyMap<number, readonly Prediction[]>;
  /** Whether the protoforms are settled before the search, which then looks only for the tree. */
  readonly isAnchored: boolean;
  private readonly first: Layer;
  private readonly keys: readonly string[];
  private readonly columns: ReadonlyMap<string, number>;
  private readonly descents = new LRUCache<string, Descent>({ max: 40 });

  constructor(readonly table: FamilyTable) {
    this.compared = compareTable(table);
    const { sounds, scores, rows } = this.compared;
    const root = table.daughters.length;
    const given = table.sets.filter(({ protoform }) => protoform).length;
    this.isAnchored = given >= Math.min(ENOUGH_TO_FOLLOW, table.sets.length);
    const open = this.isAnchored
      ? [...rows.keys()].filter((set) => !rows[set]![root] && rows[set]!.some(Boolean))
      : [];
    const predictor = open.length > 0 ? new Predictor(root, this.compared.alignments, sounds) : undefined;
    this.predictions = new Map(open.map((set) => [set, predictor!.predict(this.compared.alignments[set]!)]));
    const alignments = this.compared.alignments.map((columns, set) => {
      const [best] = this.predictions.get(set) ?? [];
      return best ? alignRow(rows[set]!.with(root, best.form), scores) : columns;
    });
    const unknown = table.sets.map((set) =>
      [...set.forms.keys()].filter((language) => isUnknownIn(set, language)),
    );
    this.sets = new AlignedSets(sounds, alignments, root, unknown);
    this.first = Int16Array.from(
      this.sets.attested,
      (attested, column) => this.given(column) ?? attested[0]!,
    );
    this.keys = alignments.flatMap((columns, set) =>
      columns.map((_, place) => `set ${set + 1}, place ${place + 1}`),
    );
    this.columns = new Map(this.keys.map((key, column) => [key, column]));
  }

  get start(): Hypothesis {
    const { tree = [], daughters } = this.table;
    const unplaced = [...daughters.keys()].filter((language) => !languagesOf(tree).includes(language));
    return { laws: [], lexicon: { tree: [...(tree as Tree[]), ...unplaced] as Json } };
  }

  /** The sound that the user's protoform, or one made by its conventions, has in a column. */
  given(column: number): number | undefined {
    const sound = this.sets.layers[this.sets.daughters]?.[column];
    return sound === ABSENT ? undefined : sound;
  }

  descentOf({ lexicon: { tree, ...entries } }: Hypothesis): Descent {
    const layer = this.first.slice();
    for (const [key, segment] of Object.entries(entries))
      if (this.columns.has(key))
        layer[this.columns.get(key)!] = segment === "" ? GAP : this.sets.sounds.number(segment as string);
    return this.descent(layer, tree as Tree);
  }

  descent(layer: Layer, tree: Tree): Descent {
    const key = this.keyOf(layer, tree);
    if (!this.descents.has(key)) this.descents.set(key, new Descent(new Ancestor(this.sets, layer), tree));
    return this.descents.get(key)!;
  }

  keyOf(layer: Layer, tree: Tree): string {
    return digest(JSON.stringify(tree) + layer.join());
  }

  /** The edit that turns one descent into another, if they differ. */
  revision(from: Descent, to: Descent): Edit[][] {
    const [before, after] = [from.ancestor.layer, to.ancestor.layer];
    const entries: [string, Json][] = [...after.keys()]
      .filter((column) => before[column] !== after[column])
      .map((column) => [this.keys[column]!, this.sets.sounds.segments[after[column]!]!]);
    if (JSON.stringify(from.tree) !== JSON.stringify(to.tree)) entries.push(["tree", to.tree as Json]);
    return entries.length > 0 ? [[{ kind: "revise", entries: Object.fromEntries(entries) }]] : [];
  }
}

/** With fewer of the user's protoforms than this, they are kept, and the others are found as if there were none. */
const ENOUGH_TO_FOLLOW = 30;
