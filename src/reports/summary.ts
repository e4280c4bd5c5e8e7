import type { Evidence } from "../evidence/evidence.ts";
import type { FullEvidence } from "../evidence/full-evidence.ts";
import { type Block, heading, paragraph, section } from "./document.ts";
import { comparisonSection } from "./sections/comparison.ts";
import { exceptionsSection, variantsSection } from "./sections/exceptions.ts";
import { counterexamplesSection, lawsSection } from "./sections/laws.ts";
import { orderingSection } from "./sections/ordering.ts";
import { strataSection } from "./sections/strata.ts";
import { score } from "./wording.ts";

/** How many lines of one list a terminal shows unless asked for all. */
export const BRIEF = 8;

/** What a search found, in about a screen besides the laws. */
export const summaryOf = (evidence: Evidence): Block[] => [
  ...lawsSection(evidence),
  paragraph(`${score(evidence)}.`),
  ...strataSection(evidence, BRIEF),
  ...variantsSection(evidence, BRIEF),
  ...exceptionsSection(evidence, BRIEF),
];

/** What `check` prints. The comparison comes last, where the eye is when the command ends. */
export const reviewOf = (evidence: FullEvidence, limit: number): Block[] => [
  ...lawsSection(evidence),
  paragraph(`${score(evidence)}.`),
  ...variantsSection(evidence, limit),
  ...section(heading("Layers of loans"), strataSection(evidence, limit)),
  ...section(heading("Ordering"), orderingSection(evidence, limit)),
  ...section(heading("Exceptions"), [
    ...counterexamplesSection(evidence, 2 * limit),
    ...exceptionsSection(evidence, limit),
  ]),
  ...section(heading("Against the earlier cascade"), comparisonSection(evidence, 4 * limit)),
];
