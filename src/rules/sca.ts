import { linesNamed } from "../formats/notices.ts";
import { DEFAULT_READING } from "../formats/reading.ts";
import { checkLimit } from "../limits.ts";
import { forEachLine, NotationError } from "../notation-error.ts";
import { isVowel } from "../phonology/features.ts";
import type { Segment } from "../phonology/word.ts";
import { plainSegments } from "./common-segments.ts";
import { segmentOfSymbol } from "./diasim/features.ts";
import type { ImportedCascade } from "./diasim/import.ts";
import { parseRule } from "./parse.ts";
import { printRule } from "./print.ts";
import type { Context, Environment, Output, Rule, Sound } from "./rule.ts";
import { isSound, soundsOfTarget, writtenBy } from "./rule.ts";
import { printSettings } from "./settings.ts";
import { matchesSound } from "./sound.ts";
import { ruleFault } from "./well-formed.ts";

const CATEGORY = /^(\S)=(\S+)$/u;

/** Whether a file has the lines of Mark Rosenfelder's SCA², such as `k/g/V_V`, and none of DiaSim's. */
export const isSca = (text: string): boolean =>
  /^[^\s>$*]*[/→][^\s>]*\/[^\s>]*_/mu.test(text) && !/^[^*$\n]*>/mu.test(text);

class ScaLaw {
  constructor(
    private readonly line: string,
    private readonly categories: ReadonlyMap<string, readonly Segment[]>,
  ) {}

  rule(): Rule {
    const [target = "", change = "", where = "", exception, more] = this.line.replace("→", "/").split("/");
    if (more !== undefined || !where.includes("_"))
      this.fail("expected target/replacement/environment, as in k/g/V_V");
    const places = this.pieces(target).map((piece) => this.members(piece));
    const sounds = (members: readonly Segment[]) =>
      members.map((segment): Sound => ({ kind: "segment", segment }));
    const rule: Rule = {
      target: places.map((members) =>
        members.length === 1 ? sounds(members)[0]! : { kind: "set", members: sounds(members) },
      ),
      change: this.outputs(change, places),
      ...this.environment(where),
      ...(exception && { except: [this.environment(exception)] }),
    };
    const fault = ruleFault(rule);
    return fault ? this.fail(fault) : rule;
  }

  private fail(reason: string, sign = ""): never {
    throw new NotationError(reason, this.line, Math.max(0, this.line.indexOf(sign)));
  }

  private pieces(text: string): string[] {
    const unsupported = /[²…]/u.exec(text)?.[0];
    if (unsupported) this.fail(`${unsupported} cannot be translated exactly`, unsupported);
    return text.match(/\([^()]*\)|\[[^[\]]*\]|\P{M}\p{M}*/gu) ?? [];
  }

  private members(piece: string): readonly Segment[] {
    if (piece.startsWith("[")) return this.pieces(piece.slice(1, -1)).flatMap((inner) => this.members(inner));
    if (/^[()[\]#_\\]/u.test(piece)) this.fail(`${piece} cannot stand here`, piece);
    return this.categories.get(piece) ?? [segmentOfSymbol(piece)];
  }

  private outputs(change: string, places: readonly (readonly Segment[])[]): Output[] {
    if (change === "\\\\")
      return places.map((_, at) => ({ kind: "copy", of: { part: "target", place: places.length - 1 - at } }));
    return this.pieces(change).map((piece, at): Output => {
      const members = this.members(piece);
      if (members.length === 1) return { kind: "segment", segment: members[0]! };
      if ((places[at]?.length ?? 0) < 2)
        this.fail("a category in the replacement needs one at that place of the target", piece);
      // SCA² deletes the members that the shorter category has no partner for.
      return { kind: "mapping", members: places[at]!.map((_, n) => members.slice(n, n + 1)) };
    });
  }

  private environment(text: string): Environment {
    const [left, right, more] = text.split("_");
    if (right === undefined || more !== undefined) this.fail("an environment has one _", text);
    const side = (part: string) =>
      this.pieces(part).map((piece): Context => {
        if (piece === "#") return { anyOf: [{ kind: "edge" }] };
        const [inner = "", second] = piece.startsWith("(") ? this.pieces(piece.slice(1, -1)) : [piece];
        if (second) this.fail("parentheses can hold one sound or category", piece);
        const anyOf = this.members(inner).map((segment): Sound => ({ kind: "segment", segment }));
        return inner === piece ? { anyOf } : { anyOf, repeat: "optional" };
      });
    return { left: side(left!), right: side(right) };
  }
}

/** SCA² rewrites from left to right, and so reads a left side after any change in it. */
function feedsItself(rule: Rule): boolean {
  const seen = [rule, ...(rule.except ?? [])].flatMap(({ left }) =>
    left.flatMap(({ anyOf }) => anyOf.filter(isSound)),
  );
  const isSeen = (segment: Segment) => seen.some((sound) => matchesSound(sound, segment));
  const matched = rule.target
    .flatMap(soundsOfTarget)
    .flatMap((sound) => (sound.kind === "segment" ? sound.segment : []));
  return (
    new Set([...matched, ...writtenBy(rule)].map(isSeen)).size > 1 ||
    (rule.change.length === 0 && seen.length > 0)
  );
}

/** Translates the categories and sound changes of SCA². A fault is an InputError, with its line and column. */
export function importSca(text: string): ImportedCascade {
  const categories = new Map<string, readonly Segment[]>();
  const reading = DEFAULT_READING;
  const lines = [...printSettings({ reading }), ""];
  const rules: Rule[] = [];
  const iterating: number[] = [];
  let sounds = 0;
  // Where the file does not say what its vowels and consonants are, the features do.
  const letters = plainSegments().filter((segment) => segment.length === 1);
  categories.set("V", letters.filter(isVowel)).set(
    "C",
    letters.filter((letter) => !isVowel(letter)),
  );
  const assumed = new Map([...categories].map(([name, members]) => [`{${members.join(", ")}}`, name]));
  forEachLine(text.normalize("NFC").trimEnd(), (typed, number) => {
    checkLimit("ruleLength", typed.length, `Line ${number}`);
    const line = typed.trim();
    const [, name, members] = CATEGORY.exec(line) ?? [];
    if (name) categories.set(name, members!.match(/\P{M}\p{M}*/gu)!.map(segmentOfSymbol));
    else if (line === "" || line.startsWith("*")) lines.push(line.replace("*", ";"));
    else if (/^[^/]*\|/u.test(line))
      throw new NotationError(
        "a rewrite rule is spelling; write the laws in sounds, and give the spelling as a profile",
        line,
        0,
      );
    else {
      for (const letter of line) sounds += categories.get(letter)?.length ?? 1;
      checkLimit("ruleSounds", sounds, "The cascade");
      const printed = printRule(new ScaLaw(line, categories).rule());
      const [change, where] = printed.split(/(?= [/!] )(.*)/su);
      const law =
        change + [...assumed].reduce((rest, [set, short]) => rest.replaceAll(set, short), where ?? "");
      checkLimit("ruleLength", law.length, `The translation of line ${number}`);
      checkLimit("rules", rules.push(parseRule(law)), "The cascade");
      lines.push(law);
      if (feedsItself(rules.at(-1)!)) iterating.push(number);
    }
  });
  const notices =
    iterating.length > 0
      ? [
          `SCA² can let one site of a law feed or bleed the next in the same word, and Verner rewrites them together: ${linesNamed(iterating)}.`,
        ]
      : [];
  return { rules, reading, text: `${lines.join("\n")}\n`, notices };
}
