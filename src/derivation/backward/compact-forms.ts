import { kindOfSegment } from "../../phonology/features.ts";
import type { Coded } from "../../phonology/inventory.ts";
import { isMark, type Segment } from "../../phonology/word.ts";
import type { SequenceModel } from "../sequence-model.ts";
import { concatenations } from "./rewritings.ts";

/** What may stand at one place of a protoform, in the order of finding. The empty string makes the place optional. */
type Slot = readonly Coded[];

/** It stands for every choice of one member from each slot. */
export type CompactForm = readonly Slot[];

/** Every choice is derived before it is claimed, so a compact form stands for no more than this. */
const MOST_CHOICES = 2000;

const choicesIn = (form: CompactForm) => form.reduce((product, { length }) => product * length, 1);

const including = (slot: Slot, member: Coded) => (slot.includes(member) ? slot : [...slot, member]);

/** Gathers forms into a few compact ones, of which every choice passes a test. */
export class Compactor {
  private readonly verdicts = new Map<Coded, boolean>();

  constructor(
    private readonly ancestor: SequenceModel,
    private readonly test: (form: Coded) => boolean,
  ) {}

  /** Each word joins the first compact form that can take it, or begins one. `omits` says that some found no room. */
  gather(words: readonly Coded[], most: number): { forms: CompactForm[]; omits: boolean } {
    const forms: CompactForm[] = [];
    let omits = false;
    for (const word of words) {
      const widened = forms.map((form) => this.widened(form, word));
      if (widened.some(({ edits }) => edits === 0)) continue;
      const at = widened.findIndex(({ form }) => this.holds(form));
      if (at >= 0) forms[at] = widened[at]!.form;
      else if (forms.length < most) forms.push(word.split("").map((sound) => [sound]));
      else omits = true;
    }
    return { forms: forms.map((form) => this.withClasses(form)), omits };
  }

  /** `{r,l}` is one of these, `(h,ʔ)` one of these or none, and `C` or `V` any of the ancestor's. */
  print(form: CompactForm, spell: (segment: Segment) => string): string {
    const { inventory, sounds } = this.ancestor;
    const places = form.map((slot) => {
      const members = inventory.decode(slot.join("")).map(spell);
      const sign = { consonants: "C", vowels: "V" }[this.kindOf(slot) as string];
      const isClass = members.length > 2 && members.length === this.classOf(slot).length;
      // Some traditions write a sound as C.
      const isFree = sign && !sounds.some((code) => spell(inventory.segments[code]!) === sign);
      const listed = isClass && isFree ? [sign] : members;
      return slot.includes("")
        ? `(${listed.join(",")})`
        : listed.length > 1
          ? `{${listed.join(",")}}`
          : listed[0];
    });
    return `*${places.join("")}`;
  }

  private holds(form: CompactForm): boolean {
    if (choicesIn(form) > MOST_CHOICES) return false;
    return concatenations(form).every((word) => {
      if (!this.verdicts.has(word)) this.verdicts.set(word, word !== "" && this.test(word));
      return this.verdicts.get(word);
    });
  }

  /** The form with the fewest members added for a word to be one of its choices. A slot holds one kind of sound. */
  private widened(form: CompactForm, word: Coded): { form: CompactForm; edits: number } {
    type Aligned = { form: CompactForm; edits: number };
    const grown = (from: Aligned, slot: Slot, member: Coded): Aligned => ({
      form: [...from.form, including(slot, member)],
      edits: from.edits + Number(!slot.includes(member)),
    });
    let above: Aligned[] = [];
    for (let place = 0; place <= form.length; place++) {
      const row: Aligned[] = [];
      const slot = form[place - 1];
      for (let at = 0; at <= word.length; at++) {
        const sound = word[at - 1];
        const ways: Aligned[] = [];
        if (slot && sound && this.kindOf(slot) === this.kindOf([sound]))
          ways.push(grown(above[at - 1]!, slot, sound));
        if (slot) ways.push(grown(above[at]!, slot, ""));
        if (sound) ways.push(grown(row[at - 1]!, [""], sound));
        row.push(ways.sort((a, b) => a.edits - b.edits)[0] ?? { form: [], edits: 0 });
      }
      above = row;
    }
    return above.at(-1)!;
  }

  /** A slot that lists several sounds gets all of their kind, if all will do. */
  private withClasses(form: CompactForm): CompactForm {
    return form.reduce((now: CompactForm, slot, place) => {
      if (slot.join("").length < 2) return now;
      const wider = now.with(place, this.classOf(slot).reduce(including, slot));
      return this.holds(wider) ? wider : now;
    }, form);
  }

  private classOf(slot: Slot): Coded[] {
    const sounds = this.ancestor.sounds.map((code) => String.fromCharCode(code));
    return sounds.filter((sound) => this.kindOf([sound]) === this.kindOf(slot));
  }

  private kindOf(slot: Slot): string {
    const segment = this.ancestor.inventory.segments[slot.join("").charCodeAt(0)]!;
    return isMark(segment) ? "marks" : kindOfSegment(segment);
  }
}
