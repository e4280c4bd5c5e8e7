import type { Segment } from "../../phonology/word.ts";

const LONGEST_LIST = 6;
const USUAL_NAMES: Readonly<Record<string, string>> = { V: "Vowel", C: "Consonant", "[]": "Any" };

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
      this.classes.set(key, { name: usual ?? `Class${++this.numbered}`, members, test });
    }
    return this.classes.get(key)!.name;
  }

  get all(): NamedClass[] {
    return [...this.classes.values()];
  }
}
