import type { RunResult } from "../../graphs/result.ts";
import type { Curve } from "../../src/problems/grammar/curves.ts";
import type { FrontGrammar, GrammarFindings } from "../../src/problems/grammar/findings.ts";
import { type Block, heading, paragraph, section, table } from "../../src/reports/document.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { count, listed, percent } from "../../src/reports/wording.ts";

const WORDS_SHOWN = 12;
const TESTS_SHOWN = 5;

const rounded = (number: number) => Number(number.toFixed(2));

const grammarOf = ({ rules, prefix, suffix }: FrontGrammar) =>
  [...(prefix ? [`prefix ${prefix}`] : []), ...(suffix ? [`suffix ${suffix}`] : []), ...rules].join("; ") ||
  "every word is listed";

export function printResult({
  words,
  stems,
  syllables,
  front,
  tests,
  logOdds,
}: RunResult<GrammarFindings>): string {
  const grammars = table(front, {
    "": ({ best }) => (best ? "*" : ""),
    Size: ({ size }) => rounded(size),
    Fit: ({ fit }) => rounded(fit),
    Posterior: ({ posterior }) => (posterior < 0.005 ? "<1%" : percent(posterior)),
    Exceptions: ({ exceptions }) => exceptions || undefined,
    Pattern: ({ pattern }) => pattern,
    Grammar: grammarOf,
  });
  const odds = table(
    tests,
    {
      Consistent: ({ consistent }) => consistent,
      Inconsistent: ({ inconsistent }) => inconsistent,
      "Log odds": (test) => test.logOdds.toFixed(2),
    },
    TESTS_SHOWN,
  );
  const exceptions = words.filter((_, at) => stems[at] === null);
  const blocks: (Block | false)[] = [
    paragraph(`${count(words.length, "word")}: ${listed(words, WORDS_SHOWN)}`),
    ...section(heading("Pareto front"), grammars),
    paragraph(
      `* is the most probable. Fit is the symbols left to list for each word, and [] is any ${syllables ? "syllable" : "segment"}.`,
    ),
    exceptions.length > 0 && paragraph(`Its exceptions: ${listed(exceptions, WORDS_SHOWN)}`),
    ...section(heading("Test words"), odds),
    logOdds !== null &&
      tests.length > 1 &&
      paragraph(`Mean log odds ${logOdds.toFixed(2)}, over ${count(tests.length, "pair")}.`),
  ];
  return asText(blocks.filter((block) => block !== false));
}

export function curvesReport(curves: readonly Curve[]): string {
  const columns = curves[0]!.points.map(({ words }, at) => [
    `n=${words}`,
    ({ points }: Curve) => points[at]?.mean.toFixed(1),
  ]);
  return asText([
    heading("Mean log odds after n words"),
    ...table(curves, {
      Words: ({ name }) => name,
      Copying: ({ syllables }) => (syllables ? "syllables" : "segments"),
      ...Object.fromEntries(columns),
    }),
  ]);
}
