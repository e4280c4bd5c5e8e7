import { checkLimit } from "../limits.ts";
import { NotationError } from "../notation-error.ts";
import { diacriticOn } from "../phonology/diacritics.ts";
import { parseMatrix } from "../phonology/feature-matrix.ts";
import type { FeatureSpec } from "../phonology/features.ts";
import { vectorOf } from "../phonology/features.ts";
import { PRIMARY_STRESS } from "../phonology/stress.ts";
import type { SyllableProperty } from "../phonology/syllables.ts";
import { SYLLABLE_PARTS } from "../phonology/syllables.ts";
import { MORPHEME_BOUNDARY, type Segment } from "../phonology/word.ts";
import type { Notation } from "./notation.ts";
import type { SyllableRelation } from "./rule.ts";
import { isSound } from "./rule.ts";
import type { Term, TermBody, WrittenEnvironment, WrittenLaw, WrittenSyllable } from "./term.ts";
import { memberCount, qualified } from "./term.ts";
import { lawTokens, type Token } from "./tokens.ts";
import { MAX_PLACES } from "./well-formed.ts";

/** Each word of a syllable test, with the property that it names and its value. */
const SYLLABLE_WORDS = new Map<string, readonly [SyllableProperty, boolean]>([
  ["open", ["open", true]],
  ["closed", ["open", false]],
  ["heavy", ["heavy", true]],
  ["light", ["heavy", false]],
  ["stressed", ["stressed", true]],
  ["unstressed", ["stressed", false]],
]);

/** The variable for which `(ː)` stands. */
const LENGTH = "λ";

/** Reads the terms of a line of a rule file. */
export class TermReader {
  private readonly tokens: Token[];
  private at = 0;
  /** The members of the named classes that were read so far. */
  private named = 0;

  constructor(
    private readonly text: string,
    private readonly notation: Notation,
  ) {
    this.tokens = lawTokens(text, [...notation.classes.keys()], notation.sounds);
  }

  law(): WrittenLaw {
    const target = this.part("the target (∅ for an insertion)");
    if (!this.take("arrow")) this.expected("an arrow, as in k > ʔ");
    const change = this.part("what the target becomes (∅ for a deletion)");
    const environments = this.takeMark("/") ? this.environments() : [];
    const exceptions = this.takeMark("!") || this.takeMark("//") ? this.environments() : [];
    if (this.next.kind === "arrow") this.fail("a law has one arrow; give each step a line of its own");
    if (this.next.kind === "focus" || this.next.kind === "syllable")
      this.fail(
        environments.length > 0 ? "a comma divides two environments" : "an environment begins with /",
      );
    if (this.next.text === "/") this.fail("a comma divides two environments, and ! begins an exception");
    if (this.next.kind !== "end") this.expected("the end of the law");
    return { target, change, environments, exceptions };
  }

  /** The members of a named class: a set, one matrix, or sounds with spaces or commas between them. */
  members(): TermBody {
    const terms: Term[] = [];
    do terms.push(...this.sequence(""));
    while (this.takeMark(","));
    if (terms.length === 0 || this.next.kind !== "end") this.expected("the members of the class");
    const members = terms.flatMap((term) => (term.body.kind === "set" ? term.body.members.flat() : term));
    const odd = members.find((term) => !isSound(term.body) || isMarked(term));
    if (odd) this.fail("a class holds segments and matrices", odd.index);
    return members.length === 1 ? members[0]!.body : { kind: "set", members: members.map((term) => [term]) };
  }

  private environments(): WrittenEnvironment[] {
    const environments: WrittenEnvironment[] = [];
    do {
      const left = this.part();
      const onlySyllables = left.length === 0 && this.next.kind === "syllable";
      if (!onlySyllables && !this.take("focus"))
        this.expected("_ for the place of the target, as in / V _ V");
      const right = this.part();
      const syllables: [SyllableRelation, WrittenSyllable][] = [];
      while (this.next.kind === "syllable") {
        const relation = (/^(?:after|before)/.exec(this.next.text)?.[0] ?? "in") as SyllableRelation;
        if (syllables.some(([other]) => other === relation)) this.fail("say all of one syllable in one σ( )");
        syllables.push([relation, this.syllable()]);
      }
      environments.push({ left, right, syllables });
    } while (this.takeMark(","));
    return environments;
  }

