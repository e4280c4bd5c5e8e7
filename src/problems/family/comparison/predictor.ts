import { distance } from "fastest-levenshtein";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";
import { tally } from "../../../grouping.ts";
import { featuresOf } from "../../../phonology/features.ts";
import { isTone } from "../../../phonology/tones.ts";
import type { Segment } from "../../../phonology/word.ts";
import { describe } from "../../../prior/change-traits.ts";
import { weightedOrder } from "../../../random.ts";
import { remember } from "../../../remember.ts";
import { PREDICTION } from "../../../tuning.ts";
import { without } from "./multiple-alignment.ts";
import { ABSENT, type Column, type Form, GAP, type Sounds } from "./sounds.ts";

/** One column of the sisters' alignment, as the learner sees it. */
interface Instance {
  /** Facts whose weights differ by outcome, and the language that each comes from. */
  readonly facts: readonly { readonly id: number; readonly language: number }[];
  readonly column: Column;
}

/** What the target has for one column: a sound, none, or several where it has added some. */
type Piece = string;
const pieceOf = (sounds: readonly number[]): Piece => String.fromCharCode(...sounds);
const soundsIn = (piece: Piece) => [...piece].map((unit) => unit.charCodeAt(0));

export interface Prediction {
  readonly form: Form;
  readonly chance: number;
}

const CONTEXT = -1;

/** What stands beside a sound, as far as it bears on how that changes. */
function kindOf(segment: Segment): string {
  if (segment === "") return "#";
  if (isTone(segment)) return "tone";
  const { syl, back, low, nasal } = featuresOf(segment);
  if (syl) return !back && !low ? "front vowel" : "vowel";
  return nasal ? "nasal" : "consonant";
}

/** What a correspondence shares with others, so that p : pʰ teaches something of t : tʰ. */
function traitsOfMatch(theirs: Segment, own: Segment): string[] {
  const [a, b] = [describe(theirs), describe(own)];
  const marksOf = (segment: Segment, letter: string) => segment.normalize("NFD").replace(letter, "");
  return [
    `manner ${a.manner} : ${b.manner}`,
    `place ${a.place} : ${b.place}`,
    `marks ${marksOf(theirs, a.letter)} : ${marksOf(own, b.letter)}`,
    `letter ${a.letter === b.letter}`,
  ];
}

/**
 * Predicts one language's form from its cognates, a column at a time. It is a logistic regression on the sisters'
 * sounds and their neighbours, so it weighs each sister by how well that has told this language's sounds.
 */
export class Predictor {
  private readonly ids = new Map<string, number>();
  /** For each fact, a weight and a sum of squared gradients by outcome. */
  private readonly weights: Map<Piece, Float64Array>[] = [];
  private readonly outcomes = new Map<number, Set<Piece>>();
  private readonly matches = new Map<number, number[]>();
  private readonly kinds: string[];

  constructor(
    private readonly target: number,
    alignments: readonly (readonly Column[])[],
    private readonly sounds: Sounds,
  ) {
    this.kinds = sounds.segments.map(kindOf);
    const examples = alignments.flatMap((columns) => this.examplesIn(columns));
    for (const { instance, piece } of examples)
      for (const [language, sound] of instance.column.entries()) {
        const id = this.idOf(`${language} ${sound}`);
        if (sound > GAP) this.outcomes.set(id, (this.outcomes.get(id) ?? new Set()).add(piece));
      }
    for (let epoch = 0; epoch < PREDICTION.epochs; epoch++) {
      const generator = mersenne(epoch);
      for (const { instance, before, piece } of weightedOrder(examples, () => 1, epoch)) {
        // Sisters are left out at random, since the word that is asked for may lack them.
        const hidden = Array.from(instance.column, () => uniformFloat64(generator) < PREDICTION.dropout);
        const options = this.optionsFor(instance, before, hidden, piece);
        for (const option of options) {
          const gradient = Number(option.piece === piece) - option.chance;
          if (Math.abs(gradient) > 0.01) for (const weight of option.weights(true)) step(weight, gradient);
        }
      }
    }
  }

