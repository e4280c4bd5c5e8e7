import type { Project, SavedReconstruction } from "../formats/project.ts";
import { linesIn, withLines } from "../formats/project.ts";
import type { FamilyTable } from "./family/table.ts";
import { daughtersOf, digestOfSets, refTo } from "./project-family.ts";

/** What a project keeps of a reconstruction. Those that Verner 0.2 left in runs and in browsers have this shape too. */
export interface Findings {
  /** The root first, whose `forms` are the protoforms. */
  readonly nodes: readonly {
    readonly languages: readonly number[];
    readonly forms: readonly (string | null)[];
  }[];
  readonly etyma: readonly {
    readonly cited: string;
    readonly given: boolean;
    readonly instead?: string;
    readonly alignment: readonly (readonly string[] | null)[];
  }[];
  readonly inventory: readonly {
    readonly sound: string;
    readonly correspondences: readonly {
      readonly reflexes: readonly (string | null)[];
      readonly places: number;
      readonly partial?: number;
      readonly environment?: string;
    }[];
  }[];
}

type Words = Pick<FamilyTable, "daughters" | "sets">;

/** `ids` has one for each set. */
export function savedReconstruction(
  project: Project,
  table: Words,
  { nodes: [root, ...branches], etyma, inventory }: Findings,
  ids: readonly string[] = etyma.map((_, at) => `s${at + 1}`),
): SavedReconstruction {
  const daughters = daughtersOf(project, table);
  const sets = etyma.map(({ cited, given, instead, alignment: [ancestral, ...aligned] }, at) => {
    const { gloss, words } = refTo(project, daughters, table.sets[at]!);
    return {
      id: ids[at]!,
      gloss,
      protoform: root!.forms[at] ?? "",
      cited,
      given: given || undefined,
      instead,
      alignment: [...(ancestral ?? [])],
      words: words.map((word) => ({
        ...word,
        alignment: aligned[daughters.indexOf(word.language)]?.slice(),
      })),
    };
  });
  return {
    madeFrom: digestOfSets(table, daughters),
    daughters,
    subgroups: branches
      .filter(({ languages }) => languages.length > 1)
      .map(({ languages }) => ({ daughters: languages.map((at) => daughters[at]!) })),
    sets,
    correspondences: inventory.flatMap(({ sound, correspondences }) =>
      correspondences.map(({ reflexes, places, partial, environment }) => ({
        sound,
        reflexes: [...reflexes],
        places,
        partial,
        environment,
      })),
    ),
  };
}

export interface FindingsWithLaws extends Findings {
  /** One for each node. A search that was stopped early has none. */
  readonly branches?: readonly { readonly laws: readonly { readonly rule: string }[] }[];
}

/** A new project with a reconstruction that was made outside it. */
export function withFindings(
  project: Project,
  table: Words,
  found: FindingsWithLaws,
  partial: boolean,
): Project {
  const reconstruction = { ...savedReconstruction(project, table, found), partial: partial || undefined };
  return (found.branches ?? []).reduce<Project>(
    (before, { laws }, node) => {
      const daughters = found.nodes[node]!.languages.map((at) => reconstruction.daughters[at]!);
      const lines = laws.length > 0 ? linesIn([...laws.map(({ rule }) => rule), ""]) : [];
      return withLines(before, { kind: "family", daughters }, lines);
    },
    { ...project, reconstruction },
  );
}
