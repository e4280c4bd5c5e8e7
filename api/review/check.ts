import { holdsRun } from "../../host/run-folder.ts";
import type { WordListOptions } from "../../host/word-files.ts";
import { type FullEvidence, fullEvidenceFor } from "../../src/evidence/full-evidence.ts";
import { InputError } from "../../src/input-error.ts";
import { cascadeAt, listAt } from "./materials.ts";

export interface CheckOptions extends WordListOptions {
  /** An earlier rule file or run folder, to compare with. */
  readonly against?: string;
}

export interface CheckResult extends FullEvidence {
  readonly notices: readonly string[];
}

/** Weighs a cascade against a word list. Either may be a run folder, and a run brings its own list. */
export async function check(rules: string, list?: string, options: CheckOptions = {}): Promise<CheckResult> {
  const cascade = await cascadeAt(rules);
  const earlier = options.against === undefined ? undefined : await cascadeAt(options.against);
  const source = list ?? [rules, options.against].find((path) => path !== undefined && holdsRun(path));
  if (source === undefined) throw new InputError(`Name the word list to check ${rules} against.`);
  const { pairs, reading, notices } = await listAt(source, cascade, options);
  return { ...fullEvidenceFor(cascade.rules, pairs, reading, earlier?.rules), notices };
}
