import type { Ancestry, Etymon } from "../problems/family/ancestry.ts";
import type { Reconstruction } from "../problems/family/reconstruction.ts";
import type { Block, Cells, Report } from "./document.ts";
import { heading, paragraph, section, subheading, table } from "./document.ts";
import { daughterSection, failedSection, sharedSection } from "./family-report.ts";
import { labelsOf, treeSection } from "./sections/tree.ts";
import { confidenceText, glossed, listed, percent, starred, written } from "./wording.ts";

/** How many daughters stand side by side in one table. */
const ACROSS = 8;

const sureness = (confidence?: number | null) =>
  typeof confidence === "number" ? confidenceText(confidence) : undefined;

function openDirections({ directions, etyma }: Ancestry, limit: number): Block[] {
  return section(
    subheading("Sounds that rest on the usual direction of change alone"),
    table(
      directions,
      {
        Taken: ({ sound }) => starred(sound),
        "Fits as well": ({ other }) => starred(other),
        Places: ({ places }) => places,
        Examples: ({ examples }) => examples.map((set) => starred(etyma[set]!.protoform)).join(", "),
      },
      limit,
    ),
  );
}

function relatednessOf({ relatedness, languages }: Ancestry, limit: number): Block[] {
  return section(
    subheading("Likeness of the words, against shuffled lists"),
    table(
      relatedness,
      {
        Languages: (test) => test.languages.map((at) => languages[at]).join(", "),
        Words: ({ words }) => words,
        "Standard deviations": ({ deviations }) => deviations,
        "By chance": ({ chance }) => (chance > 0.001 ? chance.toFixed(3) : "≤ 0.001"),
      },
      limit,
    ),
  );
}

export function correspondenceSets({ inventory, languages, etyma }: Ancestry, limit = Infinity): Block[] {
  const lines = inventory.flatMap(({ sound, confidence, correspondences }) =>
    correspondences.slice(0, limit).map((set, nth) => ({
      ...set,
      sound: nth === 0 ? starred(sound) : "",
      confidence: nth === 0 ? confidence : undefined,
    })),
  );
  const reflex = (sound: string | null) => (sound === null ? "?" : written(sound));
  const reflexes: Cells<(typeof lines)[number]> =
    languages.length <= ACROSS
      ? Object.fromEntries(languages.map((name, at) => [`${name} `, ({ reflexes }) => reflex(reflexes[at]!)]))
      : { Reflexes: ({ reflexes }) => reflexes.map(reflex).join(" ") };
  return [
    paragraph(`The ancestor’s sounds: ${inventory.map(({ sound }) => sound).join(" ")}`),
    ...(languages.length > ACROSS ? [paragraph(`Reflexes are in this order: ${languages.join(", ")}.`)] : []),
    ...table(lines, {
      Sound: ({ sound }) => sound,
      Confidence: ({ confidence }) => sureness(confidence),
      ...reflexes,
      Places: ({ places }) => places,
      "In part": ({ partial }) => partial || undefined,
      Environment: ({ environment, irregular }) => (irregular ? "irregular" : environment),
      Examples: ({ examples }) => examples.map((set) => starred(etyma[set]!.protoform)).join(", "),
    }),
  ];
}

const formIn = ({ alignment }: Etymon, language: number) => alignment[language + 1]?.join("");

const REASONS = { loan: "marked as a loan", analogy: "marked as analogical", "no-cognate": "no cognate" };

/** What stands beside a protoform. */
export const remarkOn = ({ given, unused = [], protoform }: Etymon): string =>
  given ? "yours" : protoform ? "" : [...new Set(unused.map(({ reason }) => REASONS[reason]))].join(", ");

/** A set by its protoform, or without one by its words. */
export const citationOf = ({ cited, unused = [] }: Etymon): string =>
  cited ? `*${cited}` : [...new Set(unused.map(({ form }) => written(form)))].join(", ");

function protoforms({ etyma, languages, prefixes, endings }: Ancestry, limit: number): Block[] {
  const filled = etyma.filter(({ protoform }) => protoform);
  const ETYMON: Cells<Etymon> = { Line: ({ line }) => line, Protoform: ({ cited }) => `*${cited}` };
  const forms = (etymon: Etymon) =>
    listed([...new Set(languages.flatMap((_, at) => formIn(etymon, at) ?? []))], 5);
  const strangers = ({ strangers }: Etymon) => strangers.map((language) => languages[language]).join(", ");
  return [
    ...table(
      filled,
      {
        ...ETYMON,
        Whose: (etymon) => remarkOn(etymon) || undefined,
        Confidence: ({ confidence }) => sureness(confidence),
        Gloss: ({ gloss }) => gloss,
        Reflexes: forms,
      },
      limit,
    ),
    ...section(
      subheading("Protoforms of yours that the daughters speak against"),
      table(
        filled.filter(({ instead }) => instead),
        { ...ETYMON, "They point to": ({ instead }) => starred(instead!), Reflexes: forms },
        limit,
      ),
    ),
    ...section(
      subheading("Forms that do not seem to belong to their set"),
      table(
        filled.filter(({ strangers }) => strangers.length > 0),
        { ...ETYMON, "Left out": strangers },
        limit,
      ),
    ),
    ...section(
      subheading("Likely loans from a sister"),
      table(
        filled.flatMap((etymon) => (etymon.loans ?? []).map((loan) => ({ ...etymon, ...loan }))),
        {
          ...ETYMON,
          Language: ({ language }) => languages[language],
          Word: (loan) => formIn(loan, loan.language),
          "Has the reflexes of": ({ donors }) =>
            listed(
              donors.map((at) => languages[at]!),
              4,
            ),
        },
        limit,
      ),
    ),
    ...section(
      subheading("Affixes that are left out of the comparison"),
      table(
        [
          ...prefixes.map((prefix) => ({ ...prefix, form: `${written(prefix.form)}-` })),
          ...endings.map((ending) => ({ ...ending, form: `-${written(ending.form)}` })),
        ],
        {
          Language: ({ language }) => languages[language],
          Affix: ({ form }) => form,
          Words: ({ words }) => words,
        },
        limit,
      ),
    ),
    ...section(
      subheading("Words that nothing is reconstructed from"),
      table(
        etyma.flatMap(({ line, gloss, unused = [] }) => unused.map((word) => ({ ...word, line, gloss }))),
        {
          Line: ({ line }) => line,
          Language: ({ language }) => languages[language],
          Word: ({ form }) => written(form),
          Gloss: ({ gloss }) => gloss,
          Why: ({ reason }) => REASONS[reason],
        },
        limit,
      ),
    ),
  ];
}

