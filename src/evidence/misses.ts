import { letteredForm } from "../formats/reading.ts";
import { MORPHEME_BOUNDARY, spaced, type Word } from "../phonology/word.ts";
import type { CompiledRule } from "../rules/engine.ts";
import { compileRule } from "../rules/engine.ts";
import type { Context, Rule } from "../rules/rule.ts";
import type { Derivations, DerivedRow } from "./derivations.ts";

/** A place where a law's target stands. With nothing at fault, the law matches but changes nothing. */
export interface Obstacle {
  /** Counted in segments of the form, from 0. */
  readonly start: number;
  readonly end: number;
  /** What stands on a side that fails the law's condition. `#` is the edge of the word. */
  readonly left?: string;
  readonly right?: string;
  /** What keeps the law off where both sides fit, or where it has several environments. */
  readonly obstacle?: "syllable" | "exception" | "agreement" | "environments";
}

/** Why a law leaves a word alone. */
export interface Miss {
  readonly law: number;
  /** The word when the law's turn comes. */
  readonly form: string;
  /** Empty where the form has nothing for the law to change. */
  readonly places: readonly Obstacle[];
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
function obstaclesIn({ inventory, reading }: Derivations, rule: Rule, form: string): Obstacle[] {
  const word = letteredForm(inventory.decode(form), reading);
  const roleless = rule.target.map(({ role, ...place }) => place);
  const probe = (parts: Partial<Rule>) =>
    compileRule({ target: roleless, change: [], left: [], right: [], ...parts }, inventory);
  const alone = (side: readonly Context[]) => side.map(({ same, variables, ...place }) => place);
  const [target, left, right] = [
    probe({}),
    probe({ left: alone(rule.left) }),
    probe({ right: alone(rule.right) }),
  ];
  const syllable = probe({ target: rule.target, syllables: rule.syllables });
  const [unexcepted, whole] = [
    probe({ ...rule, change: [], except: undefined }),
    probe({ ...rule, change: [] }),
  ];
  return [...word.keys(), word.length].flatMap((start): Obstacle | [] => {
    const end = target.endAt(form, start);
    if (end === undefined) return [];
    const holds = (part: CompiledRule) => part.endAt(form, start) !== undefined;
    if (holds(unexcepted)) return { start, end, obstacle: holds(whole) ? undefined : "exception" };
    // Every gap is a place for an insertion, so only those that meet a condition are worth naming.
    const half = (holds(left) && rule.left.length > 0) || (holds(right) && rule.right.length > 0);
    if (start === end && !half) return [];
    if (rule.or) return { start, end, obstacle: "environments" };
    if (holds(left) && holds(right))
      return { start, end, obstacle: holds(syllable) ? "agreement" : "syllable" };
    return {
      start,
      end,
      left: holds(left)
        ? undefined
        : spaced(inView(word.slice(0, start).toReversed(), rule.left).toReversed()),
      right: holds(right) ? undefined : spaced(inView(word.slice(end), rule.right)),
    };
  });
}

export function missOf(derivations: Derivations, { forms, applied }: DerivedRow, law: number): Miss {
  const wouldChange = (stage: number) => derivations.laws[law]!.apply(forms[stage]!) !== forms[stage];
  return {
    law,
    form: derivations.lettered(forms[law]!),
    places: obstaclesIn(derivations, derivations.rules[law]!, forms[law]!),
    bledBy: applied.findLast((other) => other < law && wouldChange(other)),
    counterfedBy: applied.find((other) => other > law && wouldChange(other + 1)),
  };
}