  private syllable(): WrittenSyllable {
    const open = this.take("syllable")!;
    const test: WrittenSyllable = {};
    do {
      const property = SYLLABLE_WORDS.get(this.next.text);
      const part = SYLLABLE_PARTS.find((name) => name === this.next.text);
      if (!property && !part)
        this.expected(`one of ${[...SYLLABLE_WORDS.keys(), ...SYLLABLE_PARTS].join(", ")}`);
      if ((property?.[0] ?? part!) in test) this.fail("the syllable is already tested for this");
      this.at++;
      if (property) test[property[0]] = property[1];
      else {
        const [term, second] = this.sequence("(");
        if (!term) this.expected(`a sound, a class or ∅ after ${part}`);
        if (second || isMarked(term))
          this.fail(`${part} takes one sound, class or set`, (second ?? term).index);
        test[part!] = term;
      }
    } while (this.takeMark(","));
    if (!this.takeMark(")")) this.fail("this ( is never closed", open.index);
    return test;
  }

  private get next(): Token {
    return this.tokens[this.at]!;
  }

  private take(kind: Token["kind"]): Token | undefined {
    return this.next.kind === kind ? this.tokens[this.at++] : undefined;
  }

  private takeMark(mark: string): Token | undefined {
    return this.next.text === mark ? this.take("mark") : undefined;
  }

  private fail(reason: string, index = this.next.index): never {
    throw new NotationError(reason, this.text, index);
  }

  private expected(what: string): never {
    this.fail(`expected ${what}${this.next.kind === "end" ? "" : `, not ${this.next.text.slice(0, 20)}`}`);
  }

  private part(required?: string): Term[] {
    const terms = this.sequence("");
    if (required && terms.length === 0) this.expected(required);
    if (terms.length > MAX_PLACES)
      this.fail(`a part of a law has at most ${MAX_PLACES} places`, terms[MAX_PLACES]!.index);
    return terms;
  }

  /** `within` holds the brackets that are open. */
  private sequence(within: string): Term[] {
    const terms: Term[] = [];
    for (let read = this.primary(within); read; read = this.primary(within)) {
      this.suffixes(read.at(-1)!);
      for (const term of read) terms.push(term);
    }
    return terms;
  }

  private primary(within: string): Term[] | undefined {
    // The asterisk of a reconstructed sound, as in *k > ʔ.
    if (this.next.text === "*" && this.tokens[this.at + 1]!.glued) this.at++;
    const token = this.next;
    const { index, text } = token;
    const one = (body: TermBody, more?: Partial<Term>) => [{ index, body, ...more }];
    if (this.take("nothing")) return one({ kind: "nothing" });
    if (this.take("reference")) return one({ kind: "reference", place: Number(text.slice(1)) - 1 });
    if (this.take("quoted"))
      return one({ kind: "segment", segment: this.notation.segment(this.unquoted(token)) });
    if (this.take("class")) return [this.soundClass(token)];
    if (this.take("name")) return one(this.namedClass(token));
    if (this.take("sounds")) return this.sounds(token);
    if (this.take("matrix")) {
      const { features, ...qualifiers } = parseMatrix(this.text, token);
      return one({ kind: "class", features }, qualifiers);
    }
    if (this.takeMark(".")) return one({ kind: "syllableEdge" });
    if (this.takeMark("#")) return one({ kind: "edge" });
    if (this.takeMark("+")) return one({ kind: "boundary" });
    if (token.kind !== "mark" || (text !== "{" && text !== "(")) return undefined;
    if (within.includes("{") || within.includes(text))
      this.fail(`${text} cannot stand inside ${within.at(-1)}`);
    this.at++;
    return text === "{" ? one(this.set(token)) : [this.optional(token)];
  }

  private namedClass({ text, index }: Token): TermBody {
    const body = this.notation.classes.get(text)!;
    this.named += memberCount(body);
    checkLimit("ruleSounds", this.named, "The rule file");
    return placedAt(body, index);
  }

  private unquoted({ text, index }: Token): Segment {
    if (text.length === 2) this.fail("the quotes are empty", index);
    try {
      return text.startsWith('"') ? JSON.parse(text) : text.slice(1, -1);
    } catch {
      this.fail("inside quotes, write a backslash as \\\\ and a tab as \\t", index);
    }
  }

  private soundClass({ text, index }: Token): Term {
    if (this.next.glued && this.next.kind === "sounds" && /^(?![ˈˌ])[\p{M}\p{Lm}]/u.test(this.next.text))
      this.fail(
        `for a class write its features, as in ${text}[+round]; put a proto-phoneme in quotes`,
        index,
      );
    const syl = /[VṼ]/u.test(text);
    const diacritics = this.featuresOfMarks(text.normalize("NFD").replace(/[CV]/u, ""), syl, index);
    return { index, body: { kind: "class", features: { syl, ...diacritics } }, diacritics };
  }

