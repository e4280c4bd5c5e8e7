import { InputError } from "../input-error.ts";
import { checkLimit } from "../limits.ts";
import { NotationError } from "../notation-error.ts";
import { declaredSegment } from "../phonology/declared-symbols.ts";
import { parseMatrix } from "../phonology/feature-matrix.ts";
import { tokensOf } from "../phonology/segmentation.ts";
import { visible } from "./cell.ts";
import { parseCells } from "./delimited.ts";
import { folded } from "./folding.ts";
import { CARRIER, type Grapheme } from "./graphemes.ts";
import { nameKey } from "./header.ts";
import { type Source, textOf } from "./source.ts";
import type { Letter } from "./transcriptions.ts";

const LONGEST = 50;

/** Length or a diacritic with no letter before it. */
const LONE_MARK = /^[\p{M}ːˑʰʷʲˠˤʼ]+(?= |$)/u;

/** A symbol with the features of a matrix, such as `[+son, +voice]`. */
export function declaredLetter(symbol: string, matrix: string): Letter {
  const text = `[${matrix.replace(/^\[|\]$/gu, "")}]`;
  if (tokensOf(symbol).length !== 1)
    throw new NotationError("a symbol with features is one letter, with any diacritics", symbol, 0);
  return [symbol.normalize("NFD"), declaredSegment(symbol, parseMatrix(text, { text, index: 0 }).features)];
}

/** An orthography profile of the CLDF tools: a table with the columns Grapheme and IPA. */
export function parseProfile(source: Source): { graphemes: Grapheme[]; symbols: Letter[] } {
  const { name } = source;
  const text = textOf(source);
  // A profile's graphemes are often punctuation, so nothing in it is taken for a comment or a missing cell.
  const delimiter = /grapheme"?([\t,;])/iu.exec(text)?.[1] ?? "\t";
  const rows = parseCells(text, delimiter, name).filter(({ cells }) =>
    cells.some((cell) => visible(cell) !== ""),
  );
  const top = rows.findIndex(({ cells }) => cells.some((cell) => /^graphemes?$/u.test(nameKey(cell))));
  if (top < 0) throw new InputError(`${name} is not an orthography profile: it has no Grapheme column.`);
  checkLimit("graphemes", rows.length - top - 1, name);
  const header = rows[top]!.cells.map(nameKey);
  const from = header.findIndex((title) => /^graphemes?$/u.test(title));
  const to = header.findIndex((title) => /^(?:ipa|bipa|clts|mapping)$/u.test(title));
  const featuresAt = header.indexOf("features");
  if (to < 0 && featuresAt < 0 && header.filter(Boolean).length > 1)
    throw new InputError(`${name} has no IPA column. It has ${rows[top]!.cells.join(", ")}.`);

  const graphemes = new Map<string, string>();
  const symbols: Letter[] = [];
  for (const { line, cells } of rows.slice(top + 1)) {
    const spelling = visible(cells[from] ?? "").normalize("NFC");
    if (spelling === "") continue;
    const given = to < 0 ? spelling : visible(cells[to] ?? "");
    const fault = (what: string) => new InputError(`${name}, line ${line}: ${what}.`);
    if (spelling.length > LONGEST || given.length > LONGEST)
      throw fault(`a cell is over the limit of ${LONGEST} characters`);
    const features = visible(cells[featuresAt] ?? "");
    if (features !== "") {
      try {
        symbols.push(declaredLetter(spelling, features));
      } catch (error) {
        throw error instanceof NotationError ? fault(error.reason) : error;
      }
      continue;
    }
    if (given === "" && !/^[\^$]$/u.test(spelling))
      throw fault(`${spelling} has no IPA. Write NULL to leave it out of words`);
    const sounds =
      given === "NULL" ? [] : given.split(/\s+/u).map((sound) => sound.replace(/^[^/]+\/(?=.)/u, ""));
    const segments = folded(sounds.join(" "), "", () => {})
      .normalize("NFC")
      .replace(LONE_MARK, `${CARRIER}$&`);
    if ((graphemes.get(spelling) ?? segments) !== segments)
      throw fault(`${spelling} is already ${graphemes.get(spelling)}`);
    graphemes.set(spelling, segments);
  }
  return { graphemes: [...graphemes], symbols };
}
