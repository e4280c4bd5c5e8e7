import { digest } from "../digest.ts";
import { lexiconOf } from "../formats/parse-lexicon.ts";
import type { Cascade, Project, SetRef } from "../formats/project.ts";
import { languageCalled, optionsOf } from "../formats/project.ts";
import type { Reading } from "../formats/reading.ts";
import { readForm } from "../formats/reading.ts";
import { rowOnLine, tableOf } from "../formats/table.ts";
import { spaced } from "../phonology/word.ts";
import { typedLaws } from "../rules/law-text.ts";
import { familyTableIn } from "./family/read.ts";
import type { CognateSet, FamilyTable, Witness } from "./family/table.ts";
import { treeWith } from "./family/tree.ts";
import { readPin } from "./project-pins.ts";
import { matchSets } from "./set-matching.ts";

// A project's family: its table as it is read, with the user's decisions laid over it. They never change the table.

/** The ancestor's name where no column has one. */
const ANCESTOR = "Proto";

export const readFamily = (project: Project) =>
  familyTableIn(lexiconOf(tableOf(project)), optionsOf(project));

export const daughtersOf = (project: Project, { daughters }: Pick<FamilyTable, "daughters">): string[] =>
  daughters.map(({ name }) => languageCalled(project, name));

/** How the project refers to a set. */
export function refTo(project: Project, daughters: readonly string[], set: CognateSet): SetRef {
  const { gloss, forms, line, lines } = set;
  const words = forms.flatMap((form, at) =>
    form
      ? { language: daughters[at]!, row: rowOnLine(project, lines?.[at] ?? line!), form: spaced(form) }
      : [],
  );
  return { gloss, words };
}

/** Changes with the words, the protoforms and the pins, and not with a heading, a gloss or a note. */
export function digestOfSets(
  { sets, pins = [], daughters: languages }: Pick<FamilyTable, "sets" | "pins" | "daughters">,
  daughters: readonly string[],
): string {
  const placeOf = (wanted: string) => languages.findIndex(({ name }) => name === wanted);
  const pinned = pins.map(({ sound, reflexes }) => [
    sound,
    reflexes.map((own) => [placeOf(own.daughter), own.sound]),
  ]);
  return digest(
    JSON.stringify([daughters, sets.map(({ forms, protoform }) => [forms, protoform]), ...pinned]),
  );
}

/** A protoform is cut into the segments that any of the languages has, so that tʃ stays one sound. */
export function protoformReading({ reading, daughters }: FamilyTable, text: string): Reading {
  const graphemes = [
    ...new Map([...daughters.flatMap((own) => own.reading.graphemes), ...reading.graphemes]),
  ];
  return { ...reading, graphemes, segmented: /\S\s+\S/.test(text) };
}

/** The set with one language's word from another set, or with none. */
const withWordOf = (
  set: CognateSet,
  language: number,
  from?: CognateSet,
  none: Witness = { standing: "absent" },
) => ({
  ...set,
  forms: set.forms.with(language, from?.forms[language] ?? null),
  witnesses: set.witnesses?.with(language, from?.witnesses?.[language] ?? none),
  lines: set.lines?.with(language, from?.lines?.[language] ?? null),
});

/** Where a decision took effect. One whose words are gone has none, and takes effect again when they are back. */
export interface DecidedFamily {
  readonly table: FamilyTable;
  readonly daughters: readonly string[];
  readonly refs: readonly SetRef[];
  readonly moves: readonly { id: string; language: number; from: number; to: number }[];
  readonly kept: readonly { id: string; set: number }[];
  readonly faultyPins: readonly { id: string; fault: string }[];
}

export function withDecisions(project: Project, read: FamilyTable): DecidedFamily {
  const daughters = daughtersOf(project, read);
  const sets = [...read.sets];
  const refs = sets.map((set) => refTo(project, daughters, set));
  const moves = (project.movedWords ?? []).flatMap((move) => {
    const language = daughters.indexOf(move.words[0]?.language ?? "");
    const [from] = matchSets([move], refs);
    const [to] = move.to ? matchSets([move.to], refs) : [sets.length];
    if (from === undefined || to === undefined || sets[to]?.forms[language]) return [];
    const { protoform, ...source } = sets[from]!;
    const empty = daughters.reduce<CognateSet>(
      (set, _, at) => withWordOf(set, at, undefined, { standing: "unasked" }),
      source,
    );
    sets[to] = withWordOf(sets[to] ?? empty, language, source);
    sets[from] = withWordOf(sets[from]!, language);
    for (const at of [from, to]) refs[at] = refTo(project, daughters, sets[at]!);
    return { id: move.id, language, from, to };
  });
  const places = matchSets(project.keptProtoforms ?? [], refs);
  const kept = (project.keptProtoforms ?? []).flatMap(({ id, text }, at) => {
    const [set, protoform] = [places[at], readForm(text, protoformReading(read, text))];
    // A protoform that stands in the table comes first.
    if (set === undefined || sets[set]!.protoform) return [];
    if (protoform.length > 0) sets[set] = { ...sets[set]!, protoform };
    return { id, set };
  });
  const ancestor = read.ancestor ?? (sets.some(({ protoform }) => protoform) ? ANCESTOR : undefined);
  const readPins = (project.pins ?? []).map((pin) => ({
    id: pin.id,
    ...readPin(project, pin, read, daughters),
  }));
  const pins = readPins.flatMap(({ pin }) => pin ?? []);
  const faultyPins = readPins.flatMap(({ id, fault }) => (fault ? { id, fault } : []));
  const table = { ...read, ancestor, sets, ...(pins.length > 0 && { pins }) };
  return { table, daughters, refs, moves, kept, faultyPins };
}

/** The branches on which the user has locked a law, as far as one tree can hold them. */
export function lockedBranches({ cascades }: Project, daughters: readonly string[]): Cascade[] {
  const branches: Cascade[] = [];
  for (const cascade of cascades) {
    const { kind, daughters: own, lines } = cascade;
    const fits = ({ daughters: other }: Cascade) =>
      [0, own.length, other.length].includes(own.filter((one) => other.includes(one)).length);
    const isBranch = own.length < daughters.length && own.every((one) => daughters.includes(one));
    if (kind === "family" && isBranch && lines.some(({ locked }) => locked) && branches.every(fits))
      branches.push(cascade);
  }
  return branches;
}

/** The table to search, with the locked laws of these branches. Unless it has a tree already, it gets their subgroups. */
export function withLockedLaws(
  { table, daughters }: DecidedFamily,
  branches: readonly Cascade[],
): FamilyTable {
  if (branches.length === 0) return table;
  const laws = branches.map(({ daughters: own, lines }) => {
    const { file, laws: typed } = typedLaws(lines, table.reading);
    return {
      daughters: own.map((one) => table.daughters[daughters.indexOf(one)]!.name).sort(),
      rules: file.rules.filter((_, at) => typed[at]!.locked),
      fixed: true,
    };
  });
  const subgroups = branches.flatMap(({ daughters: own }) => (own.length > 1 ? [own] : []));
  return {
    ...table,
    laws,
    tree: table.tree ?? (subgroups.length > 0 ? treeWith(subgroups, daughters) : undefined),
  };
}

/** A project's family for the command line, with all the user's decisions. */
export function asDecidedIn(project: Project, { table, notices }: ReturnType<typeof readFamily>) {
  const family = withDecisions(project, table);
  return { table: withLockedLaws(family, lockedBranches(project, family.daughters)), notices };
}
