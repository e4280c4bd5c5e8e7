import { parseCells } from "../../formats/delimited.ts";
import type { Source } from "../../formats/source.ts";
import { textOf } from "../../formats/source.ts";
import { InputError } from "../../input-error.ts";
import type { Segment } from "../../phonology/word.ts";
import type { DiaSimMatrix, Phones } from "./features.ts";
import { segmentOfSymbol } from "./features.ts";

/** A phone as DiaSim has it: `+`, `-` or `0` for each feature of the table. */
type Vector = string;

/** What DiaSim sets along with a feature that a change names. A bare name stands for either value. */
const USUAL_IMPLICATIONS: Readonly<Record<string, DiaSimMatrix>> = {
  "+syl": { son: true },
  "-syl": { stres: null, prim: null },
  "+son": { delrel: null },
  "+cons": { tense: null },
  "-cons": { lat: false, cont: true },
  "+cont": { delrel: null },
  "-cont": { cons: true },
  "+lat": { cons: true },
  "-cor": { distr: null },
  "-long": { splng: false },
  "+splng": { long: true },
  "-stres": { prim: false },
  "+prim": { stres: true },
  delrel: { son: false, cont: false },
  distr: { cor: true },
  tense: { cons: false },
  stres: { syl: true },
  prim: { syl: true },
};

const signOf = (value: boolean | null) => (value === null ? "0" : value ? "+" : "-");

/** Lines such as `-cons:-lat,+cont`. */
function parseImplications(source: Source): Record<string, DiaSimMatrix> {
  const lines = textOf(source).split("\n");
  return Object.fromEntries(
    lines.flatMap((line, at) => {
      if (line.trim() === "") return [];
      const [, cause, effects] =
        /^([-+0]?\w+):([-+0]\w+(?:,[-+0]\w+)*)$/u.exec(line.replace(/\s/gu, "")) ?? [];
      if (!effects)
        throw new InputError(
          `${source.name}, line ${at + 1}: expected an implication such as -cons:-lat,+cont.`,
        );
      const values = effects
        .split(",")
        .map((item) => [item.slice(1), item[0] === "0" ? null : item[0] === "+"]);
      return [[cause, Object.fromEntries(values)]];
    }),
  );
}

/** The phones of a `symbolDefs.csv`, with which matrices and changes mean just what they do in DiaSim. */
export class SymbolTable implements Phones {
  readonly features: readonly string[];
  readonly assumed = [];
  private readonly defined: readonly Segment[];
  private readonly vectors = new Map<Segment, Vector>();
  private readonly symbols = new Map<Vector, Segment>();
  private readonly implications: Readonly<Record<string, DiaSimMatrix>>;

  constructor(table: Source, implications?: Source) {
    const [header, ...rows] = parseCells(textOf(table), ",", table.name).filter(
      ({ cells }) => cells.length > 1,
    );
    if (header?.cells[0]?.trim() !== "SYMB")
      throw new InputError(
        `${table.name} is not DiaSim's table of symbols, whose first column is headed SYMB.`,
      );
    this.features = header.cells.slice(1).map((name) => name.trim());
    for (const { line, cells } of rows) {
      const vector = cells
        .slice(1)
        .map((value) => value.trim())
        .join("");
      if (vector.length !== this.features.length || /[^-+0]/u.test(vector))
        throw new InputError(
          `${table.name}, line ${line}: expected +, - or 0 for each of ${this.features.length} features.`,
        );
      this.vectors.set(segmentOfSymbol(cells[0]!), vector);
      this.symbols.set(vector, segmentOfSymbol(cells[0]!));
    }
    this.defined = [...this.vectors.keys()];
    this.implications = implications ? parseImplications(implications) : USUAL_IMPLICATIONS;
  }

  usual(symbol: Segment): Segment | undefined {
    const vector = this.vectors.get(symbol) ?? this.withDiacritic(symbol);
    return vector && this.symbols.get(vector);
  }

  /** A symbol that the table has but for its last diacritic, which then does what it does in all the table's pairs. */
  private withDiacritic(symbol: Segment): Vector | undefined {
    const [, letter = "", mark] = /^(.+)([\p{M}\p{Lm}])$/u.exec(symbol.normalize("NFD")) ?? [];
    const base = this.vectors.get(letter.normalize("NFC"));
    const pairs = this.defined.flatMap((other) => {
      const marked = this.vectors.get(`${other}${mark}`.normalize("NFC"));
      return marked ? [[this.vectors.get(other)!, marked] as const] : [];
    });
    if (!base || pairs.length === 0) return undefined;
    const sets = (at: number) =>
      pairs.some(([plain, marked]) => plain[at] !== marked[at]) &&
      new Set(pairs.map(([, marked]) => marked[at])).size === 1;
    const vector = [...base].map((value, at) => (sets(at) ? pairs[0]![1][at] : value)).join("");
    this.vectors.set(symbol, vector);
    if (!this.symbols.has(vector)) this.symbols.set(vector, symbol);
    return vector;
  }

  meets(segment: Segment, matrix: DiaSimMatrix): boolean {
    const vector = this.vectors.get(segment)!;
    return Object.entries(matrix).every(
      ([name, value]) => vector[this.features.indexOf(name)] === signOf(value),
    );
  }

  changed(segment: Segment, matrix: DiaSimMatrix): Segment {
    const values = new Map(Object.entries(matrix));
    for (const [name, value] of values) {
      const implied = {
        ...(value !== null && this.implications[name]),
        ...this.implications[signOf(value) + name],
      };
      for (const [other, its] of Object.entries(implied)) if (!values.has(other)) values.set(other, its);
    }
    const before = this.vectors.get(segment)!;
    const vector = this.features
      .map((name, at) => (values.has(name) ? signOf(values.get(name)!) : before[at]))
      .join("");
    return this.symbols.get(vector) ?? this.coin(vector);
  }

  /** A change can make a phone that the table has no symbol for. It is named for the nearest that has, with a number. */
  private coin(vector: Vector): Segment {
    const prosodic = this.features.map((name) => (["syl", "stres", "prim"].includes(name) ? 100 : 1));
    const gap = (symbol: Segment) =>
      [...this.vectors.get(symbol)!].reduce(
        (sum, value, at) => sum + (value === vector[at] ? 0 : prosodic[at]!),
        0,
      );
    const gaps = this.defined.map(gap);
    const nearest = this.defined[gaps.indexOf(Math.min(...gaps))]!;
    for (let number = 1; ; number++) {
      const symbol = nearest + String(number).replace(/\d/gu, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]!);
      if (this.vectors.has(symbol)) continue;
      this.vectors.set(symbol, vector);
      this.symbols.set(vector, symbol);
      return symbol;
    }
  }
}
