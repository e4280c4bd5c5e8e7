import type { Segment, Word } from "../../phonology/word.ts";
import { quoted } from "../tokens.ts";
import { ClassNames } from "./class-names.ts";
import { beginsAtBoundary, isSettled, speltOut } from "./places.ts";
import { saying } from "./plan.ts";
import {
  type Branch,
  changing,
  inputsOf,
  type ListedPlace,
  overlap,
  type Plan,
  type Rewrite,
  type Step,
  sitesCanOverlap,
  targetOf,
  Unsayable,
} from "./step.ts";

const RESERVED =
  /[\s\p{C}#[\](){}>\\→/_^%~*@$;◊◆]|^[&=]|^[-+].|^(?:end|new|categories|extra|filter|report|Vowel|Consonant|Any|Class\d+)$/u;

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

const isFixed = (side: readonly ListedPlace[]) =>
  side.every(({ repeat, boundary }) => !repeat && !boundary) && side.at(-1)?.sounds.length === 0;

/**
 * Brassica rewrites from left to right, and reads each left side from where it last wrote.
 * That gives the same as rewriting all sites together if no left side can reach into another site.
 */
function sitesAreApart(step: Step, { left, right, rewrites, inserted }: Branch): boolean {
  if (left.length === 0 || isFixed(left)) return true;
  const target = targetOf(step);
  const written = inserted ?? rewrites.flat(2).flatMap(([, to]) => to);
  const seesOutput = overlap(left.at(-1)!.sounds, written);
  if (inserted) {
    const isShort = left.filter(({ sounds, boundary }) => sounds.length > 0 || !boundary).length <= 1;
    // After `+` alone it would insert again, where two boundaries meet.
    if (left.length === 1 && left[0]!.boundary) return false;
    return !seesOutput && left.every(({ repeat }) => !repeat) && (isShort || isFixed(right));
  }
  const inward = [...left.toReversed(), { sounds: target[0]! }];
  const isOneByOne = left.length === 1 && target.length === 1;
  if (!isSettled(inward) || (!isOneByOne && left.some(({ boundary }) => boundary))) return false;
  return isFixed(right) || !(seesOutput || left.some(({ sounds }) => overlap(sounds, target.flat())));
}

class BrassicaFile {
  private readonly classes = new ClassNames();

  constructor(private readonly plan: Plan) {}

  write(): string[] {
    const { preface, steps, symbols } = this.plan;
    const rules = steps.flatMap((step) => {
      const lines = saying(step.title, () => this.rules(step));
      return lines.length > 0 ? ["", `; ${step.title}`, ...lines] : [];
    });
    const multigraphs = saying("the segments", () =>
      elements(symbols.filter((symbol) => [...symbol].length > 1)),
    );
    const categories = [
      ...(multigraphs.length > 0 ? [`Multigraphs = ${multigraphs.join(" ")}`] : []),
      ...this.classes.all.map(({ name, members }) => `${name} = ${members.join(" ")}`),
    ];
    const block = categories.length > 0 ? ["", "categories noreplace", ...categories, "end"] : [];
    return [...preface.map((text) => `; ${text}`), ...block, ...rules];
  }

  private set(sounds: readonly Segment[], test?: string): string[] {
    const members = elements(sounds);
    const name = this.classes.nameOf(members, test);
    return name ? [name] : members;
  }

  /** Lexemes outward from the target, which also pass over `marks`. */
  private lexemes(places: readonly ListedPlace[], marks: readonly string[] = []): string[] {
    return places.flatMap(({ sounds, name, edge, boundary, repeat }, at) => {
      const members = [...this.set(sounds, name), ...(boundary ? ["{+}"] : []), ...(edge ? ["#"] : [])];
      if (repeat === "star") return `${category([...members, ...marks])}*`;
      const passed = marks.length > 0 && places[at - 1]?.repeat !== "star" ? [`${category(marks)}*`] : [];
      return [...passed, repeat ? `(${category(members)})` : category(members)];
    });
  }

  private change(rewrite: Rewrite): [from: string, to: string] {
    const varies = rewrite.map((mapping) => new Set(mapping.map(([, to]) => element(to))).size > 1);
    const to = rewrite.map((mapping, at) => {
      if (varies[at]) return category(mapping.map(([, word]) => element(word)));
      const discard = mapping.length > 1 && varies.includes(true, at) ? "~" : "";
      return line(...mapping[0]![1].map(grapheme), discard);
    });
    const between = this.plan.boundaries ? " +* " : " ";
    return [
      rewrite.map((mapping) => category(this.set(inputsOf(mapping)))).join(between),
      to.join(between).trim(),
    ];
  }

  private rules(step: Step): string[] {
    const branches = changing(step);
    const [branch] = branches;
    if (!branch) return [];
    if (!branches.every(({ left, right }) => isSettled(left) && isSettled(right)))
      throw new Unsayable("a repeat in it can take what comes next, and Brassica never gives that back");
    const changes = { ...step, branches };
    if (branches.length > 1 || branch.rewrites.length > 1 || !sitesAreApart(changes, branch))
      return this.withMarks(changes);

    const { left, right, notAfter } = speltOut(branch, !!branch.inserted, this.plan.boundaries);
    const [from, to] = branch.inserted
      ? ["", line(...branch.inserted.map(grapheme))]
      : this.change(branch.rewrites[0]!);
    const where = line("/", ...this.lexemes(left).toReversed(), "_", ...this.lexemes(right));
    const exception = notAfter ? "// + _" : "";
    return [line(from, "/", to, where === "/ _" && !exception ? "" : where, exception)];
  }

  /** Marks each site with ◊ if its right side fits, then with ◆ if its left side does, and only then rewrites. */
  private withMarks(step: Step): string[] {
    const { branches } = step;
    const { boundaries } = this.plan;
    const twoSided = branches.some(({ left }) => left.length > 0);
    const marked = (sign: string) => branches.map((_, at) => sign + (branches.length > 1 ? at + 1 : ""));
    const sure = marked("◆");
    const likely = twoSided ? marked("◊") : sure;
    const all = [...new Set([...likely, ...sure])];
    const name = this.classes.nameOf(all);
    const marks = name ? [name] : all;
    const lexemes = (right: readonly ListedPlace[]) =>
      this.lexemes(speltOut({ left: [], right }, false, boundaries).right, marks);

    const where = (places: readonly ListedPlace[]) => line("/ _", ...lexemes(places));
    const marking = branches.flatMap(({ rewrites, left, right, inserted }, at) => {
      if (!inserted)
        return rewrites.map(([first, ...rest]) => {
          const sound = category(this.set(inputsOf(first!)));
          const after = [...rest.map((mapping) => ({ sounds: inputsOf(mapping) })), ...right];
          return line(sound, "/", likely[at]!, sound, after.length > 0 ? where(after) : "");
        });
      if (beginsAtBoundary(left))
        throw new Unsayable(
          "it inserts after a boundary, where Brassica would let it make its own next site",
        );
      return line(
        "/",
        likely[at]!,
        where(right),
        "//",
        category([...(boundaries ? ["{+}"] : []), ...marks]),
        "_",
      );
    });
    const confirming = branches.map(({ left }, at) =>
      line("-rtl", likely[at]!, "/", sure[at]!, "/", ...lexemes(left).toReversed(), "_"),
    );
    const rewriting = branches.flatMap(({ rewrites, inserted }, at) => {
      const changes = inserted
        ? [["", line(...inserted.map(grapheme))]]
        : rewrites.map((r) => this.change(r));
      return changes.map(([from, to]) => line(sure[at]!, from!, "/", to!));
    });
    const unblocking = [];
    if (sitesCanOverlap(step)) {
      const [first, , third] = targetOf(step);
      if (third)
        throw new Unsayable("its sites are long and can overlap, and Brassica would not take the leftmost");
      unblocking.push(
        line(category(sure), "/ /", category(sure), category(this.set(first!)), boundaries ? "+*" : "", "_"),
      );
    }
    return [
      ...marking,
      ...(twoSided ? [...confirming, `${category(likely)} /`] : []),
      ...unblocking,
      ...rewriting,
    ];
  }
}

export const brassicaFile = (plan: Plan): string[] => new BrassicaFile(plan).write();