/** One set's alignment, with its derivation in each daughter. */
export function etymologyTable({ etyma, languages, derivations }: Reconstruction, set: number): Block[] {
  const { alignment } = etyma[set]!;
  const rows = [...alignment.keys()].filter((at) => alignment[at]);
  const aligned = alignment[0]!.map((_, column) => [
    " ".repeat(column + 1),
    (at: number) => alignment[at]![column] || "-",
  ]);
  const derived = (at: number) => derivations[at - 1]?.[set];
  return table(rows, {
    Language: (at) => languages[at - 1] ?? "*",
    ...(Object.fromEntries(aligned) as Cells<number>),
    Derivation: (at) =>
      derived(at)
        ?.laws.map((law, step) => `(${law + 1}) ${written(derived(at)!.steps[step]!)}`)
        .join(" → "),
    "The laws give": (at) => {
      const output = derived(at) && written(derived(at)!.output);
      return output && output !== alignment[at]!.join("") ? output : undefined;
    },
  });
}

function arisenTwice({ shared, nodes }: Reconstruction): Block[] {
  const labels = new Map(labelsOf(nodes).map((label, at) => [nodes[at]!.name, label]));
  const named = shared.map((change) => ({
    ...change,
    conditions: change.conditions.map(({ condition, daughters }) => ({
      condition,
      daughters: daughters.map((branch) => ({ ...branch, name: labels.get(branch.name)! })),
    })),
  }));
  return sharedSection(named, "Branches");
}

export function branchesSection({ branches, nodes, daughters }: Reconstruction): Block[] {
  const labels = labelsOf(nodes);
  const lines = branches.flatMap(({ laws }, at) =>
    laws.map((law, nth) => ({ ...law, branch: nth === 0 ? labels[at] : undefined })),
  );
  return [
    ...table(lines, {
      Branch: ({ branch }) => branch,
      Law: ({ rule }) => rule,
      Support: ({ strength }) => strength,
    }),
    ...table(daughters, {
      Daughter: ({ name }) => name,
      Laws: ({ rules }) => rules.length,
      Words: ({ pairs }) => pairs,
      Derived: ({ accuracy }) => percent(accuracy),
    }),
  ];
}

/** What a terminal shows, with `limit` lines of each long list. A search that was cut short has no laws. */
export function reconstructionSummary(found: Ancestry | Reconstruction, limit: number): Block[] {
  const whole = "branches" in found ? found : undefined;
  return [
    ...(whole ? failedSection(whole) : []),
    ...section(heading("Correspondence sets"), correspondenceSets(found, Math.ceil(limit / 10))),
    ...openDirections(found, limit),
    ...section(heading("Protoforms"), protoforms(found, limit)),
    ...section(heading("Tree"), treeSection(found.nodes, whole?.branches)),
    ...relatednessOf(found, limit),
    ...(whole ? section(heading("Laws on each branch"), branchesSection(whole)) : []),
    ...(whole ? section(heading("Changes that arose more than once"), arisenTwice(whole)) : []),
  ];
}

export const reconstructionReportOf = (found: Reconstruction): Report => ({
  title: `A reconstruction from ${listed(found.languages, 4)}`,
  blocks: [
    paragraph(
      "A correspondence set is what the daughters have in one place of their cognates, and “?” marks a language that no " +
        "word shows. Its places attest all of its reflexes, and those “in part” only some. Sets under one sound are taken for one phoneme. In a protoform, “(h,ʔ)” gives rivals, and “(h)” a sound that " +
        "may not have been there. A split that no shared " +
        "innovation supports is left open.",
    ),
    ...reconstructionSummary(found, Infinity),
    ...section(heading("The cascade of each daughter"), found.daughters.flatMap(daughterSection)),
    ...section(
      heading("Etymologies"),
      found.etyma.flatMap((etymon, set) =>
        etymon.protoform
          ? [subheading(glossed(`*${etymon.cited}`, etymon)), ...etymologyTable(found, set)]
          : [],
      ),
    ),
  ],
});
