import type { Explanation } from "../../evidence/explanation.ts";
import type { Miss, Obstacle } from "../../evidence/misses.ts";
import { type Block, paragraph, subheading, table } from "../document.ts";
import { columns } from "../formats/columns.ts";
import { differences, entryOf, glossed, lawNumbers, loanRemark, starred, written } from "../wording.ts";

/** Stands where a word has no segment, so that those after it stay in their columns. */
const GAP = "·";

function stagesOf(word: Explanation, rules: readonly string[]): Block[] {
  const labels = [
    { rule: "protoform" },
    ...(word.stratum?.adaptations ?? []).map(({ rule }) => ({ rule: `adapted by ${rule}` })),
    ...word.steps.map(({ law }) => ({ number: law + 1, rule: rules[law]! })),
    { rule: "expected" },
    ...(word.reflex === undefined ? [] : [{ rule: "reflex" }]),
  ];
  const grid = labels.map((_, stage) => word.columns.map((column) => column[stage] ?? GAP));
  const marks = word.columns.map((column) => (column.at(-1) === column.at(-2) ? "" : "^"));
  const forms = columns([...grid, marks]);
  const lines: { number?: number; rule?: string; form: string }[] = labels
    .map((label, stage) => ({ ...label, form: forms[stage]! }))
    // The outcome is worth a line of its own only where stress or boundaries were taken out of the last form.
    .filter(({ rule, form }, stage) => rule !== "expected" || form !== forms[stage - 1]);
  if (word.faults.length > 0) lines.push({ form: forms.at(-1)! });
  return table(lines, { Form: (line) => line.form, "#": (line) => line.number, Law: (line) => line.rule });
}

function verdictOf({ output, reflex, faults, affixes }: Explanation): string {
  if (reflex === undefined) return `The laws give ${written(output)}.`;
  if (faults.length === 0 && !affixes) return `The laws give ${written(output)}, which is the reflex.`;
  return `The laws give ${written(output)}, but the reflex is ${written(reflex)}: ${differences({ ...affixes, faults })}.`;
}

function layerOf({ stratum, ...word }: Explanation): Block[] {
  const remark = loanRemark(word);
  const missed = stratum?.missed ?? [];
  const sentences = [
    stratum && `It belongs to the layer ${stratum.name}, which entered ${entryOf(stratum)}.`,
    missed.length > 0 && `${missed.length > 1 ? "Laws" : "Law"} ${lawNumbers(missed)} would have changed it.`,
    remark && `It ${remark}.`,
  ].filter(Boolean);
  return sentences.length > 0 ? [paragraph(sentences.join(" "))] : [];
}

const OBSTACLES = {
  syllable: "does not stand in such a syllable",
  exception: "falls under the law's exception",
  agreement: "does not agree with its neighbours as the law asks",
  environments: "stands in none of the law's environments",
  none: "is already what the law would make it",
};

function obstacleAt({ start, end, left, right, obstacle }: Obstacle, form: string): string {
  const segments = form.split(" ");
  const marked = [
    ...segments.slice(0, start),
    "‹",
    ...segments.slice(start, end),
    "›",
    ...segments.slice(end),
  ];
  const side = (relation: string, edge: string, found?: string) =>
    found === undefined ? [] : [found === "#" ? `${edge} the word` : `${relation} ${written(found)}`];
  const sides = [...side("comes after", "begins", left), ...side("comes before", "ends", right)];
  const reason = sides.length > 0 ? sides.join(" and ") : OBSTACLES[obstacle ?? "none"];
  return `In ${written(marked.join(" "))}, the marked place ${reason}.`;
}

function reasonsFor({ form, places, bledBy, counterfedBy }: Miss, rules: readonly string[]): string[] {
  const named = (law: number) => `law ${law + 1} (${rules[law]})`;
  return [
    ...(places.length === 0
      ? [`At its turn the word is ${written(form)}, which has nothing for it to change.`]
      : []),
    ...places.map((place) => obstacleAt(place, form)),
    ...(bledBy === undefined ? [] : [`It would have applied before ${named(bledBy)}, which bleeds it.`]),
    ...(counterfedBy === undefined
      ? []
      : [`It would apply after ${named(counterfedBy)}, which counterfeeds it.`]),
  ];
}

/** A word's derivation, and why the law `asked` left it alone, or else the laws that the order kept from it. */
export function derivationSection(word: Explanation, rules: readonly string[], asked?: number): Block[] {
  const isNotable = (miss: Miss) => (miss.bledBy ?? miss.counterfedBy) !== undefined;
  const misses = word.misses.filter((miss) => (asked === undefined ? isNotable(miss) : miss.law === asked));
  const isOver = asked !== undefined && asked < (word.stratum?.entersAfter ?? 0);
  return [
    subheading(glossed(starred(word.protoform), word) + (word.line ? `, line ${word.line}` : "")),
    ...stagesOf(word, rules),
    ...table(word.stages, { Stage: ({ name }) => name, Form: ({ form }) => written(form) }),
    paragraph(verdictOf(word)),
    ...layerOf(word),
    ...misses.flatMap((miss) => [
      subheading(`Law ${miss.law + 1} (${rules[miss.law]}) does not apply.`),
      paragraph(
        reasonsFor(miss, rules)
          .map((reason) => `  ${reason}`)
          .join("\n"),
      ),
    ]),
    ...(asked !== undefined && misses.length === 0
      ? [paragraph(`Law ${asked + 1} ${isOver ? "was over before the word entered" : "does apply"}.`)]
      : []),
  ];
}
