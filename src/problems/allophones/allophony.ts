import { Inventory } from "../../phonology/inventory.ts";
import { type Segment, spaced, type Word } from "../../phonology/word.ts";
import type { Cell, Entries, HiddenForms, Morphology, Recut, Rival, Theory } from "../hidden/hidden-forms.ts";

const NO_STEM = [""];

/** A form with each allophone put back to the sound that the entries take as underlying. */
export function underlyingForm(
  form: Word,
  phonemes: readonly (readonly Segment[])[],
  entries: Entries,
): Word {
  return form.map((segment) => {
    const members = phonemes.find((members) => members.includes(segment));
    return members ? entries[spaced(members)]! : segment;
  });
}

/** A list of forms in which each phoneme has one underlying sound. Its entry is named by its members. */
export class Allophony implements HiddenForms {
  readonly inventory = new Inventory();
  readonly cells: readonly Cell[];
  /** The commonest member of each phoneme, which is most often the one found elsewhere. */
  readonly commonest: Entries;
  private readonly morphologies = new Map<string, Morphology>();

  constructor(
    forms: readonly Word[],
    private readonly phonemes: readonly (readonly Segment[])[],
  ) {
    this.cells = forms.map((surface, row) => ({ row, surface }));
    const tokens = forms.flat();
    const countOf = (sound: Segment) => tokens.filter((token) => token === sound).length;
    this.commonest = Object.fromEntries(
      phonemes.map((members) => [spaced(members), members.toSorted((a, b) => countOf(b) - countOf(a))[0]!]),
    );
  }

  under(entries: Entries): Morphology {
    const key = JSON.stringify(entries);
    if (!this.morphologies.has(key)) {
      const forms = this.cells.map(({ surface }) =>
        this.inventory.encode(underlyingForm(surface, this.phonemes, entries)),
      );
      this.morphologies.set(key, { bits: 0, stems: () => NO_STEM, underlying: (cell) => forms[cell]! });
    }
    return this.morphologies.get(key)!;
  }

  rivals({ entries }: Theory): Rival[] {
    return this.phonemes.flatMap((members) => {
      const key = spaced(members);
      const cells = new Set(
        this.cells.flatMap(({ surface, row }) => (surface.some((s) => members.includes(s)) ? row : [])),
      );
      return members.filter((value) => value !== entries[key]).map((value) => ({ key, value, cells }));
    });
  }

  recuts(): Recut[] {
    return [];
  }
}
