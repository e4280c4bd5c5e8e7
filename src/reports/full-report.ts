import type { FullEvidence } from "../evidence/full-evidence.ts";
import { type Block, heading, paragraph, type Report, section, table } from "./document.ts";
import { comparisonSection } from "./sections/comparison.ts";
import { correspondencesSection } from "./sections/correspondences.ts";
import { exceptionsSection, variantsSection } from "./sections/exceptions.ts";
import { lawsSection, supportSection } from "./sections/laws.ts";
import { orderingSection } from "./sections/ordering.ts";
import { strataSection } from "./sections/strata.ts";
import { WORD_COLUMNS } from "./sections/words.ts";
import { count, score } from "./wording.ts";

const ALL = Number.POSITIVE_INFINITY;

/** A report is read by people who have not seen Verner, so each part says what its terms mean. */
const part = (title: string, terms: string, blocks: Block[]) =>
  section(heading(title), blocks.length > 0 ? [paragraph(terms), ...blocks] : []);

export function titleFor(languages: readonly [string, string] | undefined, file?: string): string {
  if (languages) return `Sound laws from ${languages[0]} to ${languages[1]}`;
  return file ? `Sound laws: ${file}` : "Sound laws";
}

/** All the evidence, with `examples` words quoted for each law. */
export const reportOf = (evidence: FullEvidence, title: string, examples: number): Report => ({
  title,
  blocks: [
    paragraph(
      `${count(evidence.laws.length, "law")}, ${score(evidence)}. ` +
        "The reward is the share of the edit distance between protoforms and reflexes that the laws remove.",
    ),
    ...part(
      "Laws",
      "The laws apply in this order. A law mends a word whose reflex shows the change at the place where the " +
        "law makes it. An exception meets the law’s conditions but has something else there.",
      lawsSection(evidence),
    ),
    ...part(
      "Layers of loans",
      "A layer’s words came into the language after some of the laws, and went through the rest. They count for " +
        "those, and are no exceptions to the laws that they missed. A layer may have laws of its own, by which " +
        "its words were adapted as they entered. Unless the list gives a word’s layer, it is the one that brings " +
        "the word nearest to its reflex. The correspondences below are those of the inherited words.",
      strataSection(evidence, examples),
    ),
    ...section(heading("Against the earlier cascade"), comparisonSection(evidence, ALL)),
    ...part(
      "Ordering",
      "An order is forced when reversing it takes more words away from their reflexes than toward them. " +
        "The first law then creates input for the second (feeding) or removes it (bleeding), or the second " +
        "would have done so for the first, had it come earlier (counterfeeding, counterbleeding). " +
        "“For” counts the words that come out nearer their reflexes in this order, and “Against” those that " +
        "do in the reverse. An arc leads from a law to one that must follow it. A dashed arc is an order that " +
        "matters but is not forced.",
      orderingSection(evidence, ALL),
    ),
    ...part(
      "Correspondences",
      "What stands in the reflexes for each sound of the protoforms: first where the laws predict it, then " +
        "where they do not. Pairs that are probably not cognate are left out.",
      correspondencesSection(evidence),
    ),
    ...section(heading("Evidence for each law"), supportSection(evidence, examples)),
    ...part(
      "Exceptions",
      "“Expected” is what the laws give, and “e for a” means that the reflex has e where they give a. A near " +
        "miss differs in one place. A sporadic change recurs, and is counted against all the places " +
        "where it could have happened. A word with an affix still counts for the laws.",
      exceptionsSection(evidence, ALL),
    ),
    ...section(heading("Word list"), [
      ...table(evidence.words, { ...WORD_COLUMNS, Laws: () => undefined }),
      ...variantsSection(evidence, ALL),
    ]),
  ],
});
