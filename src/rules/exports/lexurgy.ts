import { MORPHEME_BOUNDARY, type Segment, type Word } from "../../phonology/word.ts";
import { quoted } from "../tokens.ts";
import { ClassNames } from "./class-names.ts";
import { speltOut } from "./places.ts";
import { saying } from "./plan.ts";
import {
  type Branch,
  changing,
  inputsOf,
  type ListedPlace,
  type Mapping,
  type Plan,
  type Rewrite,
  type Step,
  sitesCanOverlap,
  Unsayable,
} from "./step.ts";

const SYMBOLS_A_LINE = 24;

function symbol(segment: Segment): string {
  if (/[\s\p{C}]/u.test(segment)) throw new Unsayable(`Lexurgy has no symbol ${quoted(segment)}`);
  return segment.replace(/[\\,.=>()*[\]{}+?/\-_:!~$@#&<\d]/g, "\\$&");
}

const BOUNDARY = symbol(MORPHEME_BOUNDARY);
const list = (parts: readonly string[]) => (parts.length === 1 ? parts[0]! : `{${parts.join(", ")}}`);
const sequence = (word: Word) => word.map(symbol).join(" ") || "*";

class LexurgyFile {
  private readonly classes = new ClassNames();

  constructor(private readonly plan: Plan) {}

  write(): string[] {
    const { preface, steps, symbols } = this.plan;
    const rules = steps.flatMap((step) => {
      const expressions = saying(step.title, () => this.expressions(step)).map((line) => `    ${line}`);
      return expressions.length > 0 ? ["", `# ${step.title}`, `${step.name}:`, ...expressions] : [];
    });
    // Lexurgy decomposes accented letters, and then takes each character for a sound unless it is told otherwise.
    const long = saying("the segments", () =>
      symbols.filter((s) => s.normalize("NFD").length > 1).map(symbol),
    );
    const declarations = [];
    for (let at = 0; at < long.length; at += SYMBOLS_A_LINE)
      declarations.push(`Symbol ${long.slice(at, at + SYMBOLS_A_LINE).join(", ")}`);
    for (const { name, members, test } of this.classes.all)
      declarations.push(
        ...(test ? [`# ${test}`] : []),
        `Class ${name.toLowerCase()} ${list(members.map(symbol))}`,
      );
    return [
      ...preface.map((line) => `# ${line}`),
      ...(declarations.length > 0 ? ["", ...declarations] : []),
      ...rules,
    ];
  }

  private set(sounds: readonly Segment[], test?: string): string[] {
    const symbols = sounds.map(symbol);
    const name = this.classes.nameOf(sounds, test);
    return name ? [`@${name.toLowerCase()}`] : symbols;
  }

  private place({ sounds, name, edge, boundary, repeat }: ListedPlace): string {
    const members = [...this.set(sounds, name), ...(boundary ? [BOUNDARY] : []), ...(edge ? ["$"] : [])];
    return list(members) + (repeat === "star" ? "*" : repeat ? "?" : "");
  }

  private where(branch: Branch): string {
    const { left, right, notAfter } = speltOut(branch, !!branch.inserted, this.plan.boundaries);
    const text = (places: readonly ListedPlace[]) => places.map((place) => this.place(place));
    const places = [...text(left.toReversed()), "_", ...text(right)];
    const exception = notAfter ? ` // ${`${BOUNDARY} `.repeat(notAfter)}_` : "";
    return (places.length > 1 ? ` / ${places.join(" ")}` : "") + exception;
  }

  private sides(rewrite: Rewrite): [from: string, to: string] {
    const place = (mapping: Mapping): [string, string] => {
      const outputs = mapping.map(([, to]) => sequence(to));
      if (new Set(outputs).size > 1) return [list(inputsOf(mapping).map(symbol)), list(outputs)];
      const grouped = rewrite.length > 1 && mapping[0]![1].length > 1;
      return [list(this.set(inputsOf(mapping))), grouped ? `(${outputs[0]})` : outputs[0]!];
    };
    const parts = rewrite.flatMap((mapping, at) =>
      at > 0 && this.plan.boundaries
        ? [[`(${BOUNDARY}*)$${at}`, `$${at}`], place(mapping)]
        : [place(mapping)],
    );
    return [parts.map(([from]) => from).join(" "), parts.map(([, to]) => to).join(" ")];
  }

  private expressions(step: Step): string[] {
    const overlaps = sitesCanOverlap(step);
    if (overlaps && step.branches.length > 1)
      throw new Unsayable("its sites can overlap, and Lexurgy would prefer the first case to the leftmost");
    return changing(step).flatMap((branch) => {
      const cases = branch.inserted
        ? [["*", sequence(branch.inserted)]]
        : branch.rewrites.map((r) => this.sides(r));
      // Within one expression the leftmost site wins.
      const joined = overlaps ? [[0, 1].map((side) => list(cases.map((sides) => sides[side]!)))] : cases;
      return joined.map(([from, to]) => `${from} => ${to}${this.where(branch)}`);
    });
  }
}

export const lexurgyFile = (plan: Plan): string[] => new LexurgyFile(plan).write();
