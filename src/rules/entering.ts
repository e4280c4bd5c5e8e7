import type { Cells } from "../formats/forms.ts";
import { listed } from "../formats/notices.ts";
import { sameStratum } from "../formats/stratum-names.ts";
import { InputError } from "../input-error.ts";
import { writtenBy } from "./rule.ts";
import type { RuleFile } from "./rule-file.ts";
import { INHERITED, lawsOfLayer, type Stratum, stratumNamed } from "./stratum.ts";

export interface EnterOptions {
  /** All the words enter with this stratum, or at this stage, and miss the laws before it. */
  readonly enter?: string;
}

/** The file's strata, and one with no laws of its own for each stage at which some word is said to enter. */
export function strataWith(
  { strata = [], stages = [] }: RuleFile,
  names: readonly (string | undefined)[],
): Stratum[] {
  const all = [...strata];
  const given = [...new Set(names)].flatMap((name) =>
    name && !sameStratum(name, INHERITED) ? { name } : [],
  );
  for (const { name, after } of stages)
    if (stratumNamed(given, name) && !stratumNamed(all, name))
      all.push({ name, entersAfter: after, laws: [] });
  return all;
}

/** The layer that an option names. The inherited words are none. */
export function layerCalled(file: RuleFile, name: string): Stratum | undefined {
  if (typeof name !== "string")
    throw new InputError("The option enter must be the name of a stratum or a stage.");
  const layer = stratumNamed(strataWith(file, [name]), name);
  if (layer || sameStratum(name, INHERITED)) return layer;
  const known = [...(file.strata ?? []), ...(file.stages ?? [])].map((each) => each.name);
  throw new InputError(
    `The rule file has no stratum or stage called ${name}. ` +
      (known.length > 0
        ? `It has ${listed(known)}.`
        : "Name one on a line of its own, as in @stratum learned."),
  );
}

export const unknownStratum = (name: string): string =>
  `The rule file has no stratum ${name}, so its words were taken as inherited`;

/** The layer of each row of a list of forms: that of `enter`, or else the one that the row names. */
export function layersOfRows(
  file: RuleFile,
  { cells, notices }: Pick<Cells, "cells" | "notices">,
  { enter }: EnterOptions,
): (Stratum | undefined)[] {
  if (enter !== undefined) return Array(cells.length).fill(layerCalled(file, enter));
  const strata = strataWith(
    file,
    cells.map(({ stratum }) => stratum),
  );
  return cells.map(({ stratum, line }) => {
    if (!stratum || stratum === INHERITED) return undefined;
    const layer = stratumNamed(strata, stratum);
    if (!layer) notices.add(unknownStratum(stratum), line);
    return layer;
  });
}

/** What a layer went through, as a rule file of its own. */
export function cascadeOf(file: RuleFile, layer: Stratum | undefined): RuleFile {
  if (!layer) return file;
  const { rules, reading, segments, stages = [], undeclared } = file;
  const { entersAfter, laws } = layer;
  return {
    rules: lawsOfLayer(rules, layer),
    reading,
    undeclared,
    // A word that enters late may have the sounds that the language had by then.
    segments: segments && [...new Set([...segments, ...rules.slice(0, entersAfter).flatMap(writtenBy)])],
    stages: stages.flatMap(({ name, after }) =>
      after < entersAfter ? [] : { name, after: after - entersAfter + laws.length },
    ),
  };
}
