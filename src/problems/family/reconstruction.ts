import { Derivations } from "../../evidence/derivations.ts";
import type { LawEvidence, WordEvidence } from "../../evidence/evidence.ts";
import { evidenceIn } from "../../evidence/evidence.ts";
import type { Daughter } from "../../evidence/family.ts";
import { daughterFor } from "../../evidence/family.ts";
import type { MadeChange, SharedChange } from "../../evidence/shared-changes.ts";
import { changesIn, sharedAmong } from "../../evidence/shared-changes.ts";
import type { Ancestry, TreeNode } from "./ancestry.ts";
import type { Branches } from "./branches.ts";

export interface Family {
  readonly ancestor: string;
  readonly daughters: readonly Daughter[];
  readonly shared: readonly SharedChange[];
  /** The family tree in Newick, and its nodes. A family of two daughters has none to find. */
  readonly tree?: string;
  readonly nodes?: readonly TreeNode[];
  /** The daughters that could not be read or searched, or whose search lacked a model or a tool. */
  readonly failed: readonly { readonly name: string; readonly error: string }[];
}

/** The laws on one branch of the tree, with the words that show each. */
export interface BranchLaws {
  readonly name: string;
  readonly laws: readonly Pick<LawEvidence, "rule" | "strength">[];
  readonly changes: readonly MadeChange[];
}

/** A family with its protoforms, its tree and the laws of every branch. */
export interface Reconstruction extends Omit<Family, "tree" | "nodes">, Ancestry {
  /** Those of all the branches, from the root down. */
  readonly rules: readonly string[];
  /** One for each of `nodes`. */
  readonly branches: readonly BranchLaws[];
  /** For each daughter and each set, the laws of its cascade that change the word, and what they leave. */
  readonly derivations: readonly (readonly (Pick<WordEvidence, "laws" | "steps" | "output"> | null)[])[];
}

/** Puts the parts together, once each branch has its laws. `shared` are then the changes that arose twice or more. */
export function reconstructionOf(
  ancestry: Ancestry,
  branches: Branches,
  failed: Family["failed"] = [],
): Reconstruction {
  const own = ancestry.nodes.map(({ name }, node): BranchLaws => {
    const data = branches.laws[node]!.length > 0 && branches.taskOf(node)!.data;
    if (!data) return { name, laws: [], changes: [] };
    const derivations = new Derivations(branches.laws[node]!, data.pairs, data.reading);
    const evidence = evidenceIn(derivations);
    return {
      name,
      laws: evidence.laws.map(({ rule, strength }) => ({ rule, strength })),
      changes: changesIn(derivations, evidence),
    };
  });
  const lists = ancestry.languages.map((_, language) => branches.daughter(language));
  const rulesOf = ({ data }: (typeof lists)[number]) => data.laws.map(({ rule }) => rule);
  return {
    ...ancestry,
    ancestor: ancestry.nodes[0]!.name,
    rules: own.flatMap(({ laws }) => laws.map(({ rule }) => rule)),
    branches: own,
    daughters: lists.map((list, at) =>
      daughterFor(ancestry.languages[at]!, rulesOf(list), list.data.pairs, list.data.reading),
    ),
    derivations: lists.map((list) => {
      const derived = new Derivations(rulesOf(list), list.data.pairs, list.data.reading);
      const rows = new Map(list.sets.map((set, at) => [set, derived.rows[at]!]));
      return ancestry.etyma.map((_, set) => {
        const row = rows.get(set);
        if (!row) return null;
        return {
          laws: row.applied,
          steps: row.applied.map((law) => derived.lettered(row.forms[law + 1]!)),
          output: derived.spelled(row.output),
        };
      });
    }),
    shared: sharedAmong(own),
    failed,
  };
}
