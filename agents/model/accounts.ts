import { count, listed } from "../../src/reports/wording.ts";
import { lawPrinter } from "../../src/rules/print.ts";
import type { Hypothesis } from "../../src/search/hypothesis.ts";
import type { AtNode } from "../../tools/score.ts";
import { reportOf, type Trial, type TrialReport } from "../../tools/trial.ts";
import type { Group } from "../contracts.ts";
import { plainText } from "./reply.ts";

const WORDS_LISTED = 5;
const LAWS_LISTED = 6;
const LONGEST_LINE = 300;

/** What became of a group: a `failure`, or a trial of it as `written` and, if that gained, as `fitted`. */
export type Judgement = { readonly name: string } & (
  | { readonly failure: string }
  | { readonly written: Trial; readonly fitted?: Trial; readonly faults?: readonly string[] }
);

const figuresOf = ({ bits, mended, broken, derived }: TrialReport) =>
  `saves ${bits.saved} bits and pays ${bits.paid}, net ${bits.net}; mends ${count(mended, "word")} and breaks ${broken}; ` +
  `derives ${derived.after}, from ${derived.before}`;

/** The laws that go and those that come, by their text, since their numbers will not last. */
function difference({ task }: AtNode, before: Hypothesis, after: Hypothesis): string {
  const [was, is] = [before, after].map(({ laws }) =>
    laws.map(({ rule }) => `\`${lawPrinter(task.reading)(rule)}\``),
  );
  const part = (verb: string, laws: string[], others: string[]) => {
    const own = laws.filter((law) => !others.includes(law));
    return own.length > 0 ? [`${verb} ${listed(own, LAWS_LISTED)}`] : [];
  };
  const sorts = task.strataOf && after.lexicon !== before.lexicon ? ["revises the layers of loans"] : [];
  return (
    [...part("takes out", was!, is!), ...part("puts in", is!, was!), ...sorts].join(" and ") ||
    "changes no law's text"
  );
}

/** Words a judgement for the model, in the figures that `try_law` gives. */
export function accountOf(
  node: AtNode,
  judgement: Judgement,
): Pick<Group, "account" | "summary" | "settled"> {
  const name = JSON.stringify(judgement.name);
  if ("failure" in judgement) {
    const account = `${name} could not be used: ${judgement.failure}`;
    return { account, summary: account, settled: false };
  }
  const { written, fitted, faults = [] } = judgement;
  const first = reportOf(node, written, WORDS_LISTED);
  const last = fitted ? reportOf(node, fitted, WORDS_LISTED) : first;
  const isUndone = fitted?.edits.length === 0;
  // Where the refitting only takes the edits back, the model learns more from what they did.
  const telling = isUndone ? first : last;
  const outcome = `${name} ${last.pays ? "pays" : "is refused"}`;
  const words = (label: string, lines: readonly string[]) =>
    lines.length > 0 ? [`${label}: ${lines.map((line) => plainText(line, LONGEST_LINE)).join("; ")}`] : [];
  const refitting = () =>
    isUndone
      ? "Refitting only takes it back."
      : `Refitting ${difference(node, written.after, fitted!.after)}. It then ${figuresOf(last)}.`;
  const lines = [
    ...words("Left out, since they could not be read", faults.slice(0, WORDS_LISTED)),
    `As written, it ${figuresOf(first)}.`,
    ...(fitted ? [refitting()] : []),
    ...words("Mended", telling.mendedWords),
    ...words("Broken", telling.brokenWords),
    ...(telling.obstacle ? [`What stands in the way: ${telling.obstacle}`] : []),
  ];
  return {
    account: [`${outcome}.`, ...lines.map((line) => `- ${line}`)].join("\n"),
    summary:
      `${outcome}. It ${difference(node, node.hypothesis, written.after)}, and ${telling === first ? "" : "once refitted "}${figuresOf(telling)}. ${telling.obstacle ?? ""}`.trim(),
    settled: last.pays && last.broken === 0 && faults.length === 0,
  };
}
