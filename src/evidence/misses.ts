import { MORPHEME_BOUNDARY, spaced, type Word } from "../phonology/word.ts";
import { compileRule } from "../rules/engine.ts";
import type { Context, Rule } from "../rules/rule.ts";
import type { Derivation, Derivations } from "./derivations.ts";

/** A place where a law's target stands. With neither side at fault, the law matches but changes nothing. */
export interface Place {
  /** Counted in segments of the form, from 0. */
  readonly start: number;
  readonly end: number;
  /** What stands on a side that fails the law's condition. `#` is the edge of the word. */
  readonly left?: string;
  readonly right?: string;
}

/** Why a law leaves a word alone. */
export interface Miss {
  readonly law: number;
  /** The word when the law's turn comes. */
  readonly form: string;
  /** Empty where the form has nothing for the law to change. */
  readonly places: readonly Place[];
  /** The earlier law that took its input away, and the later one that gives it input too late. */
  readonly bledBy?: number;
  readonly counterfedBy?: number;
}

/** As much of one side as a condition can look at, nearest first. */
function inView(side: Word, condition: readonly Context[]): Word {
  const all = [...side, "#"];
  if (condition.some((place) => place.repeat === "star")) return all;
  const sounds = [...all.keys()].filter((at) => all[at] !== MORPHEME_BOUNDARY);
  return all.slice(0, (sounds[condition.length - 1] ?? all.length) + 1);
}

/** Asks the engine itself about each side alone, so that the answer cannot differ from what it does. */
function placesIn({ inventory }: Derivations, rule: Rule, form: string): Place[] {
  const word = inventory.decode(form);
  const probe = (sides: Partial<Rule>) =>
    compileRule({ target: rule.target, change: [], left: [], right: [], ...sides }, inventory);
  const [target, left, right] = [probe({}), probe({ left: rule.left }), probe({ right: rule.right })];
  return [...word.keys(), word.length].flatMap((start) => {
    const end = target.endAt(form, start);
    if (end === undefined) return [];
    const [leftHolds, rightHolds] = [left, right].map((side) => side.endAt(form, start) !== undefined);
    // Every gap is a place for an insertion, so only those that meet a condition are worth naming.
    const half = (leftHolds && rule.left.length > 0) || (rightHolds && rule.right.length > 0);
    if (start === end && !half) return [];
    return {
      start,
      end,
      left: leftHolds ? undefined : spaced(inView(word.slice(0, start).toReversed(), rule.left).toReversed()),
      right: rightHolds ? undefined : spaced(inView(word.slice(end), rule.right)),
    };
  });
}

export function missOf(derivations: Derivations, { forms, applied }: Derivation, law: number): Miss {
  const wouldChange = (stage: number) => derivations.laws[law]!.apply(forms[stage]!) !== forms[stage];
  return {
    law,
    form: derivations.spaced(forms[law]!),
    places: placesIn(derivations, derivations.rules[law]!, forms[law]!),
    bledBy: applied.findLast((other) => other < law && wouldChange(other)),
    counterfedBy: applied.find((other) => other > law && wouldChange(other + 1)),
  };
}