  /**
   * The likeliest forms for the sisters' alignment, and first the one that is expected to be least wrong. `byLaws` is
   * that alignment with the form that the laws give.
   */
  predict(columns: readonly Column[], byLaws?: readonly Column[]): Prediction[] {
    const expected = byLaws && this.piecesIn(byLaws);
    let beam = [{ text: "", chance: 1 }];
    for (const [at, instance] of this.instancesIn(columns).entries()) {
      const [longer, law] = [new Map<string, number>(), expected?.[at]];
      const hasSeen = instance.column.some((sound, language) =>
        this.outcomes.has(this.idOf(`${language} ${sound}`)),
      );
      for (const { text, chance } of beam)
        for (const option of besideLaw(this.optionsFor(instance, text, [], law), law, hasSeen))
          longer.set(text + option.piece, (longer.get(text + option.piece) ?? 0) + chance * option.chance);
      beam = [...longer]
        .map(([text, chance]) => ({ text, chance }))
        .sort((a, b) => b.chance - a.chance)
        .slice(0, PREDICTION.beam);
    }
    const forms = beam.filter(({ text }) => text !== "");
    const riskOf = (own: string) =>
      forms.reduce(
        (sum, { text, chance }) => sum + (chance * distance(own, text)) / Math.max(own.length, text.length),
        0,
      );
    return forms
      .map((form) => ({ ...form, risk: riskOf(form.text) }))
      .sort((a, b) => a.risk - b.risk)
      .map(({ text, chance }) => ({ form: soundsIn(text), chance }));
  }

  private idOf(fact: string): number {
    if (!this.ids.has(fact)) this.ids.set(fact, this.weights.push(new Map()) - 1);
    return this.ids.get(fact)!;
  }

  private idsOfMatch(language: number, theirs: number, own: number): number[] {
    const { segments } = this.sounds;
    return remember(this.matches, language * 2 ** 30 + (theirs << 15) + own, () =>
      traitsOfMatch(segments[theirs]!, segments[own]!).map((trait) => this.idOf(`${language} ${trait}`)),
    );
  }

  private kindOf(sound: number): string {
    return this.kinds[sound] ?? "consonant";
  }

  private instancesIn(columns: readonly Column[]): Instance[] {
    return columns.map((column, at) => {
      const fact = (text: string, language = CONTEXT) => ({ id: this.idOf(text), language });
      const neighbour = (language: number, step: number) => {
        for (let other = at + step; columns[other]; other += step)
          if (columns[other]![language]! > GAP) return columns[other]![language]!;
        return GAP;
      };
      const present = [...column.keys()].filter((language) => column[language] !== ABSENT);
      const filled = present.filter((language) => column[language] !== GAP);
      const facts = present.flatMap((language) => {
        const own = `${language} ${column[language]}`;
        const [left, right] = [neighbour(language, -1), neighbour(language, 1)];
        const frame = `${this.kindOf(left)} ${this.kindOf(right)}`;
        return [own, `${own} <${left}`, `${own} >${right}`, `${own} ${frame}`].map((text) =>
          fact(text, language),
        );
      });
      const [sound, count] = [...tally(filled.map((language) => column[language]!))].sort(
        (a, b) => b[1] - a[1],
      )[0]!;
      const witness = filled.find((language) => column[language] === sound)!;
      const [left, right] = [neighbour(witness, -1), neighbour(witness, 1)];
      const share = Math.round((4 * filled.length) / present.length);
      const general = [
        `sound ${sound}`,
        `sound ${sound} ${count === present.length}`,
        `sound ${sound} <${left}`,
        `sound ${sound} >${right}`,
        `sound ${sound} ${this.kindOf(right)}`,
        `share ${share}`,
        `share ${share} ${this.kindOf(sound)} ${this.kindOf(left)} ${this.kindOf(right)}`,
        `initial ${columns[0]![witness]} ${this.kindOf(sound) === "tone" && sound}`,
        `final ${right === GAP && left}`,
      ];
      return { column, facts: [...facts, ...general.map((text) => fact(text))] };
    });
  }

