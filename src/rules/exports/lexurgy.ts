import type { Segment, Word } from "../../phonology/word.ts";
import { quoted } from "../tokens.ts";
import { ClassNames } from "./class-names.ts";
import { saying } from "./plan.ts";
import { UNKNOWN } from "./signs.ts";
import {
  type Branch,
  followsSound,
  inputsOf,
  type ListedPlace,
  type Mapping,
  type Part,
  type Plan,
  type Rewrite,
  type Sides,
  type Step,
  sitesCanOverlap,
  type Tool,
  Unsayable,
} from "./step.ts";

const SYMBOLS_A_LINE = 24;

function symbol(segment: Segment): string {
  if (/[\s\p{C}]/u.test(segment)) throw new Unsayable(`Lexurgy has no symbol ${quoted(segment)}`);
  return segment.replace(/[\\,.=>()*[\]{}+?/\-_:!~$@#&<\d]/g, "\\$&");
}

const list = (parts: readonly string[]) => (parts.length === 1 ? parts[0]! : `{${parts.join(", ")}}`);
const sequence = (word: Word) => word.map(symbol).join(" ") || "*";
const reference = (name: string) => `@${name.toLowerCase()}`;

/** A rule whose blocks apply in turn. The expressions of one block apply together. */
function rule(title: string, heading: string, blocks: readonly (readonly string[])[]): string[] {
  const lines = blocks.flatMap((expressions, at) => (at > 0 ? ["Then:", ...expressions] : expressions));
  return [
    "",
    `# ${title}`,
    `${heading}:`,
    ...(lines.length > 0 ? lines : ["unchanged"]).map((line) => `    ${line}`),
  ];
}

class LexurgyFile {
  private readonly classes = new ClassNames();

  constructor(private readonly plan: Plan) {}

  write(): string[] {
    const { preface, parts, symbols, syllables } = this.plan;
    const laws = [
      ...(syllables ? this.part(syllables, `${syllables.name} defer`) : []),
      ...parts.flatMap((part) => this.part(part, part.stage ? `romanizer-${part.name}` : part.name)),
    ];
    const rules = [...saying("the segments", () => this.unknownSegments()), ...laws];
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

  /** An earlier expression keeps a later one from its sites, so `[]` meets only what is not known. */
  private unknownSegments(): string[] {
    const { input, tones } = this.plan;
    const known = list(this.set(input));
    const tone = list(this.set(tones, "tones"));
    return rule(`A word with any other segment becomes ${UNKNOWN}`, "unknown-segments", [
      [
        ...(tones.length > 0 ? [`${tone} => ${UNKNOWN} / _ ${tone}`] : []),
        ...(input.length > 0 ? [`${known} => ${known}`] : []),
        `[] => ${UNKNOWN}`,
      ],
      [`[]* ${UNKNOWN} []* => ${UNKNOWN} / $ _ $`],
    ]);
  }

  private part({ title, steps, syllabified }: Part, heading: string): string[] {
    const blocks = saying(title, () => steps.map((step) => step.flatMap((each) => this.expressions(each))));
    return rule(title, heading, syllabified ? [[`:${this.plan.syllables!.name}`], ...blocks] : blocks);
  }

  private set(sounds: readonly Segment[], test?: string): string[] {
    const symbols = sounds.map(symbol);
    const name = this.classes.nameOf(sounds, test);
    return name ? [reference(name)] : symbols;
  }

  private place({ sounds, signs = [], name, edge, repeat }: ListedPlace): string {
    const members = [...this.set(sounds, name), ...this.set(signs), ...(edge ? ["$"] : [])];
    return list(members) + (repeat === "star" ? "*" : repeat ? "?" : "");
  }

  private where(sign: string, environments: readonly Sides[] = []): string {
    const text = (places: readonly ListedPlace[]) => places.map((place) => this.place(place));
    const all = environments.map(({ left, right }) => [...text(left.toReversed()), "_", ...text(right)]);
    if (all.length === 0 || all.some(({ length }) => length === 1)) return "";
    return ` ${sign} ${list(all.map((one) => one.join(" ")))}`;
  }

  private sides(rewrite: Rewrite): [from: string, to: string] {
    const place = (mapping: Mapping): [string, string] => {
      const outputs = mapping.map(([, to]) => sequence(to));
      const name = this.classes.nameOfOutputs(mapping);
      if (name) return [list(this.set(inputsOf(mapping))), reference(name)];
      if (new Set(outputs).size > 1) return [list(inputsOf(mapping).map(symbol)), list(outputs)];
      const grouped = rewrite.length > 1 && mapping[0]![1].length > 1;
      return [list(this.set(inputsOf(mapping))), grouped ? `(${outputs[0]})` : outputs[0]!];
    };
    const { dividers } = this.plan;
    const parts = rewrite.flatMap((mapping, at) =>
      dividers.length > 0 && followsSound(rewrite, at)
        ? [[`(${list(dividers.map(symbol))}*)$${at}`, `$${at}`], place(mapping)]
        : [place(mapping)],
    );
    return [parts.map(([from]) => from).join(" "), parts.map(([, to]) => to).join(" ")];
  }

  private expressions({ rewrites, inserted, environments, exceptions }: Branch): string[] {
    const cases = inserted ? [["*", sequence(inserted)]] : rewrites.map((rewrite) => this.sides(rewrite));
    // Within one expression the leftmost site wins.
    const joined = sitesCanOverlap(rewrites)
      ? [[0, 1].map((side) => list(cases.map((sides) => sides[side]!)))]
      : cases;
    const where = this.where("/", environments) + this.where("//", exceptions);
    return joined.map(([from, to]) => `${from} => ${to}${where}`);
  }
}

export const LEXURGY: Tool = {
  // Of sites that overlap, Lexurgy prefers that of the first expression to the leftmost.
  says: (step: Step) => step.length === 1 || !sitesCanOverlap(step.flatMap(({ rewrites }) => rewrites)),
  write: (plan) => new LexurgyFile(plan).write(),
};
