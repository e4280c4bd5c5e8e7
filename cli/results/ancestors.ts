import type { AncestorsResult } from "../../api/ancestors.ts";
import { columns } from "../../src/reports/formats/columns.ts";
import { count, starred, written } from "../../src/reports/wording.ts";

function sourceText({ source, protoforms, sounds }: AncestorsResult["ancestor"]): string[] {
  if (source === "protoforms") return [`Ranked by the sound sequences of ${count(protoforms, "protoform")}.`];
  const origin = source === "segments" ? "the rule file's @segments" : "those of the laws and the words";
  return [
    "Ranked by the shape of their syllables alone. --protoforms ranks by the ancestor's own words.",
    `The ancestor's sounds are taken to be ${origin}: ${sounds.join(" ")}`,
  ];
}

export function ancestorsText({ candidates, words, ancestor }: AncestorsResult): string {
  // Where the sounds are a guess, a form with another sound may still give the word.
  const proof = `no protoform ${ancestor.source === "laws" ? "of the sounds below " : ""}can give it`;
  const rows = words.flatMap(({ form, patterns, morePatterns, impossible, underivable }, row) => {
    const [first] = candidates[row]!;
    if (form === "") return [];
    if (first) {
      const lines = patterns.map((pattern, at) =>
        morePatterns && at === patterns.length - 1 ? `${pattern} …` : pattern,
      );
      return lines.map((line, at) =>
        at === 0 ? [written(form), starred(first.protoform), line] : ["", "", line],
      );
    }
    const cause = underivable.length > 0 ? `: nothing ends up as ${underivable.join(" or ")}` : "";
    return [[written(form), "", impossible ? proof + cause : "none found"]];
  });
  const printed = words.flatMap(({ patterns }) => patterns).join("");
  const key = [
    printed.includes("{") && "{a,b}: one of these.",
    printed.includes("(") && "(a,b): one of these, or none.",
    words.some(({ morePatterns }) => morePatterns) && "…: --json has more.",
  ].filter(Boolean);
  return [
    ...columns([["Word", "Likeliest", "Protoforms"], ...rows]),
    "",
    ...(key.length > 0 ? [key.join(" ")] : []),
    ...sourceText(ancestor),
  ].join("\n");
}
