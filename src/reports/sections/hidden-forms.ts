import type { Derived } from "../../problems/hidden/derivations.ts";
import type { Block } from "../document.ts";
import { heading, paragraph, section } from "../document.ts";
import { written } from "../wording.ts";

/** The rows of a long table that are printed. `--json` has them all. */
export const ROWS_SHOWN = 60;

export const underlying = (form: string) => `/${written(form)}/`;

/** `/ɡrod/ → (1) ɡrud → (2) ɡrut` */
export const derivation = ({ underlying: form, steps }: Derived): string =>
  [underlying(form), ...steps.map(({ rule, form }) => `(${rule + 1}) ${written(form)}`)].join(" → ");

export const rulesSection = (rules: readonly string[]): Block[] =>
  section(heading("Rules"), [
    paragraph(
      rules
        .map((rule, at) => `  ${String(at + 1).padStart(String(rules.length).length)}. ${rule}`)
        .join("\n") || "  None.",
    ),
  ]);

/** The first derivation for each series of rules that apply. */
export const oneOfEach = <T extends Derived>(derivations: readonly T[]): T[] => {
  const seen = new Set([""]);
  return derivations.filter(({ steps }) => {
    const series = steps.map(({ rule }) => rule).join();
    return !seen.has(series) && seen.add(series);
  });
};
