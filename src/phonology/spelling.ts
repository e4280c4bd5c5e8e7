import { type ChartLetter, LETTERS, OTHER_LETTERS } from "./chart.ts";
import { diacriticOn, PRENASALS } from "./diacritics.ts";
import { AT, assign, type FeatureVector } from "./feature-vector.ts";
import { PRIMARY_STRESS, stressMarkOf, withoutStress } from "./stress.ts";
import type { Segment } from "./word.ts";

/** A segment taken apart: `ˈãː` is the stress, the letter a and two marks. */
export interface Spelling {
  readonly stress: string;
  /** Modifiers before the letter, as in `ᵐb` and `ʰt`. */
  readonly onset: string;
  readonly letter: ChartLetter;
  readonly marks: readonly string[];
}

const TIES = /[\u0361\u035c]/gu;
const ONSET = /^(?:(?![ʻʾʿ])\p{Lm})*/u;
const MARK = /(?![ʻʾʿ])[\p{M}\p{Lm}˞˔˕˖˗₀-₉]/u;
const PROSODY = [AT.stress, AT.primary, AT.hightone, AT.lowtone, AT.midtone, AT.rising, AT.falling];

const keyOf = (symbol: string) => symbol.normalize("NFD").replace(TIES, "");
const CHART = new Map(LETTERS.map((letter) => [keyOf(letter.symbol), letter]));
const OTHERS = new Map(Object.entries(OTHER_LETTERS).map(([symbol, sound]) => [keyOf(symbol), sound]));
const LONGEST_KEY = 3;

function letterFor(key: string): ChartLetter | undefined {
  const sound = OTHERS.get(key);
  if (sound === undefined) return CHART.get(key);
  const spelling = spellingOf(sound)!;
  return { ...spelling.letter, symbol: key, vector: vectorOfSpelling(spelling) };
}

/** The features of two letters that a source treats as one sound: `ai`, `mb`, `kw`, `tr`. */
function fused(first: ChartLetter, second: ChartLetter): Omit<ChartLetter, "symbol"> {
  const [a, b] = [first.vector.slice(), second.vector.slice()];
  if (first === second) return { ...first, vector: assign(a, { long: true }) };
  if (a[AT.syl] === 1) return { vector: assign(a, { diphthong: true }) };
  if (b[AT.syl] === 1) return { vector: assign(b, { diphthong: true }) };
  if (a[AT.nasal] === 1 && b[AT.son] === -1 && b[AT.glottal] === -1)
    return { ...second, vector: assign(b, { prenasal: true }) };
  if (first.symbol === "h") return { ...second, vector: assign(b, { aspirated: true }) };
  const mark = ({ h: "ʰ", w: "ʷ", j: "ʲ", y: "ʲ", ʔ: "ˀ" } as Record<string, string>)[second.symbol];
  if (mark) return { ...first, vector: assign(a, diacriticOn(a, mark)?.sets ?? {}) };
  if (a[AT.cont] === -1 && b[AT.cont] === 1 && b[AT.son] === -1)
    return { ...second, vector: assign(b, { cont: false, delrel: true }) };
  return first;
}

function parse(segment: Segment): Spelling | undefined {
  const bare = withoutStress(segment).normalize("NFD");
  const onset = ONSET.exec(bare)![0];
  const written = bare.slice(onset.length);
  const text = written.replace(TIES, "");
  const letters: ChartLetter[] = [];
  const marks: string[] = [];
  let keys = "";
  for (let at = 0; at < text.length; ) {
    let length = Math.min(LONGEST_KEY, text.length - at);
    while (length > 0 && !letterFor(text.slice(at, at + length))) length--;
    if (length > 0) {
      letters.push(letterFor(text.slice(at, at + length))!);
      keys += text.slice(at, at + length);
    } else if (at > 0 && MARK.test(text[at]!)) marks.push(text[at]!);
    else return undefined;
    at += Math.max(length, 1);
  }
  if (letters.length === 0 || letters.length > 3) return undefined;
  const sound = letters.reduce((first, second) => ({ ...fused(first, second), symbol: first.symbol }));
  const symbol = written === text ? keys : keys.replace(/^.\p{M}*/u, "$&\u0361");
  return { stress: stressMarkOf(segment), onset, letter: { ...sound, symbol }, marks };
}

const spellings = new Map<Segment, Spelling | undefined>();

/** Undefined for a symbol that the chart does not have. */
export function spellingOf(segment: Segment): Spelling | undefined {
  if (!spellings.has(segment)) spellings.set(segment, parse(segment));
  return spellings.get(segment);
}

export function vectorOfSpelling({ stress, onset, letter, marks }: Spelling): FeatureVector {
  const vector = letter.vector.slice();
  for (const mark of onset)
    assign(vector, PRENASALS.includes(mark) ? { prenasal: true } : (diacriticOn(vector, mark)?.sets ?? {}));
  for (const mark of marks) assign(vector, diacriticOn(vector, mark)?.sets ?? {});
  if (stress !== "") assign(vector, { stress: true, primary: stress === PRIMARY_STRESS });
  for (const at of PROSODY) vector[at] = vector[AT.syl] === 1 ? vector[at] || -1 : 0;
  return vector;
}

export const segmentOf = ({ stress, onset, letter, marks }: Spelling): Segment =>
  (stress + onset + letter.symbol + marks.join("")).normalize("NFC");
