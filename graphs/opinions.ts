import type { Loans } from "../agents/contracts.ts";
import { letteredForm } from "../src/formats/reading.ts";
import type { Task } from "../src/problems/task.ts";
import { lawPrinter, lawReading } from "../src/rules/print.ts";
import { printRuleFile } from "../src/rules/rule-file.ts";
import { applyEdits, type Hypothesis, type Remark, rebase } from "../src/search/hypothesis.ts";
import { derivedCount, hypothesisAt } from "../src/search/tree.ts";
import type { SearchState } from "./state.ts";

const MOST_ALTERNATIVES = 3;

/** A model's rewrite that derives more words than the result, and costs more. */
export interface Alternative {
  readonly name: string;
  readonly by: string;
  readonly rules: readonly string[];
  readonly authors: readonly string[];
  /** How many more words it derives than the result, and how many more bits it costs. */
  readonly moreWords: number;
  readonly moreBits: number;
  readonly ruleFile: string;
  /** Its rule file in the run folder. */
  readonly file?: string;
}

/** What models said and the search did not decide by. Each field is absent where it would be empty. */
export interface Opinions {
  /** `law` is an index in the result's rules. */
  readonly remarks?: readonly (Remark & { readonly law: number; readonly refitted?: boolean })[];
  /** `words` are indexes of examples, and `forms` their targets. */
  readonly loans?: readonly (Loans & { readonly forms: readonly string[] })[];
  readonly alternatives?: readonly Alternative[];
}

/** Each rewrite as it was judged, and on top of what has been found since. None that is kept is outdone by another. */
function alternativesTo(best: Hypothesis, task: Task, { groups, nodes }: SearchState): Alternative[] {
  const standard = task.assess(best);
  const rivals = groups.flatMap(({ name, by, node, rewrites }) =>
    rewrites.flatMap((edits) => {
      const base = hypothesisAt(task, nodes, node);
      const restated = rebase(edits, base, best);
      return [...(restated ? [applyEdits(best, restated, by)] : []), applyEdits(base, edits, by)].map(
        (hypothesis) => {
          const assessment = task.assess(hypothesis, best);
          const moreWords = derivedCount(assessment) - derivedCount(standard);
          return { name, by, hypothesis, moreWords, moreBits: assessment.cost - standard.cost };
        },
      );
    }),
  );
  const front: typeof rivals = [];
  for (const rival of rivals.sort((a, b) => b.moreWords - a.moreWords || a.moreBits - b.moreBits))
    if (
      rival.moreWords > 0 &&
      front.every(({ name, moreBits }) => name !== rival.name && moreBits > rival.moreBits)
    )
      front.push(rival);
  return front.slice(0, MOST_ALTERNATIVES).map(({ hypothesis, ...rival }) => {
    const { ruleFile } = task.conclude(hypothesis);
    return {
      ...rival,
      rules: ruleFile.rules.map((rule) => lawPrinter(task.reading)(rule)),
      authors: hypothesis.laws.map(({ author }) => author),
      ruleFile: printRuleFile(ruleFile),
    };
  });
}

/** A word that a model calls a loan twice is listed where it first did. */
function loansIn(best: Hypothesis, task: Task, { loans }: SearchState) {
  const seen = new Set<number>();
  return loans.flatMap((layer) => {
    const words = layer.words.filter((word) => !seen.has(word) && seen.add(word));
    const examples = task.examples(best);
    const forms = words.map((word) =>
      letteredForm(examples[word]!.target, lawReading(task.reading)).join(""),
    );
    return words.length > 0 ? { ...layer, words, forms } : [];
  });
}

export function opinionsOn(best: Hypothesis, task: Task, state: SearchState): Opinions {
  const opinions = {
    remarks: best.laws.flatMap(({ remark, refitted }, law) =>
      remark ? { law, ...remark, ...(refitted && { refitted }) } : [],
    ),
    loans: loansIn(best, task, state),
    alternatives: alternativesTo(best, task, state),
  };
  return Object.fromEntries(Object.entries(opinions).filter(([, list]) => list.length > 0));
}
