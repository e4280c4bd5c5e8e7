import type { RunResult } from "../../graphs/result.ts";
import type { AllophoneFindings } from "../../src/problems/allophones/task.ts";
import { heading, paragraph, section, table } from "../../src/reports/document.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { derivation, ROWS_SHOWN, rulesSection, underlying } from "../../src/reports/sections/hidden-forms.ts";
import { count, listed, written } from "../../src/reports/wording.ts";

const MINIMAL_PAIRS_SHOWN = 5;

export function printResult(result: RunResult<AllophoneFindings>): string {
  const { rules, phonemes, discovered, derivations, unexplained, minimalPairs } = result;
  if (phonemes.length === 0)
    return discovered
      ? "No similar sounds are in complementary distribution on more evidence than chance would give.\n" +
          "Name a pair with --pair to get its rule all the same."
      : "No pair has both its sounds in the forms, so there is nothing to derive.";
  const right = derivations.filter(({ output, attested, steps }) => output === attested && steps.length > 0);
  const contrasts = minimalPairs.map((forms) => forms.map(written).join(" and "));
  return asText([
    ...section(
      heading(discovered ? "Sounds in complementary distribution" : "Phonemes"),
      table(phonemes, {
        Underlying: (phoneme) => underlying(phoneme.underlying),
        Allophones: ({ allophones }) => allophones.join(" "),
      }),
    ),
    ...rulesSection(rules),
    ...section(
      heading("Derivations"),
      table(right, { Form: ({ attested }) => written(attested), Derivation: derivation }, ROWS_SHOWN),
    ),
    ...section(
      heading("Unexplained forms"),
      table(
        unexplained.map((row) => derivations[row]!),
        { Attested: ({ attested }) => written(attested), Expected: ({ output }) => written(output) },
        ROWS_SHOWN,
      ),
    ),
    ...(contrasts.length > 0
      ? [paragraph(`The sounds contrast, or vary freely, in ${listed(contrasts, MINIMAL_PAIRS_SHOWN)}.`)]
      : []),
    paragraph(
      `${derivations.length - unexplained.length} of ${count(derivations.length, "form")} derived by ${count(rules.length, "rule")}.`,
    ),
  ]);
}