  /** The first feature that each diacritic sets, on a vowel or a consonant. */
  private featuresOfMarks(marks: string, syl: boolean, index: number): FeatureSpec {
    return Object.fromEntries(
      [...marks.replace(":", "ː")].map((mark) => {
        if (mark === PRIMARY_STRESS) return ["stress", true];
        const meaning = diacriticOn(vectorOf(syl ? "a" : "t"), mark);
        return Object.entries(meaning?.sets ?? this.fail(`◌${mark} means nothing on this class`, index))[0]!;
      }),
    );
  }

  private sounds(letters: Token): Term[] {
    const { text, index } = letters;
    const segments = this.notation.divide(text);
    if (typeof segments === "string") this.fail(segments, index);
    return segments.map((segment) => ({
      index,
      letters,
      body: segment === MORPHEME_BOUNDARY ? { kind: "boundary" } : { kind: "segment", segment },
    }));
  }

  private set(open: Token): TermBody {
    const members: Term[][] = [];
    do {
      const member = this.sequence("{");
      if (member.length === 0) this.expected("a member of the set");
      const marked = member.find(isMarked);
      if (marked) this.fail("an index, a variable or * goes after the whole set", marked.index);
      const [only, second] = member;
      if (only!.body.kind === "set" && !second)
        members.push(...only!.body.members.map((inner) => [...inner]));
      else members.push(member);
    } while (this.takeMark(","));
    if (!this.takeMark("}")) this.fail("this { is never closed", open.index);
    return { kind: "set", members };
  }

  private optional(open: Token): Term {
    const [term, second] = this.sequence("(");
    if (!term) this.expected("a sound");
    if (second) this.fail("parentheses hold one place; for a longer option write two laws", second.index);
    if (!this.takeMark(")")) this.fail("this ( is never closed", open.index);
    return { ...term, index: open.index, repeat: term.repeat ?? "optional" };
  }

  private suffixes(term: Term): void {
    for (;;) {
      const token = this.next;
      const afterMatrix = this.tokens[this.at - 1]!.kind === "matrix";
      if (token.kind === "star" && (token.glued || !this.tokens[this.at + 1]!.glued)) term.repeat = "star";
      else if (!token.glued || term.repeat) return;
      else if (token.kind === "index" && !term.label)
        term.label = token.text.normalize("NFKC").replace("=", "");
      else if (token.kind === "length") term.variables = { ...term.variables, long: LENGTH };
      else if (token.kind === "sounds" && CLASS_MARKS.test(token.text) && (term.label || !term.letters))
        this.addDiacritics(term, token);
      else if (token.kind !== "matrix" || afterMatrix || !this.qualify(term, token)) return;
      this.at++;
    }
  }

  /** `V₁ː` and `{p, t}ʰ`. */
  private addDiacritics(term: Term, { text, index }: Token): void {
    const syl = text !== "ʰ" && term.body.kind === "class" && term.body.features.syl === true;
    if (!this.addFeatures(term, this.featuresOfMarks(text, syl, index)))
      this.fail("this place cannot bear a diacritic", index);
  }

  private addFeatures(term: Term, features: FeatureSpec): boolean {
    if (term.label || term.body.kind === "reference") term.features = { ...term.features, ...features };
    else {
      const body = qualified(term.body, features);
      if (!body) return false;
      term.body = body;
    }
    return true;
  }

  /** `V[+long]` is one place. `C[+syl]` and `#[+syl]` cannot be, so they are two. */
  private qualify(term: Term, token: Token): boolean {
    const { features, ...qualifiers } = parseMatrix(this.text, token);
    const onlyQualifies = Object.keys(features).length === 0 && Object.keys(qualifiers).length > 0;
    const isEdge = ["edge", "boundary", "syllableEdge"].includes(term.body.kind);
    if (onlyQualifies ? isEdge && !qualifiers.place : !this.addFeatures(term, features)) return false;
    Object.assign(term, qualifiers);
    return true;
  }
}

const CLASS_MARKS = /^[\p{M}ːʲʷʰʱʼˀˠˤ:]+$/u;

const isMarked = (term: Term) => !!(term.label ?? term.place ?? term.variables ?? term.role ?? term.repeat);

/** A named class where it is used, so that a fault in it points there. */
const placedAt = (body: TermBody, index: number): TermBody =>
  body.kind === "set"
    ? {
        kind: "set",
        members: body.members.map((member) => member.map((term) => ({ index, body: term.body }))),
      }
    : body;
