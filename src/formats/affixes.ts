import { InputError } from "../input-error.ts";
import { checkLimit } from "../limits.ts";
import { withoutStress } from "../phonology/stress.ts";
import { isMark, type Word } from "../phonology/word.ts";
import { visible } from "./cell.ts";
import { type Language, languagesCalled } from "./lexicon.ts";
import type { Notices } from "./notices.ts";
import type { Stem } from "./pair.ts";
import { type Reading, readForm } from "./reading.ts";

/** An affix as the user declared it. Without a language it is every daughter's. */
export interface DeclaredAffix {
  readonly language?: string;
  readonly side: "prefix" | "suffix";
  readonly form: string;
  /** The ancestor's ending in whose place it stands. */
  readonly replaces?: string;
}

export interface AffixOptions {
  readonly declaredAffixes?: readonly DeclaredAffix[];
}

const [DASH, FORM] = ["[-‐‑–]", "([^-‐‑–>→*]+)"];
const PREFIX = new RegExp(`^${FORM}${DASH}$`, "u");
const SUFFIX = new RegExp(`^(?:\\*?${DASH}${FORM}[>→]\\s*)?${DASH}${FORM}$`, "u");
/** A colon that follows an affix's letter is a mark of length. */
const LANGUAGE = new RegExp(
  `^(\\p{L}(?:[^:\\t,;]*[^-‐‑–:\\s])?)\\s*(?::\\s|:(?=\\*?${DASH}[^\\s,;])|\\t)`,
  "u",
);

/** Lines such as `Polish: na-, -ka, -ʊ > -ɨ`. */
export function parseAffixes(text: string, name: string): DeclaredAffix[] {
  const affixes = text.split(/\r\n?|\n/u).flatMap((typed, at) => {
    const line = typed.replace(/#.*/u, "").trim();
    const [heading = "", language] = LANGUAGE.exec(line) ?? [];
    const items = line
      .slice(heading.length)
      .split(/[,;\t]/u)
      .map((item) => visible(item));
    return items.filter(Boolean).map((item): DeclaredAffix => {
      const [prefix, suffix] = [PREFIX.exec(item), SUFFIX.exec(item)];
      if (prefix) return { language, side: "prefix", form: prefix[1]!.trim() };
      if (suffix) return { language, side: "suffix", form: suffix[2]!.trim(), replaces: suffix[1]?.trim() };
      throw new InputError(
        `${name}, line ${at + 1}: ${item} is no affix. Write a prefix as na-, a suffix as -ka and a replaced ending as -us > -o, with commas between them.`,
      );
    });
  });
  if (affixes.length === 0) throw new InputError(`${name} has no affixes.`);
  checkLimit("affixes", affixes.length, name);
  return affixes;
}

/** Those of one language. A list that does not name its daughter takes the affixes of the only language that has any. */
export function affixesOf(affixes: readonly DeclaredAffix[], daughter?: Language): DeclaredAffix[] {
  const names = [...new Set(affixes.flatMap(({ language }) => language ?? []))];
  if (!daughter && names.length > 1)
    throw new InputError(
      `The affixes are those of ${names.join(", ")}, and the list does not name its daughter. Head its reflexes with one of these names.`,
    );
  return affixes.filter(
    ({ language }) =>
      !language || !daughter || languagesCalled({ languages: [daughter] }, language).length > 0,
  );
}

const SHORTEST_STEM = 2;

const bare = (word: Word) => word.filter((segment) => !isMark(segment)).map(withoutStress);
const hasAt = (word: Word, part: Word, at: number) => part.every((sound, nth) => word[at + nth] === sound);
const endsIn = (word: Word, part: Word) => hasAt(word, part, word.length - part.length);

export const affixText = ({ side, form, replaces }: DeclaredAffix): string =>
  side === "prefix" ? `${form}-` : `${replaces ? `-${replaces} > ` : ""}-${form}`;

/** Finds the ways to take a prefix, a suffix or both off the words of one language. */
export class AffixStripper {
  private readonly affixes: readonly { declared: DeclaredAffix; form: Word; replaces?: Word }[];
  private readonly used = new Set<DeclaredAffix>();

  constructor(declared: readonly DeclaredAffix[], daughter: Reading, ancestor: Reading) {
    const read = (text: string, reading: Reading) => bare(readForm(text, reading));
    this.affixes = declared
      .toSorted((a, b) => (affixText(a) < affixText(b) ? -1 : 1))
      .map((each) => ({
        declared: each,
        form: read(each.form, daughter),
        replaces: each.replaces === undefined ? undefined : read(each.replaces, ancestor),
      }))
      .filter(({ form }) => form.length > 0);
  }

  /** Where the protoform is known, an ending replaces only what that has. */
  stemsOf(reflex: Word, protoform?: Word): Stem[] {
    const sounds = bare(reflex);
    const places = [...reflex.keys()].filter((at) => !isMark(reflex[at]!));
    const fitting = this.affixes.filter(({ declared, form, replaces }) =>
      declared.side === "prefix"
        ? hasAt(sounds, form, 0)
        : endsIn(sounds, form) && (!replaces || !protoform || endsIn(bare(protoform), replaces)),
    );
    const on = (side: string) => [undefined, ...fitting.filter(({ declared }) => declared.side === side)];
    return on("prefix").flatMap((before) =>
      on("suffix").flatMap((after): Stem | [] => {
        const [start, end] = [before?.form.length ?? 0, sounds.length - (after?.form.length ?? 0)];
        if ((!before && !after) || end - start < SHORTEST_STEM) return [];
        for (const affix of [before, after]) if (affix) this.used.add(affix.declared);
        return {
          prefix: before?.form ?? [],
          stem: reflex.slice(places[start], places[end - 1]! + 1),
          suffix: after?.form ?? [],
          ...(after?.replaces && { replaces: after.replaces }),
        };
      }),
    );
  }

  has(affix: DeclaredAffix): boolean {
    return this.used.has(affix);
  }
}

/** A slip in an affix or in a language's name would otherwise pass unseen. */
export function noteUnused(
  affixes: readonly DeclaredAffix[],
  strippers: readonly AffixStripper[],
  notices: Notices,
) {
  const unused = affixes.filter((affix) => !strippers.some((stripper) => stripper.has(affix)));
  const names = unused.map((affix) => `${affixText(affix)}${affix.language ? ` (${affix.language})` : ""}`);
  if (names.length > 0)
    notices.add(`No word has the declared ${names.length > 1 ? "affixes" : "affix"} ${names.join(", ")}`);
}
