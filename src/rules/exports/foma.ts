import type { Segment, Word } from "../../phonology/word.ts";
import { quoted } from "../tokens.ts";
import { ClassNames } from "./class-names.ts";
import { firstInGap, seeingThrough } from "./places.ts";
import { saying } from "./plan.ts";
import {
  changing,
  isKept,
  type ListedPlace,
  type Mapping,
  type Plan,
  type Sides,
  type Step,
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

class FomaScript {
  private readonly classes = new ClassNames();

  constructor(private readonly plan: Plan) {}

  write(separate: boolean): string[] {
    const { preface, steps, input } = this.plan;
    const nameOf = ({ name }: Step) => name.replace(/(?:^|-)(.)/g, (_, first) => first.toUpperCase());
    const definitions = steps.flatMap((step) => {
      const net = saying(step.title, () => this.step(step));
      return net
        ? { name: nameOf(step), lines: [`# ${step.title}`, `define ${nameOf(step)} ${net};`, ""] }
        : [];
    });
    const names = definitions.map(({ name }) => name);
    return [
      ...preface.map((line) => `# ${line}`),
      "",
      `define Word ${saying("the segments", () => union(input.map(symbol)))}*;`,
      ...this.classes.all.flatMap(({ name, members, test }) => [
        ...(test ? [`# ${test}`] : []),
        `define ${name} ${union(members.map(symbol))};`,
      ]),
      "",
      ...definitions.flatMap(({ lines }) => lines),
      ...(separate ? this.chained(names) : [`regex ${["Word", ...names].join(" .o. ")};`]),
    ];
  }

  /** flookup divides each net's output into symbols again, so between nets the symbols are spaced. */
  private chained(names: readonly string[]): string[] {
    return [
      "# A net for each law. Save the stack, and flookup -i passes each word through them in turn.",
      `define Spaced [${union(this.plan.symbols.map(symbol))} 0:" "]*;`,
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

  private place({ sounds, name, edge, boundary, repeat }: ListedPlace): string {
    const text = union([...this.set(sounds, name), ...(boundary ? ['"+"'] : []), ...(edge ? [".#."] : [])]);
    return repeat === "star" ? `${text}*` : repeat ? `(${text})` : text;
  }

  private sides({ left, right }: Sides, before = this.spelt(left)): [string, string] {
    const text = (places: readonly ListedPlace[]) => places.map((place) => this.place(place)).join(" ");
    return [text(before.toReversed()), text(this.spelt(right))];
  }

  private spelt(places: readonly ListedPlace[]): readonly ListedPlace[] {
    return this.plan.boundaries ? seeingThrough(places) : places;
  }

  private where(environment: Sides, before?: readonly ListedPlace[]): string {
    const [left, right] = this.sides(environment, before);
    return left || right ? ` || ${`${left} _ ${right}`.trim()}` : "";
  }

  /** The segments that become each word. */
  private outcomes(mapping: Mapping): [from: string, to: string][] {
    const sources = new Map<string, Segment[]>();
    for (const [from, to] of mapping)
      if (!sources.get(string(to))?.push(from)) sources.set(string(to), [from]);
    return [...sources].map(([to, from]) => [union(this.set(from)), to]);
  }

  private step(step: Step): string | undefined {
    const [branch] = changing(step);
    if (!branch) return undefined;
    if (step.branches.length > 1) return this.inBrackets(step);
    if (branch.inserted) {
      const first = this.plan.boundaries ? firstInGap(branch.left) : { left: branch.left };
      const where = first && !first.notAfter && this.where(branch, first.left);
      return where ? `[..] -> ${string(branch.inserted)}${where}` : this.inBrackets(step);
    }
    const [mapping, second] = branch.rewrites[0]!;
    if (second || new Set(mapping!.map(([, to]) => string(to))).size > MOST_PARALLEL)
      return this.inBrackets(step);
    const replacements = this.outcomes(mapping!).map(([from, to]) => `${from} -> ${to}`);
    return replacements.join(", ") + this.where(branch);
  }

  /** Brackets the sites, numbers each by its branch, and then rewrites what is in brackets. */
  private inBrackets(step: Step): string {
    const { branches } = step;
    const between = this.plan.boundaries ? ' "+"* ' : " ";
    const sequences = (rewrites: Step["branches"][number]["rewrites"], place: (mapping: Mapping) => string) =>
      union(rewrites.map((rewrite) => bracketed(rewrite.map(place), between)));
    const { rewrites, inserted } = branches[0]!;
    const target = inserted
      ? ""
      : sequences(rewrites, (mapping) => union(this.set(mapping.map(([from]) => from))));
    const marking = inserted
      ? [
          `[..] -> ${OPEN} ${CLOSE}${this.where(step) || " || _"}`,
          ...(this.plan.boundaries ? [`${OPEN} ${CLOSE} -> 0 || ${CLOSE} "+"+ _`] : []),
        ]
      : [`${target} ${rewrites[0]!.length > 1 ? "@->" : "->"} ${OPEN} ... ${CLOSE}${this.where(step)}`];

    const openOf = (at: number) => (at === 0 ? OPEN : `"<<${at}"`);
    const marks = union([...branches.map((_, at) => openOf(at)), CLOSE]);
    const numbering = branches.slice(1).map((branch, at) => {
      const [left, right] = this.sides(branch);
      const site = `${inserted ? "" : `\\${CLOSE}+ `}${CLOSE}`;
      const ignoring = (side: string) => (side ? `[${side}]/${marks}` : "");
      return `${OPEN} -> ${openOf(at + 1)} || ${ignoring(left)} _ ${site} ${ignoring(right)}`;
    });

    const transducer = (mapping: Mapping) =>
      union([
        ...this.set(mapping.filter(isKept).map(([from]) => from)),
        ...this.outcomes(mapping.filter((pair) => !isKept(pair))).map(([from, to]) => `${from}:${to}`),
      ]);
    const sites = branches.map((branch, at) => {
      const change = branch.inserted
        ? `0:${string(branch.inserted)}`
        : sequences(branch.rewrites, transducer);
      return `${openOf(at)}:0 ${change} ${CLOSE}:0`;
    });
    // With no brackets in its input, the net has far fewer states.
    return [`\\${marks}*`, ...marking, ...numbering, `[\\${marks} | ${sites.join("\n    | ")}]*`]
      .map((net) => `[${net}]`)
      .join("\n  .o. ");
  }
}

export const fomaScript = (plan: Plan, separate = false): string[] => new FomaScript(plan).write(separate);
