import { groupBy } from "../../grouping.ts";
import type { Segment, Word } from "../../phonology/word.ts";
import { quoted } from "../tokens.ts";
import { ClassNames } from "./class-names.ts";
import { saying } from "./plan.ts";
import { hasMark } from "./signs.ts";
import {
  type Branch,
  followsSound,
  inputsOf,
  isKept,
  type ListedPlace,
  type Mapping,
  type Part,
  type Plan,
  type Rewrite,
  type Sides,
  type Tool,
  Unsayable,
} from "./step.ts";

/** foma compiles parallel replacements slowly, so a law with more is written with brackets. */
const MOST_PARALLEL = 8;
const [OPEN, CLOSE] = ['"<<"', '">>"'];

function symbol(segment: Segment): string {
  if (/[\s\p{C}]|^@.*@$|^<<|^>>/u.test(segment)) throw new Unsayable(`foma has no symbol ${quoted(segment)}`);
  if (/^[a-zŋæðøœçħ\u0250-\u02af]$/u.test(segment)) return segment;
  return /["\\]|^\.#\.$|^0$/.test(segment)
    ? [...segment].map((character) => `%${character}`).join("")
    : `"${segment}"`;
}

const bracketed = (parts: readonly string[], between: string) =>
  parts.length === 1 ? parts[0]! : `[${parts.join(between)}]`;
const union = (parts: readonly string[]) => bracketed(parts, " | ");
const string = (word: Word) => (word.length === 0 ? "0" : bracketed(word.map(symbol), " "));
const composed = (nets: readonly string[]) =>
  nets.length === 1 ? nets[0]! : nets.map((net) => (/^\w+$/.test(net) ? net : `[${net}]`)).join("\n  .o. ");

function nameOf({ name, stage }: Part): string {
  const words = name.replace(/(?:^|-)(.)/g, (_, first) => first.toUpperCase());
  return stage && !words.startsWith("Stage") ? `Stage${words}` : words;
}

class FomaScript {
  private readonly classes = new ClassNames();

  constructor(private readonly plan: Plan) {}

  write(separate: boolean): string[] {
    const { preface, input, tones, syllables, symbols, parts } = this.plan;
    const marks = symbols.filter(hasMark);
    const lines = syllables ? this.definition(syllables) : [];
    let nets = ["Word"];
    for (const part of parts) {
      if (!part.stage) {
        lines.push(...this.definition(part));
        nets.push(nameOf(part));
      } else if (separate) lines.push(`# ${part.title}`, "");
      else {
        const sofar = `Before${nameOf(part)}`;
        lines.push(`define ${sofar} ${nets.join(" .o. ")};`, ...this.definition(part, sofar));
        nets = [sofar];
      }
    }
    const tone = tones.length > 0 ? union(tones.map(symbol)) : "";
    return [
      ...preface.map((line) => `# ${line}`),
      "",
      `define Word ${saying("the segments", () => union(input.map(symbol)))}*${tone && ` - $[${tone}^2]`};`,
      ...(marks.length > 0 ? [`define Unmarked [\\${union(marks.map(symbol))}]*;`] : []),
      ...this.classes.all.flatMap(({ name, members, test }) => [
        ...(test ? [`# ${test}`] : []),
        `define ${name} ${union(members.map(symbol))};`,
      ]),
      "",
      ...lines,
      ...(separate ? this.chained(nets.slice(1)) : [`regex ${nets.join(" .o. ")};`]),
    ];
  }

  private definition(part: Part, ...first: string[]): string[] {
    const { title, steps, syllabified } = part;
    const nets = saying(title, () => steps.map(([branch]) => this.step(branch!)));
    // With no marks in its input, a net has far fewer states.
    const putsMarks = steps.some(([branch]) => branch!.inserted?.some(hasMark));
    const start = syllabified ? [nameOf(this.plan.syllables!)] : putsMarks ? ["Unmarked"] : first;
    return [`# ${title}`, `define ${nameOf(part)} ${composed([...start, ...nets])};`, ""];
  }

  /** flookup divides each net's output into symbols again, so between nets the symbols are spaced. */
  private chained(names: readonly string[]): string[] {
    const symbols = this.plan.symbols.filter((each) => !hasMark(each));
    return [
      "# A net for each law. Save the stack, and flookup -i passes each word through them in turn.",
      `define Spaced [${union(symbols.map(symbol))} 0:" "]*;`,
      "regex Word .o. Spaced;",
      ...names.map((name) => `regex Spaced.i .o. ${name} .o. Spaced;`),
      "regex Spaced.i;",
    ];
  }

  private set(sounds: readonly Segment[], test?: string): string[] {
    const symbols = sounds.map(symbol);
    const name = this.classes.nameOf(sounds, test);
    return name ? [name] : symbols;
  }

  private place({ sounds, signs = [], name, edge, repeat }: ListedPlace): string {
    const text = union([...this.set(sounds, name), ...this.set(signs), ...(edge ? [".#."] : [])]);
    return repeat === "star" ? `${text}*` : repeat ? `(${text})` : text;
  }

  private where(environments: readonly Sides[]): string {
    const text = (places: readonly ListedPlace[]) => places.map((place) => this.place(place));
    const all = environments.map(({ left, right }) => [...text(left.toReversed()), "_", ...text(right)]);
    return all.some(({ length }) => length === 1) ? "" : ` || ${all.map((one) => one.join(" ")).join(" , ")}`;
  }

  /** The segments that become each word. */
  private outcomes(mapping: Mapping): [from: string, to: string][] {
    const sources = groupBy(mapping, ([, to]) => string(to));
    return [...sources].map(([to, pairs]) => [union(this.set(inputsOf(pairs))), to]);
  }

  private step(branch: Branch): string {
    const { rewrites, inserted, environments } = branch;
    if (inserted) return `[..] -> ${string(inserted)}${this.where(environments) || " || _"}`;
    const [mapping, second] = rewrites[0]!;
    if (second || new Set(mapping!.map(([, to]) => string(to))).size > MOST_PARALLEL)
      return this.inBrackets(branch);
    const replacements = this.outcomes(mapping!).map(([from, to]) => `${from} -> ${to}`);
    return replacements.join(", ") + this.where(environments);
  }

  /** Brackets the sites, and then rewrites what is in brackets. */
  private inBrackets({ rewrites, environments }: Branch): string {
    const { dividers } = this.plan;
    const passed = dividers.length > 0 ? [`${union(dividers.map(symbol))}*`] : [];
    const sequence = (rewrite: Rewrite, place: (mapping: Mapping) => string) =>
      rewrite.flatMap((mapping, at) => [...(followsSound(rewrite, at) ? passed : []), place(mapping)]);
    const sequences = (place: (mapping: Mapping) => string) =>
      union(rewrites.map((rewrite) => bracketed(sequence(rewrite, place), " ")));
    const target = sequences((mapping) => union(this.set(inputsOf(mapping))));
    const change = sequences((mapping) =>
      union([
        ...this.set(inputsOf(mapping.filter(isKept))),
        ...this.outcomes(mapping.filter((pair) => !isKept(pair))).map(([from, to]) => `${from}:${to}`),
      ]),
    );
    const other = `\\${union([OPEN, CLOSE])}`;
    return composed([
      `${other}*`,
      `${target} ${rewrites[0]!.length > 1 ? "@->" : "->"} ${OPEN} ... ${CLOSE}${this.where(environments)}`,
      `[${other} | ${OPEN}:0 ${change} ${CLOSE}:0]*`,
    ]);
  }
}

export const FOMA: Tool = {
  says: (step) => step.length === 1 && !step[0]!.exceptions?.length,
  write: (plan, separate = false) => new FomaScript(plan).write(separate),
};
