import { PairScores } from "./pair-scores.ts";
import { ABSENT, type Column, type Form, GAP, languagesIn, type Row, type Sounds } from "./sounds.ts";

/** What hangs over the edge of a word is often an affix or half of a compound, and scores no worse than this. */
const OVERHANG = -1.2;
const ROUNDS = 3;

const [BOTH, SKIP, ADD] = [0, 1, 2];

/** Adds a language's form to the columns of others. The score is its mean log odds against each of them. */
function addForm(
  columns: readonly Column[],
  members: readonly number[],
  language: number,
  form: Form,
  scores: PairScores,
  overhang = OVERHANG,
): { columns: Column[]; score: number } {
  const against = (faces: readonly number[], slot: number) => {
    let sum = 0;
    for (const face of faces) sum += scores.between(face, slot);
    return sum / faces.length;
  };
  const own = form.map((sound) => scores.slotOf(language, sound));
  const gaps = members.map((member) => scores.slotOf(member, GAP));
  const added = own.map((slot) => against(gaps, slot));
  const width = form.length + 1;
  const totals = new Float32Array((columns.length + 1) * width);
  const moves = new Uint8Array(totals.length).fill(ADD);
  for (let j = 1; j < width; j++) totals[j] = totals[j - 1]! + Math.max(added[j - 1]!, overhang);
  for (let i = 1; i <= columns.length; i++) {
    const faces = members.map((member) => scores.slotOf(member, columns[i - 1]![member]!));
    const skipped = against(faces, scores.slotOf(language, GAP));
    const filled = faces.filter((face, at) => face !== gaps[at]).length / faces.length;
    const skippedAtEdge = Math.max(skipped, filled * overhang);
    totals[i * width] = totals[(i - 1) * width]! + skippedAtEdge;
    moves[i * width] = SKIP;
    for (let j = 1, at = i * width + 1; j < width; j++, at++) {
      const both = totals[at - width - 1]! + against(faces, own[j - 1]!);
      const skip = totals[at - width]! + (j === form.length ? skippedAtEdge : skipped);
      const add =
        totals[at - 1]! + (i === columns.length ? Math.max(added[j - 1]!, overhang) : added[j - 1]!);
      const best = Math.max(both, skip, add);
      totals[at] = best;
      moves[at] = skip >= best - 1e-4 ? SKIP : add >= best - 1e-4 ? ADD : BOTH;
    }
  }
  const blank = new Int16Array(scores.languages).fill(ABSENT);
  for (const member of members) blank[member] = GAP;
  const merged: Column[] = [];
  for (let i = columns.length, j = form.length; i > 0 || j > 0; ) {
    const move = moves[i * width + j];
    const column = (move === ADD ? blank : columns[--i]!).slice();
    column[language] = move === SKIP ? GAP : form[--j]!;
    merged.push(column);
  }
  return { columns: merged.reverse(), score: totals.at(-1)! };
}

/**
 * Adds a protoform to its reflexes, in place of any that they have. A sound at its edge is no affix, so it goes with its
 * reflex, even in one daughter alone.
 */
export function withProtoform(
  columns: readonly Column[],
  ancestor: number,
  form: Form,
  scores: PairScores,
): Column[] {
  const reflexes = without(columns, ancestor);
  if (reflexes.length === 0) return columnsOf(ancestor, form, scores.languages);
  const members = [...reflexes[0]!.keys()].filter((language) => reflexes[0]![language] !== ABSENT);
  return addForm(reflexes, members, ancestor, form, scores, -Infinity).columns;
}

function columnsOf(language: number, form: Form, languages: number): Column[] {
  return form.map((sound) => new Int16Array(languages).fill(ABSENT).fill(sound, language, language + 1));
}

/** The log odds that two words are cognate, given their best alignment. */
export function pairOdds(a: number, first: Form, b: number, second: Form, scores: PairScores): number {
  const own = second.map((sound) => scores.slotOf(b, sound));
  const added = own.map((slot) => scores.between(scores.slotOf(a, GAP), slot));
  const totals = [0];
  for (const score of added) totals.push(totals.at(-1)! + Math.max(score, OVERHANG));
  first.forEach((sound, i) => {
    const slot = scores.slotOf(a, sound);
    const skipped = scores.between(slot, scores.slotOf(b, GAP));
    let diagonal = totals[0]!;
    totals[0]! += Math.max(skipped, OVERHANG);
    for (let j = 1; j <= own.length; j++) {
      const above = totals[j]!;
      totals[j] = Math.max(
        diagonal + scores.between(slot, own[j - 1]!),
        above + (j === own.length ? Math.max(skipped, OVERHANG) : skipped),
        totals[j - 1]! + (i === first.length - 1 ? Math.max(added[j - 1]!, OVERHANG) : added[j - 1]!),
      );
      diagonal = above;
    }
  });
  return totals.at(-1)!;
}

/** The log odds of each form of a row with each other, by language. */
export function oddsAmong(row: Row, scores: PairScores): number[][] {
  const members = languagesIn(row);
  const odds = row.map((): number[] => []);
  for (const a of members)
    for (const b of members) if (a < b) odds[a]![b] = odds[b]![a] = pairOdds(a, row[a]!, b, row[b]!, scores);
  return odds;
}

/** The columns without a language, less those in which it stood alone. */
export function without(columns: readonly Column[], language: number): Column[] {
  return columns
    .map((column) => column.slice().fill(ABSENT, language, language + 1))
    .filter((column) => column.some((sound) => sound > GAP));
}

/** Aligns the forms of a row, the most typical first, and then each again against all the others. */
export function alignRow(row: Row, scores: PairScores): Column[] {
  const totals = oddsAmong(row, scores).map((odds) => odds.reduce((sum, one) => sum + one, 0));
  const order = languagesIn(row).sort((a, b) => totals[b]! - totals[a]!);
  if (order.length === 0) return [];
  let columns = columnsOf(order[0]!, row[order[0]!]!, row.length);
  for (let i = 1; i < order.length; i++)
    ({ columns } = addForm(columns, order.slice(0, i), order[i]!, row[order[i]!]!, scores));
  if (order.length > 2)
    for (const language of order) {
      const others = order.filter((other) => other !== language);
      ({ columns } = addForm(without(columns, language), others, language, row[language]!, scores));
    }
  return columns;
}

/** Aligns every row, learning the family's correspondences from each round for the next. */
export function alignRows(
  sounds: Sounds,
  rows: readonly Row[],
): { alignments: Column[][]; scores: PairScores } {
  let scores = new PairScores(sounds, rows);
  let alignments = rows.map((row) => alignRow(row, scores));
  for (let round = 1; round < ROUNDS; round++) {
    scores = new PairScores(sounds, rows, alignments);
    alignments = rows.map((row) => alignRow(row, scores));
  }
  return { alignments, scores };
}
