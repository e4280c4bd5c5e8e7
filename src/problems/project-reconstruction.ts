import type { Project, SavedReconstruction } from "../formats/project.ts";
import { linesIn, withLines } from "../formats/project.ts";
import { lawPrinter } from "../rules/print.ts";
import type { Etymon, OpenDirection } from "./family/ancestry.ts";
import { type FamilyTable, lawsGivenOn } from "./family/table.ts";
import { daughtersOf, digestOfSets, lockedBranches, refTo } from "./project-family.ts";
import { pinsOfTable } from "./project-pins.ts";

/** What a project keeps of a reconstruction. Those that Verner 0.2 left in runs and in browsers have this shape too. */
export interface Findings {
  /** The root first, whose `forms` are the protoforms. */
  readonly nodes: readonly {
    readonly languages: readonly number[];
    readonly forms: readonly (string | null)[];
    readonly support?: number;
  }[];
  readonly etyma: readonly (Pick<Etymon, "cited" | "given" | "instead" | "alignment"> &
    Partial<Pick<Etymon, "confidence" | "confidences" | "loans">>)[];
  readonly directions?: readonly OpenDirection[];
  readonly inventory: readonly {
    readonly sound: string;
    readonly correspondences: readonly {
      readonly reflexes: readonly (string | null)[];
      readonly places: number;
      readonly partial?: number;
      readonly environment?: string;
      readonly irregular?: true;
    }[];
  }[];
}

type Words = Pick<FamilyTable, "daughters" | "sets" | "pins">;

/** `ids` has one for each set. */
export function savedReconstruction(
  project: Project,
  table: Words,
  { nodes: [root, ...branches], etyma, inventory, directions }: Findings,
  ids: readonly string[] = etyma.map((_, at) => `s${at + 1}`),
): SavedReconstruction {
  const daughters = daughtersOf(project, table);
  const sets = etyma.map((etymon, at) => {
    const { cited, given, instead, confidence, confidences, loans } = etymon;
    const [ancestral, ...aligned] = etymon.alignment;
    const { gloss, words } = refTo(project, daughters, table.sets[at]!);
    return {
      id: ids[at]!,
      gloss,
      protoform: root!.forms[at] ?? "",
      cited,
      // Verner 0.2 found no directions, and its confidence was no measured chance.
      confidence: (directions && confidence) ?? undefined,
      confidences: directions && confidences?.slice(),
      given: given || undefined,
      instead,
      alignment: [...(ancestral ?? [])],
      words: words.map((word) => ({
        ...word,
        alignment: aligned[daughters.indexOf(word.language)]?.slice(),
        donors: loans
          ?.find(({ language }) => daughters[language] === word.language)
          ?.donors.map((donor) => daughters[donor]!),
      })),
    };
  });
  return {
    madeFrom: digestOfSets(table, daughters),
    daughters,
    subgroups: branches
      .filter(({ languages }) => languages.length > 1)
      .map(({ languages, support }) => ({ daughters: languages.map((at) => daughters[at]!), support })),
    sets,
    correspondences: inventory.flatMap(({ sound, correspondences }) =>
      correspondences.map(({ reflexes, places, partial, environment, irregular }) => ({
        sound,
        reflexes: [...reflexes],
        places,
        partial,
        environment,
        irregular,
      })),
    ),
    directions: directions?.map(({ examples, ...direction }) => ({
      ...direction,
      examples: examples.map((set) => ids[set]!),
    })),
  };
}

export interface FindingsWithLaws extends Findings {
  /** One for each node. A search that was stopped early has none. */
  readonly branches?: readonly { readonly laws: readonly { readonly rule: string }[] }[];
}

/** A new project with a reconstruction that was made outside it, and with the pins and kept laws that went into that. */
export function withFindings(
  project: Project,
  table: Words & Pick<FamilyTable, "reading" | "laws">,
  found: FindingsWithLaws,
  partial: boolean,
): Project {
  const saved = savedReconstruction(project, table, found);
  const withLaws = (found.branches ?? []).reduce<Project>((before, { laws }, node) => {
    const { languages } = found.nodes[node]!;
    const given = lawsGivenOn(table, languages).flatMap(({ rule, fixed }) => (fixed ? rule : []));
    const kept = given.map(lawPrinter(table.reading));
    const lines = laws.length > 0 ? linesIn([...laws.map(({ rule }) => rule), ""]) : [];
    return withLines(
      before,
      { kind: "family", daughters: languages.map((at) => saved.daughters[at]!) },
      lines.map((line) => (kept.includes(line.text) ? { ...line, locked: true } : line)),
    );
  }, project);
  return {
    ...withLaws,
    pins: pinsOfTable(table, saved.daughters) ?? project.pins,
    reconstruction: {
      ...saved,
      given: lockedBranches(withLaws, saved.daughters),
      partial: partial || undefined,
    },
  };
}
