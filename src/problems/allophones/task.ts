import type { Reading } from "../../formats/reading.ts";
import { spelledForm } from "../../formats/reading.ts";
import { type Segment, spaced, type Word } from "../../phonology/word.ts";
import type { Hypothesis } from "../../search/hypothesis.ts";
import type { SearchSettings } from "../../search/settings.ts";
import { type Derived, deriver, writer } from "../hidden/derivations.ts";
import { HiddenFormsTask } from "../hidden/hidden-task.ts";
import { TheoryEditor } from "../hidden/theory-editor.ts";
import type { CreateTask } from "../task.ts";
import { Allophony, underlyingForm } from "./allophony.ts";
import { complementaryPairs } from "./distribution.ts";
import { phonemesOf, type SoundPair } from "./phonemes.ts";

export interface AllophoneData {
  /** One for each row. A row without a form has an empty word. */
  readonly forms: readonly Word[];
  /** Without them, the task looks for sounds in complementary distribution. */
  readonly pairs?: readonly SoundPair[];
  readonly reading: Reading;
}

export interface AllophoneFindings {
  readonly phonemes: readonly { readonly underlying: Segment; readonly allophones: readonly Segment[] }[];
  /** Whether the phonemes were found from the forms, and not given as pairs. */
  readonly discovered: boolean;
  /** The underlying form of each row. */
  readonly lexicon: readonly string[];
  readonly derivations: readonly (Derived & { readonly attested: string })[];
  /** The rows, counted from 0, that the rules do not derive. */
  readonly unexplained: readonly number[];
  /** Forms that differ only in the members of a phoneme, which no rule can keep apart. */
  readonly minimalPairs: readonly (readonly string[])[];
}

/** That the sounds are one phoneme is given, so even a rare allophone must get its rule. */
const RULE_DISCOUNT = 0.5;

/** With no stems to choose, there are few wrong turns to undo. */
const PATIENCE = 4;

/** The underlying member of each phoneme, and the rules: the task of `verner allophones`. */
class AllophonesTask extends HiddenFormsTask<AllophoneFindings> {
  private readonly phonemes: readonly (readonly Segment[])[];

  constructor(
    private readonly data: AllophoneData,
    { grammar, rulePrice }: SearchSettings,
  ) {
    const forms = [...new Map(data.forms.map((form) => [spaced(form), form])).values()]
      .filter((form) => form.length > 0)
      // So that no tie is broken by the order of the rows.
      .sort((a, b) => (spaced(a) < spaced(b) ? -1 : 1));
    const phonemes = phonemesOf(data.pairs ?? complementaryPairs(forms, grammar), forms);
    const allophony = new Allophony(forms, phonemes);
    super(
      new TheoryEditor(allophony, { grammar, rulePrice: RULE_DISCOUNT * rulePrice }),
      { laws: [], lexicon: allophony.commonest },
      data.reading,
      PATIENCE,
    );
    this.phonemes = phonemes;
  }

  conclude(hypothesis: Hypothesis) {
    const { forms, pairs, reading } = this.data;
    const { rules, entries } = this.theoryOf(hypothesis);
    const [derive, write] = [deriver(rules, reading), writer(reading)];
    const derivations = forms.map((form) => ({
      ...derive(underlyingForm(form, this.phonemes, entries)),
      attested: write(form),
    }));
    const spellings = new Map<string, Set<string>>();
    for (const { underlying, attested } of derivations)
      spellings.set(underlying, (spellings.get(underlying) ?? new Set<string>()).add(attested));
    const findings: AllophoneFindings = {
      phonemes: this.phonemes.map((allophones) => ({
        underlying: write([entries[spaced(allophones)]!]),
        allophones: spelledForm(allophones, reading),
      })),
      discovered: pairs === undefined,
      lexicon: derivations.map(({ underlying }) => underlying),
      derivations,
      unexplained: derivations.flatMap(({ output, attested }, row) => (output === attested ? [] : row)),
      minimalPairs: [...spellings.values()].filter((set) => set.size > 1).map((set) => [...set]),
    };
    return { ruleFile: this.ruleFileOf(hypothesis), findings };
  }
}

export const createTask: CreateTask<AllophoneFindings> = (data, settings) =>
  new AllophonesTask(data as AllophoneData, settings);
