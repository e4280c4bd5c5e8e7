import { folded } from "../../formats/folding.ts";
import type { FormsOptions } from "../../formats/forms.ts";
import { InputError } from "../../input-error.ts";
import { MORPHEME_BOUNDARY, type Segment } from "../../phonology/word.ts";
import { basicActionSource } from "../basic-action.ts";
import { commonSegments, plainSegments } from "../common-segments.ts";
import { cascadeOf, type EnterOptions, layerCalled } from "../entering.ts";
import { printRule } from "../print.ts";
import { contextsOf, namesSyllables, type Rule } from "../rule.ts";
import type { RuleFile } from "../rule-file.ts";
import { checkCapitals } from "../rule-file.ts";
import { printSettings } from "../settings.ts";
import type { Stratum } from "../stratum.ts";
import { quoted } from "../tokens.ts";
import { BRASSICA } from "./brassica.ts";
import { FOMA } from "./foma.ts";
import { LEXURGY } from "./lexurgy.ts";
import { planFor, RefusedLaw } from "./plan.ts";
import { TooManyCases } from "./step.ts";

const TOOLS = { foma: FOMA, lexurgy: LEXURGY, brassica: BRASSICA };

export type ExportFormat = keyof typeof TOOLS | "basic-action";

export interface ExportOptions extends FormsOptions, EnterOptions {
  /** A list or table of the words that the export is for. */
  readonly forms?: string;
  /** For foma, a net for each law, or one for them all. By default there is one, unless it would be too large. */
  readonly separate?: boolean;
}

export interface Exported {
  readonly text: string;
  readonly notices: readonly string[];
}

interface Alphabet {
  readonly name: string;
  readonly segments: readonly Segment[];
}

const ASCII = Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at));

/** With more places in its environments than this, a cascade composed into one net can take foma minutes. */
const FEW_PLACES = 40;

/** Dividing a word into syllables makes a net about as large as so many places do. */
const PLACES_FOR_SYLLABLES = 10;

const placesIn = (rules: readonly Rule[]) =>
  rules.reduce(
    (sum, rule) => sum + contextsOf(rule).length + (namesSyllables(rule) ? PLACES_FOR_SYLLABLES : 0),
    0,
  );

/** The alphabets to try, widest first. With `roomy`, a word list's own segments are widened for new words. */
function alphabetsFor({ segments, reading }: RuleFile, roomy: boolean): Alphabet[] {
  const own = segments && { name: "the segments of the laws' own word list", segments };
  if (reading.raw) return [own ?? { name: "printable ASCII", segments: ASCII }];
  const chart = [MORPHEME_BOUNDARY, ...plainSegments()];
  const unfolded = (segment: Segment) =>
    !reading.fold || folded(segment, reading.sounds, () => {}) === segment;
  if (own && roomy)
    return [{ name: `${own.name} and the letters of the IPA chart`, segments: [...segments, ...chart] }, own];
  if (own) return [own];
  return [
    {
      name: "the letters of the IPA chart and their usual diacritics",
      segments: [...chart, ...commonSegments().filter(unfolded)],
    },
    { name: "the letters of the IPA chart, with long and stressed vowels", segments: [...chart, "ˈa", "ˌa"] },
    { name: "the letters of the IPA chart, with long vowels", segments: chart },
  ];
}

/** The laws of an export are numbered anew, so it says which they are. */
const prefaceFor = ({ name, entersAfter, laws }: Stratum) => [
  `They are for the words that enter with ${quoted(name)}, and are numbered anew.`,
  `Laws of adaptation, which come first: ${laws.length}. Earlier laws that are left out: ${entersAfter}.`,
];

function basicActions(file: RuleFile, preface: readonly string[]): string[] {
  const settings = printSettings({ reading: file.reading }).slice(1);
  return [
    "// Sound laws from Verner. Apply the actions in this order.",
    ...preface.map((line) => `// ${line}`),
    ...(settings.length > 0
      ? ["// Forms are read with these settings:", ...settings.map((text) => `// ${text}`)]
      : []),
    ...file.rules.flatMap((rule, at) => [
      "",
      `// law ${at + 1}: ${printRule(rule)}`,
      basicActionSource(rule),
    ]),
  ];
}

/** The laws for another tool, which gives the forms that `apply` gives. Otherwise an InputError names the law. */
export function exportCascade(
  whole: RuleFile,
  format: ExportFormat,
  options: Pick<ExportOptions, "separate" | "enter"> = {},
): Exported {
  const layer = options.enter === undefined ? undefined : layerCalled(whole, options.enter);
  const file = cascadeOf(whole, layer);
  const preface = layer ? prefaceFor(layer) : [];
  const notices =
    whole.strata?.length && options.enter === undefined
      ? [
          `These are the laws of the inherited words. --enter gives those of a layer of loans: ${whole.strata.map(({ name }) => name).join(", ")}.`,
        ]
      : [];
  if (options.separate && format !== "foma") throw new InputError("--separate is for --format foma alone.");
  if (file.segments) checkCapitals(file, [file.segments]);
  const textOf = (lines: readonly string[]) => `${lines.join("\n")}\n`;
  if (format === "basic-action") return { text: textOf(basicActions(file, preface)), notices };
  if (!Object.hasOwn(TOOLS, format)) throw new InputError(`There is no export format called ${format}.`);
  const heavy = format === "foma" && placesIn(file.rules) > FEW_PLACES;
  const { separate = heavy } = options;
  // A copy needs a state for each segment that it may have to remember.
  const copies = file.rules.some(
    (rule) => rule.change.some(({ kind }) => kind === "copy") || contextsOf(rule).some(({ same }) => same),
  );
  const alphabets = alphabetsFor(file, format === "foma" && (separate || !heavy) && !copies);
  for (;;) {
    const { name, segments } = alphabets.shift()!;
    const scope = `It holds for words written without spaces in ${name}.`;
    try {
      const plan = planFor(file, segments, TOOLS[format], ["Sound laws from Verner.", ...preface, scope]);
      const text = textOf(TOOLS[format].write(plan, separate));
      if (!file.segments)
        notices.push(
          `The export holds for ${name}. Give --forms, and it will list just the segments of those words.`,
        );
      if (heavy && options.separate === undefined)
        notices.push(
          "One net for so many environments would be too large, so the script makes one for each law. Run them with save stack and flookup -i, or insist on one net with --no-separate.",
        );
      return { text, notices };
    } catch (error) {
      const tooMany = error instanceof RefusedLaw && error.cause instanceof TooManyCases;
      if (!tooMany || alphabets.length === 0) throw error;
    }
  }
}
