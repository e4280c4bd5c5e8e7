import { digraphsIn } from "../../formats/conventions.ts";
import { letteredForm, type Reading, shownForm, spelledForm } from "../../formats/reading.ts";
import { MORPHEME_BOUNDARY, spaced, type Word } from "../../phonology/word.ts";
import { allLawsOf } from "../../rules/own-letters.ts";
import { writtenBy } from "../../rules/rule.ts";
import type { RuleFile } from "../../rules/rule-file.ts";
import type { SequenceModel } from "../sequence-model.ts";
import { ancestorsOf } from "./ancestors.ts";
import { Compactor } from "./compact-forms.ts";
import { InverseCascade } from "./inverse-cascade.ts";

export interface Candidate {
  /** Its segments with spaces between, in the ancestor's letters. */
  readonly protoform: string;
  /** −log₂ of its probability as a word of the ancestor. */
  readonly bits: number;
}

export interface WordAncestors {
  /** The word as it was read. */
  readonly form: string;
  /** The likeliest first. */
  readonly candidates: readonly Candidate[];
  /** The likelier candidates in short, as in `*(ʔ,h)a{t,k}e(C)`. Every form that a pattern stands for gives the word. */
  readonly patterns: readonly string[];
  /** Whether some of the likelier candidates are in no pattern. */
  readonly morePatterns: boolean;
  /** Whether it is proved that no form of the ancestor's sounds gives the word. */
  readonly impossible: boolean;
  /** Those of its sounds that the laws leave in no word. */
  readonly underivable: readonly string[];
}

const MOST_PATTERNS = 3;

/** Patterns leave out a candidate that is over 64 times less likely than the first. */
const PATTERN_BITS = 6;

/** How the daughter's words are read. A rule file says how the ancestor's are, and how derived forms are printed. */
export function daughterReading(file: RuleFile): Reading {
  const { reading, segments = [] } = file;
  const { letters, spellings = [], graphemes } = reading;
  const sounds = [...new Set([...segments, ...allLawsOf(file).flatMap(writtenBy)])];
  const digraphs = digraphsIn(
    spelledForm(sounds, reading).map((sound) => `${sound} ${sound}`),
    spellings,
  );
  // Where the ancestor's y is a glide, the daughter's may be the vowel that a law writes.
  const shared = letters?.filter(([written]) => !sounds.includes(written.normalize("NFC")));
  return {
    ...reading,
    letters: shared && [...spellings, ...shared],
    graphemes: [...new Map([...digraphs, ...graphemes])],
  };
}

/** Runs a rule file backwards, and gives what it finds as people read it. */
export class AncestorFinder {
  private readonly cascade: InverseCascade;
  private readonly reading: Reading;

  constructor({ rules, reading }: RuleFile, ancestor: SequenceModel, firstLaw = 0) {
    this.reading = reading;
    this.cascade = new InverseCascade(rules, ancestor, { ignoreStress: reading.ignoreStress, firstLaw });
  }

  /** At most `count` candidates. An empty word has none. */
  find(reflex: Word, count: number): WordAncestors {
    const { cascade, reading } = this;
    const { inventory } = cascade.ancestor;
    const shown = shownForm(reflex, reading);
    const word = inventory.encode(shown);
    const { candidates, exhaustive } =
      word === "" ? { candidates: [], exhaustive: false } : ancestorsOf([{ cascade, word }], count);
    const compactor = new Compactor(cascade.ancestor, (form) => cascade.derives(form, word));
    const likelier = candidates.filter(({ bits }) => bits <= candidates[0]!.bits + PATTERN_BITS);
    const { forms, omits } = compactor.gather(
      likelier.map(({ word }) => word),
      MOST_PATTERNS,
    );
    const spell = (sound: string) => (sound === MORPHEME_BOUNDARY ? "-" : letteredForm([sound], reading)[0]!);
    return {
      form: spaced(spelledForm(shown, reading)),
      candidates: candidates.map(({ word, bits }) => ({
        protoform: spaced(letteredForm(inventory.decode(word), reading)),
        bits: Math.round(bits * 100) / 100,
      })),
      patterns: forms.map((form) => compactor.print(form, spell)),
      morePatterns: omits,
      impossible: exhaustive && candidates.length === 0,
      underivable: spelledForm(
        [...new Set(shown)].filter((sound) => !cascade.canLeave(inventory.id(sound))),
        reading,
      ),
    };
  }
}
