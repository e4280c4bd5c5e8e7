import type { Segment } from "../../phonology/word.ts";
import type { Mapping } from "./step.ts";

const LONGEST_LIST = 6;
const LONGEST_MAPPING = 24;
const USUAL_NAMES: Readonly<Record<string, string>> = {
  V: "Vowel",
  C: "Consonant",
  "[]": "Any",
  tones: "Tone",
};

export interface NamedClass {
  readonly name: string;
  readonly members: readonly Segment[];
  /** How a law writes it. */
  readonly test?: string;
}

/** Names each long list of segments, so that an export declares it once. */
export class ClassNames {
  private readonly classes = new Map<string, NamedClass>();
  private numbered = 0;

  /** Undefined for a list that is short enough to write out. */
  nameOf(members: readonly Segment[], test?: string): string | undefined {
    if (members.length <= (test === "V" || test === "C" ? 1 : LONGEST_LIST)) return undefined;
    const key = JSON.stringify(members);
    if (!this.classes.has(key)) {
      const usual = test && Object.hasOwn(USUAL_NAMES, test) ? USUAL_NAMES[test] : undefined;
      const isFree = usual && !this.all.some(({ name }) => name === usual);
      this.classes.set(key, { name: isFree ? usual : `Class${++this.numbered}`, members, test });
    }
    return this.classes.get(key)!.name;
  }

  /** A long list that a mapping writes member by member, which is then given by its name too. */
  nameOfOutputs(mapping: Mapping, spelled = (symbol: string) => symbol): string | undefined {
    const outputs = new Set(mapping.flatMap(([, to]) => (to.length === 1 ? to : [])));
    const isLong = outputs.size === mapping.length && outputs.size > LONGEST_MAPPING;
    return isLong ? this.nameOf([...outputs].map(spelled)) : undefined;
  }

  get all(): NamedClass[] {
    return [...this.classes.values()];
  }
}