  /** A sound that only the target has goes with the column before it, or at the start with the first. */
  private piecesIn(columns: readonly Column[]): Piece[] {
    const pieces: Piece[] = [];
    let leading = "";
    for (const column of columns) {
      const piece = pieceOf(column[this.target] === GAP ? [] : [column[this.target]!]);
      if (column.some((sound, language) => sound > GAP && language !== this.target))
        pieces.push((pieces.length === 0 ? leading : "") + piece);
      else if (pieces.length === 0) leading += piece;
      else pieces[pieces.length - 1] += piece;
    }
    return pieces;
  }

  private examplesIn(columns: readonly Column[]) {
    if (columns[0]?.[this.target] === ABSENT) return [];
    const pieces = this.piecesIn(columns);
    return this.instancesIn(without(columns, this.target)).map((instance, at) => ({
      instance,
      before: pieces.slice(0, at).join(""),
      piece: pieces[at]!,
    }));
  }

  private optionsFor({ facts, column }: Instance, before: Piece, hidden: readonly boolean[], wanted?: Piece) {
    const pieces = new Set<Piece>(["", ...(wanted === undefined ? [] : [wanted])]);
    for (const [language, sound] of column.entries()) {
      if (sound <= GAP) continue;
      pieces.add(pieceOf([sound]));
      for (const piece of this.outcomes.get(this.idOf(`${language} ${sound}`)) ?? []) pieces.add(piece);
    }
    const last = before.charCodeAt(before.length - 1) || GAP;
    const own = [this.idOf("always"), this.idOf(`after ${last}`), this.idOf(`after ${this.kindOf(last)}`)];
    const ids = [...facts.filter(({ language }) => !hidden[language]).map(({ id }) => id), ...own];
    const scored = [...pieces].map((piece) => {
      // Whether a sister has the very same sound is one fact for all sounds, so it carries over to rare ones.
      const sound = piece.length > 1 ? ABSENT : piece.charCodeAt(0) || GAP;
      const tied: number[] = [];
      for (let language = 0; language < column.length; language++)
        if (column[language] === sound && sound !== ABSENT && !hidden[language])
          tied.push(this.idOf(`same ${language} ${sound === GAP}`), this.idOf("same"));
      for (let language = 0; sound > GAP && language < column.length; language++)
        if (column[language]! > GAP && !hidden[language])
          tied.push(...this.idsOfMatch(language, column[language]!, sound));
      if (piece.length > 1) tied.push(this.idOf(`longer ${column.includes(piece.charCodeAt(0))}`));
      const weights = (create: boolean) => {
        const found: Float64Array[] = [];
        const take = (id: number, key: Piece) => {
          const weight =
            this.weights[id]!.get(key) ??
            (create ? this.weights[id]!.set(key, new Float64Array(2)).get(key) : undefined);
          if (weight) found.push(weight);
        };
        for (const id of ids) take(id, piece);
        for (const id of tied) take(id, "");
        return found;
      };
      return { piece, weights, score: weights(false).reduce((sum, weight) => sum + weight[0]!, 0) };
    });
    const most = Math.max(...scored.map(({ score }) => score));
    const total = scored.reduce((sum, { score }) => sum + Math.exp(score - most), 0);
    return scored.map((option) => ({ ...option, chance: Math.exp(option.score - most) / total }));
  }
}

/** The regression's chances for a column, once the laws have had their say. On sounds that it has not seen, they decide. */
function besideLaw(
  options: readonly { piece: Piece; chance: number }[],
  expected: Piece | undefined,
  hasSeen: boolean,
) {
  if (expected === undefined) return options;
  const weights = options.map(
    ({ piece, chance }) =>
      ((hasSeen ? chance : 1) * (piece === expected ? PREDICTION.lawful : 1)) ** PREDICTION.overlap,
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  return options.map(({ piece }, at) => ({ piece, chance: weights[at]! / total }));
}

/** AdaGrad, with weights that decay toward 0. */
function step(weight: Float64Array, gradient: number): void {
  const pull = gradient - PREDICTION.decay * Math.abs(gradient) * weight[0]!;
  weight[1]! += pull * pull;
  weight[0]! += (PREDICTION.rate * pull) / Math.sqrt(weight[1]! + 0.5);
}
