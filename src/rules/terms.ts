import type { FeatureSpec } from "../phonology/features.ts";
import { MORPHEME_BOUNDARY, type Segment } from "../phonology/word.ts";
import { parseMatrix } from "./feature-matrix.ts";
import { NotationError } from "./notation-error.ts";
import type { Context, Neighbour } from "./rule.ts";
import type { Spelling } from "./spelling.ts";
import { type Token, tokensOf } from "./tokens.ts";
import { MAX_PLACES } from "./well-formed.ts";

export type Body =
  | Neighbour
  | { readonly kind: "nothing" }
  | { readonly kind: "reference"; readonly place: number }
  /** What stands between the commas. */
  | { readonly kind: "set"; readonly members: readonly (readonly Term[])[] };

/** One place of a law as it is written, before its part of the law gives it a meaning. */
export interface Term {
  readonly index: number;
  body: Body;
  /** Shared by the terms of one run of letters, such as `ts`. */
  readonly letters?: Token;
  /** The ᵢ of `Vᵢ`. */
  label?: string;
  /** The α of `[αplace]`. */
  variable?: string;
  /** A matrix after a label or a reference: in `Vᵢ[+long]` it does not describe the vowel that is copied. */
  features?: FeatureSpec;
  repeat?: Context["repeat"];
}

export type Terms = Record<"target" | "change" | "left" | "right", readonly Term[]>;

const CLASS_MARKS: Record<string, FeatureSpec> = {
  C: { syl: false },
  V: { syl: true },
  ˈ: { stress: true },
  "\u0303": { nasal: true },
  ː: { long: true },
  ":": { long: true },
};

class TermReader {
  private readonly tokens: Token[];
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly spelling: Spelling,
  ) {
    this.tokens = tokensOf(text);
  }

  law(): Terms {
    const target = this.part("the target (∅ for an insertion)");
    if (!this.take("arrow")) this.expected("an arrow, as in k > ʔ");
    const change = this.part("what the target becomes (∅ for a deletion)");
    let [left, right]: [Term[], Term[]] = [[], []];
    if (this.takeMark("/")) {
      left = this.part();
      if (!this.take("focus")) this.expected("_ for the place of the target, as in / V _ V");
      right = this.part();
    }
    if (this.next.kind === "arrow") this.fail("a law has one arrow; give each step a line of its own");
    if (this.next.kind === "focus" && left.length + right.length === 0)
      this.fail("an environment begins with /");
    if (this.next.kind === "focus" || this.next.text === "," || this.next.text === "/")
      this.fail("a law has one environment; write alternatives as {a, b}, or as two laws");
    if (this.next.kind !== "end") this.expected("the end of the law");
    return { target, change, left, right };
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
    const one = (body: Body, more?: Partial<Term>) => [{ index, body, ...more }];
    if (this.take("nothing")) return one({ kind: "nothing" });
    if (this.take("reference")) return one({ kind: "reference", place: Number(text.slice(1)) - 1 });
    if (this.take("quoted")) return one({ kind: "segment", segment: this.unquoted(token) });
    if (this.take("class")) return one(this.soundClass(token));
    if (this.take("sounds")) return this.sounds(token);
    if (this.take("matrix")) {
      const { features, variable } = parseMatrix(this.text, token);
      return one({ kind: "class", features }, { variable });
    }
    if (this.takeMark("#")) return one({ kind: "edge" });
    if (this.takeMark("+")) return one({ kind: "boundary" });
    if (token.kind !== "mark" || (text !== "{" && text !== "(")) return undefined;
    if (within.includes("{") || within.includes(text))
      this.fail(`${text} cannot stand inside ${within.at(-1)}`);
    this.at++;
    return text === "{" ? one(this.set(token)) : [this.optional(token)];
  }

  private unquoted({ text, index }: Token): Segment {
    if (text.length === 2) this.fail("the quotes are empty", index);
    try {
      return text.startsWith('"') ? JSON.parse(text) : text.slice(1, -1);
    } catch {
      this.fail("inside quotes, write a backslash as \\\\ and a tab as \\t", index);
    }
  }

  private soundClass({ text, index }: Token): Body {
    if (this.next.glued && this.next.kind === "sounds" && /^(?![ˈˌ])[\p{M}\p{Lm}]/u.test(this.next.text))
      this.fail(
        `for a class write its features, as in ${text}[+round]; put a proto-phoneme in quotes`,
        index,
      );
    const marks = [...text.normalize("NFD")].map((mark) => CLASS_MARKS[mark]);
    return { kind: "class", features: Object.assign({}, ...marks) };
  }

  private sounds(letters: Token): Term[] {
    const { text, index } = letters;
    const segments = this.spelling(text);
    if (typeof segments === "string") this.fail(segments, index);
    return segments.map((segment) => ({
      index,
      letters,
      body: segment === MORPHEME_BOUNDARY ? { kind: "boundary" } : { kind: "segment", segment },
    }));
  }

  private set(open: Token): Body {
    const members: Term[][] = [];
    do {
      const member = this.sequence("{");
      if (member.length === 0) this.expected("a member of the set");
      const marked = member.find((term) => term.label ?? term.variable ?? term.repeat);
      if (marked) this.fail("an index, a variable or * goes after the whole set", marked.index);
      members.push(member);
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
      else if (token.kind !== "matrix" || afterMatrix || !this.qualify(term, token)) return;
      this.at++;
    }
  }

  /** `V[+long]` is one place. `C[+syl]` and `#[+syl]` cannot be, so they are two. */
  private qualify(term: Term, token: Token): boolean {
    const { features, variable } = parseMatrix(this.text, token);
    if (!variable || Object.keys(features).length > 0) {
      if (term.label || term.body.kind === "reference") term.features = features;
      else {
        const body = qualified(term.body, features);
        if (!body) return false;
        term.body = body;
      }
    }
    term.variable = variable ?? term.variable;
    return true;
  }
}

/** What a body says with more features, unless it cannot have them. */
export function qualified(body: Body, features: FeatureSpec): Body | undefined {
  if (body.kind === "segment") return { ...body, features: { ...body.features, ...features } };
  if (body.kind === "class") {
    const merged = { ...features, ...body.features };
    const agree = Object.entries(features).every(
      ([name, value]) => merged[name as keyof FeatureSpec] === value,
    );
    return agree && Object.keys(features).length > 0 ? { ...body, features: merged } : undefined;
  }
  if (body.kind !== "set" || Object.keys(features).length === 0) return undefined;
  const members = body.members.map((member) =>
    member.flatMap((term) => {
      const narrowed = qualified(term.body, features);
      return narrowed ? { ...term, body: narrowed } : [];
    }),
  );
  return members.flat().length === body.members.flat().length ? { kind: "set", members } : undefined;
}

export const termsOf = (text: string, spelling: Spelling): Terms => new TermReader(text, spelling).law();
