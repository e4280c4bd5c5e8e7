import { printRule } from "../../../src/rules/print.ts";
import { rulesOfPrograms } from "../../../tools/sandbox/programs.ts";

const SOUNDS = "a e i u ˈa p t k b d s h j n m".split(" ");

export const runAll = (codes: readonly string[], segments: readonly string[] = SOUNDS) =>
  rulesOfPrograms(codes.map((code) => ({ code, alphabet: () => ({ segments, wanted: ["ai"] }) })));

/** The law that a program means, or its error. */
export async function meaningOf(code: string, segments?: readonly string[]) {
  const [answer] = await runAll([code], segments);
  return "rule" in answer! ? printRule(answer.rule) : `error: ${answer!.error}`;
}

export const action = (predicates: string, changePos: string, mappingFn: string) =>
  `new BasicAction({ predicates: [${predicates}], changePos: [${changePos}], mappingFn: [${mappingFn}] });`;
