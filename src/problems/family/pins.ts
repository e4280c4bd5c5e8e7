import { languagesCalled } from "../../formats/lexicon.ts";
import { type Reading, readForm, shownForm } from "../../formats/reading.ts";
import { InputError } from "../../input-error.ts";
import { align } from "../../phonology/alignment.ts";
import { stressMarkOf, withoutStress } from "../../phonology/stress.ts";
import type { Segment, Word } from "../../phonology/word.ts";
import { compileCascade } from "../../rules/cascade.ts";
import { lawsFor } from "../../rules/list-for-laws.ts";
import type { RuleFile } from "../../rules/rule-file.ts";
import { listed } from "../../wording.ts";
import { ABSENT, GAP } from "./comparison/sounds.ts";
import type { AlignedSets, Layer } from "./model/aligned-sets.ts";
import type { History } from "./model/history.ts";
import type { FamilyTable, GivenLaws, Pin } from "./table.ts";
import { branchesOf, languagesOf, type Tree, treeWith } from "./tree.ts";

// What the user lays down beside protoforms: proto-sounds for correspondences, and laws on branches.

function daughterCalled({ daughters }: FamilyTable, wanted: string) {
  const languages = daughters.map((daughter) => ({ ...daughter, aliases: [] }));
  const [found, other] = languagesCalled({ languages }, wanted.trim());
  if (found && !other) return found;
  const names = listed(
    daughters.map(({ name }) => name),
    10,
  );
  throw new InputError(`No one daughter is called ${wanted.trim()}. They are ${names}.`);
}

/** `*r=Tongan:∅,Samoan:l` */
function pinOf(text: string, table: FamilyTable): Pin {
  const fault = new InputError(
    `Cannot read the pin ${text}. Write it like r=Tongan:∅,Samoan:l, with one sound in each place.`,
  );
  const soundIn = (typed: string, reading: Reading): Segment => {
    if (/^[∅0-]$/u.test(typed.trim())) return "";
    const [sound, other] = shownForm(readForm(typed.trim(), { ...reading, segmented: true }), table.reading);
    if (!sound || other) throw fault;
    return withoutStress(sound);
  };
  const [, sound, cells] = /^\s*\*?([^=]+)=(.+)$/su.exec(text) ?? [];
  if (!sound || !cells) throw fault;
  const reflexes = cells.split(",").map((cell) => {
    const [, name, reflex] = /^([^:]+):(.+)$/su.exec(cell) ?? [];
    if (!name || !reflex) throw fault;
    const daughter = daughterCalled(table, name);
    return { daughter: daughter.name, sound: soundIn(reflex, daughter.reading) };
  });
  return { text, sound: soundIn(sound, table.reading), reflexes };
}

export interface BranchFile {
  /** A daughter, or several with + between them. */
  readonly branch: string;
  readonly file: RuleFile;
  readonly fixed: boolean;
}

function lawsOf({ branch, file, fixed }: BranchFile, table: FamilyTable): GivenLaws {
  const parts = table.daughters.some(({ name }) => name === branch) ? [branch] : branch.split("+");
  const daughters = [...new Set(parts.map((name) => daughterCalled(table, name).name))].sort();
  if (daughters.length === table.daughters.length)
    throw new InputError(`${branch} is the whole family, which has no branch above it.`);
  const pairs = table.sets.flatMap(({ forms }) =>
    forms.flatMap((form) => (form ? { protoform: form, reflex: form } : [])),
  );
  return { daughters, rules: lawsFor(file, { pairs, reading: table.reading }), fixed };
}

/** The table's tree with some more subgroups. */
function treeHaving(table: FamilyTable, subgroups: readonly (readonly string[])[]): Tree {
  const names = table.daughters.map(({ name }) => name);
  const cladesOf = (tree: Tree = []) =>
    branchesOf(tree).map(({ languages }) => languages.map((at) => names[at]!).sort());
  const wanted = [...cladesOf(table.tree).slice(1), ...subgroups];
  const tree = treeWith(wanted, names);
  const clades = cladesOf(tree).map(String);
  const isWhole = languagesOf(table.tree ?? tree).length === names.length;
  if (isWhole && wanted.every((group) => clades.includes(`${group}`))) return tree;
  const given = cladesOf(table.tree).map(String);
  const lacking = subgroups.findLast((group) => !given.includes(`${group}`)) ?? subgroups[0]!;
  throw new InputError(
    `${lacking.join("+")} has laws, so it must be a subgroup. ` +
      (table.tree && !table.laws
        ? "Give a tree of all the daughters that has it."
        : "No one tree has all the branches that have laws."),
  );
}

