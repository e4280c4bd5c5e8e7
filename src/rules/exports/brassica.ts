import { isMark, type Segment, type Word } from "../../phonology/word.ts";
import { quoted } from "../tokens.ts";
import { ClassNames } from "./class-names.ts";
import { isSettled, symbolsOf } from "./places.ts";
import { saying } from "./plan.ts";
import { UNKNOWN } from "./signs.ts";
import {
  type Branch,
  followsSound,
  inputsOf,
  type ListedPlace,
  outputsOf,
  overlap,
  type Part,
  type Plan,
  type Rewrite,
  type Sides,
  type Tool,
  targetOf,
  Unsayable,
} from "./step.ts";

const RESERVED =
  /[\s\p{C}#[\](){}>\\→/_^%~*@$;]|^[&=]|^[-+].|^(?:end|new|categories|extra|filter|report|Vowel|Consonant|Any|Tone|Known|Class\d+)$/u;

function grapheme(segment: Segment): string {
  if (RESERVED.test(segment)) throw new Unsayable(`Brassica has no grapheme ${quoted(segment)}`);
  return segment;
}

/** In a category a bare + would be an intersection, and a bare hyphen a difference. */
const element = (word: Word) =>
  word.length === 1 && !/^[-+]$/.test(word[0]!) ? grapheme(word[0]!) : `{${word.map(grapheme).join(" ")}}`;
const elements = (sounds: readonly Segment[]) => sounds.map((sound) => element([sound]));
const category = (members: readonly string[]) =>
  members.length === 1 && !members[0]!.startsWith("{")
    ? members[0]!
    : `[${members.join(" ")}]`.replace(/^\[\{\+\}\]$/, "+");
const line = (...parts: readonly string[]) => parts.filter(Boolean).join(" ");

/** A side without the dividers that it sees through. */
const bare = (side: readonly ListedPlace[]) =>
  side.filter((place) => !place.repeat || !symbolsOf(place).every(isMark));

const isFixed = (side: readonly ListedPlace[]) =>
  bare(side).every(({ repeat, signs }) => !repeat && !signs?.length) && side.at(-1)?.sounds.length === 0;

/**
 * Brassica rewrites from left to right, and reads each left side from where it last wrote.
 * That gives the same as rewriting all sites together if no left side can reach into another site.
 */
function canGoRightward(branch: Branch): boolean {
  const { environments, rewrites, inserted } = branch;
  if (!environments.every(({ right }) => isSettled(right))) return false;
  if (environments.every(({ left }) => left.length === 0)) return true;
  const [{ left, right }, another] = environments as [Sides, Sides?];
  if (another || left.some(({ repeat, signs }) => repeat !== "star" && signs?.length)) return false;
  if (isFixed(left)) return true;
  const seesOutput = overlap(left.at(-1)!.sounds, outputsOf(branch));
  if (inserted)
    return !seesOutput && bare(left).every(({ repeat }) => !repeat) && (left.length === 1 || isFixed(right));
  const target = targetOf(rewrites);
  if (!isSettled([...left.toReversed(), { sounds: target[0]! }])) return false;
  return isFixed(right) || !(seesOutput || overlap(left.flatMap(symbolsOf), target.flat()));
}

/** From right to left, a left side is read before anything in it is rewritten. */
function canGoLeftward(branch: Branch): boolean {
  const [mapping = [], second] = branch.rewrites[0] ?? [];
  return (
    branch.environments.every(({ left, right }) => right.length === 0 && isSettled(left)) &&
    !second &&
    mapping.every(([, to]) => to.length <= 1) &&
    !overlap(inputsOf(mapping), outputsOf(branch))
  );
}

class BrassicaFile {
  private readonly classes = new ClassNames();

  constructor(private readonly plan: Plan) {}

  write(): string[] {
    const { preface, parts, input, tones } = this.plan;
    const rules = parts.flatMap((part) => [
      "",
      `; ${part.title}`,
      ...(part.stage ? ["report"] : this.part(part)),
    ]);
    const tone = category(elements(tones));
    const categories = this.classes.all.map(({ name, members }) => `${name} = ${members.join(" ")}`);
    return [
      ...preface.map((text) => `; ${text}`),
      "",
      "; A word with any other segment gets no form",
      "categories",
      `Known = ${saying("the segments", () => elements(input)).join(" ")}`,
      "end",
      `filter ${UNKNOWN}`,
      ...(tones.length > 0 ? [`filter ${tone} ${tone}`] : []),
      ...(categories.length > 0 ? ["", "categories noreplace", ...categories, "end"] : []),
      ...rules,
    ];
  }

  private part({ title, steps, syllabified }: Part): string[] {
    const all = syllabified ? [...this.plan.syllables!.steps, ...steps] : steps;
    return saying(title, () => all.flatMap(([branch]) => this.rules(branch!)));
  }

  private set(sounds: readonly Segment[], test?: string): string[] {
    const members = elements(sounds);
    const name = this.classes.nameOf(members, test);
    return name ? [name] : members;
  }

  private lexeme({ sounds, signs = [], name, edge, repeat }: ListedPlace): string {
    const text = category([...this.set(sounds, name), ...this.set(signs), ...(edge ? ["#"] : [])]);
    return repeat === "star" ? `${text}*` : repeat ? `(${text})` : text;
  }

  /** Each category of the replacement stands for the next of the target, and `~` passes over one. */
  private change(rewrite: Rewrite): [from: string, to: string] {
    const { dividers } = this.plan;
    const passed = `${category(elements(dividers))}*`;
    const places = rewrite.flatMap((mapping, at) => {
      const outputs = mapping.map(([, to]) => element(to));
      const varies = new Set(outputs).size > 1;
      const place = {
        from: category(this.set(inputsOf(mapping))),
        to: varies
          ? (this.classes.nameOfOutputs(mapping, (symbol) => element([symbol])) ?? category(outputs))
          : line(...mapping[0]![1].map(grapheme)),
        varies,
        isCategory: mapping.length > 1,
      };
      const several = dividers.length > 1;
      return dividers.length > 0 && followsSound(rewrite, at)
        ? [{ from: passed, to: passed, varies: several, isCategory: several }, place]
        : place;
    });
    const lastRead = places.findLastIndex(({ varies }) => varies);
    return [
      line(...places.map(({ from }) => from)),
      line(
        ...places.flatMap(({ to, varies, isCategory }, at) => [
          to,
          isCategory && !varies && at < lastRead ? "~" : "",
        ]),
      ),
    ];
  }

  private rules(branch: Branch): string[] {
    const { rewrites, inserted, environments } = branch;
    const text = (places: readonly ListedPlace[]) => places.map((place) => this.lexeme(place));
    const where = environments.map(({ left, right }) =>
      line("/", ...text(left.toReversed()), "_", ...text(right)),
    );
    const changes = inserted
      ? [["", line(...inserted.map(grapheme))]]
      : rewrites.map((rewrite) => this.change(rewrite));
    const flag = canGoRightward(branch) ? "" : "-rtl";
    return changes.map(([from, to]) => line(flag, from!, "/", to!, ...(where.includes("/ _") ? [] : where)));
  }
}

export const BRASSICA: Tool = {
  says: ([branch, another]) =>
    !another &&
    !branch!.exceptions?.length &&
    branch!.rewrites.length <= 1 &&
    (canGoRightward(branch!) || canGoLeftward(branch!)),
  oneSided: true,
  write: (plan) => new BrassicaFile(plan).write(),
};