/** The table with more pins and laws than a project has given it. Its tree has each subgroup that has laws. */
export function withPins(
  table: FamilyTable,
  pins: readonly string[],
  files: readonly BranchFile[],
): FamilyTable {
  const laws = files.map((file) => lawsOf(file, table));
  const groups = laws.map(({ daughters }) => daughters);
  const twice = groups.find((group, at) => groups.findIndex((other) => `${other}` === `${group}`) < at);
  if (twice) throw new InputError(`The branch ${twice.join("+")} is given laws twice. Put them in one file.`);
  const subgroups = groups.filter(({ length }) => length > 1);
  return {
    ...table,
    ...(pins.length > 0 && { pins: [...(table.pins ?? []), ...pins.map((text) => pinOf(text, table))] }),
    ...(laws.length > 0 && { laws: [...(table.laws ?? []), ...laws] }),
    ...(subgroups.length > 0 && { tree: treeHaving(table, subgroups) }),
  };
}

const distance = (a: Word, b: Word) => align(a, b).filter(([x, y]) => x !== y).length;

type Cascade = (word: Word) => Word;

const languageOf = (wanted: string, daughters: FamilyTable["daughters"]) =>
  daughters.findIndex(({ name }) => name === wanted);

/** The laws that the user keeps on each branch, with the daughters below it. */
const keptCascades = ({ laws = [], daughters, reading }: FamilyTable) =>
  laws
    .filter(({ fixed }) => fixed)
    .map(({ daughters: names, rules }) => ({
      apply: compileCascade(rules, reading).apply,
      inside: names.map((name) => languageOf(name, daughters)),
    }));

/** Whether some laws turn the sound that a layer has in a column into another. */
function leadsTo(newer: number, column: number, layer: Layer, sets: AlignedSets, apply: Cascade): boolean {
  const set = sets.setOf[column]!;
  const sounds = sets.partOf(layer, set);
  const before = sets.sounds.decode(sounds);
  const after = sets.sounds.decode(sounds.with(column - sets.starts[set]!, newer));
  const derived = apply(before);
  return distance(derived, after) < distance(derived, before);
}

/** A change that the user has put on a branch did not happen above it, though the sisters may have made it too. */
export function withKeptLaws(start: History, table: FamilyTable): History {
  let history = start;
  for (const { apply, inside } of keptCascades(table))
    for (const at of start.subgroups) {
      const { languages, parent, layer } = history.nodes[at]!;
      if (languages.length === inside.length || !inside.every((each) => languages.includes(each))) continue;
      const above = history.nodes[parent]!.layer;
      const heldBack = layer.map((sound, column) =>
        sound >= GAP && sound !== above[column] && leadsTo(sound, column, above, start.model.sets, apply)
          ? above[column]!
          : sound,
      );
      history = history.withLayers(new Map([[at, heldBack]]));
    }
  return history;
}

/** Where a branch has one sound and all other daughters another, and its kept laws lead from theirs to its own. */
function olderSound(sets: AlignedSets, column: number, inside: readonly number[], apply: Cascade) {
  const reflexes = sets.reflexesAt(column);
  const witness = reflexes.findIndex((sound, language) => sound !== ABSENT && !inside.includes(language));
  const newer = sets.attested[column]!.find((sound) => sound !== reflexes[witness]);
  if (
    witness < 0 ||
    sets.attested[column]!.length !== 2 ||
    !inside.some((language) => reflexes[language] === newer)
  )
    return undefined;
  return leadsTo(newer!, column, sets.layers[witness]!, sets, apply) ? reflexes[witness] : undefined;
}

/** The proto-sounds that may not change: those of protoforms, of pins, and those that kept laws start from. */
export function fixedSounds(table: FamilyTable, sets: AlignedSets): Layer {
  const { daughters, sets: rows, pins = [] } = table;
  const { sounds } = sets;
  const fixed = sets.layers[sets.daughters]?.slice() ?? sets.blank();
  const columns = [...fixed.keys()].filter((column) => sets.attested[column]!.length > 0);
  const isOpen = (column: number) => !rows[sets.setOf[column]!]!.protoform;
  for (const { apply, inside } of keptCascades(table))
    for (const column of columns.filter(isOpen))
      fixed[column] = olderSound(sets, column, inside, apply) ?? fixed[column]!;
  // Where two pins meet, the one that names more daughters has the last word.
  for (const pin of pins.toSorted((a, b) => a.reflexes.length - b.reflexes.length)) {
    const shown = columns.filter((column) =>
      pin.reflexes.every(({ daughter, sound }) => {
        const reflex = sets.layers[languageOf(daughter, daughters)]![column]!;
        return reflex !== ABSENT && withoutStress(sounds.segments[reflex]!) === sound;
      }),
    );
    if (shown.length === 0)
      throw new InputError(`No cognate set has the correspondence of the pin ${pin.text}.`);
    for (const column of shown.filter(isOpen))
      fixed[column] = pin.sound
        ? sounds.number(stressMarkOf(sounds.segments[sets.attested[column]![0]!]!) + pin.sound)
        : GAP;
  }
  return fixed;
}
