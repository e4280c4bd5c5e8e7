import type { Variables } from "../phonology/feature-matrix.ts";
import type { FeatureSpec } from "../phonology/feature-vector.ts";
import type { Role, SyllablePart, SyllableProperty } from "../phonology/syllables.ts";
import type { Context, Neighbour, SyllableRelation } from "./rule.ts";
import type { Token } from "./tokens.ts";

export type TermBody =
  | Neighbour
  | { readonly kind: "nothing" }
  | { readonly kind: "reference"; readonly place: number }
  /** What stands between the commas. */
  | { readonly kind: "set"; readonly members: readonly (readonly Term[])[] };

/** One place of a law as it is written, before its part of the law gives it a meaning. */
export interface Term {
  readonly index: number;
  body: TermBody;
  /** Shared by the terms of one run of letters, such as `ts`. */
  readonly letters?: Token;
  /** For a class that is written `C` or `V`, the features that its diacritics give it. */
  readonly diacritics?: FeatureSpec;
  /** The ᵢ of `Vᵢ`. */
  label?: string;
  /** The α of `[αplace]`. */
  place?: string;
  variables?: Variables;
  role?: Role;
  /** A matrix after a label or a reference: in `Vᵢ[+long]` it does not describe the vowel that is copied. */
  features?: FeatureSpec;
  repeat?: Context["repeat"];
}

export type WrittenSyllable = { [property in SyllableProperty]?: boolean } & {
  [part in SyllablePart]?: Term;
};

export interface WrittenEnvironment {
  readonly left: readonly Term[];
  readonly right: readonly Term[];
  readonly syllables: readonly (readonly [SyllableRelation, WrittenSyllable])[];
}

export interface WrittenLaw {
  readonly target: readonly Term[];
  readonly change: readonly Term[];
  readonly environments: readonly WrittenEnvironment[];
  readonly exceptions: readonly WrittenEnvironment[];
}

export const memberCount = (body: TermBody): number => (body.kind === "set" ? body.members.length : 1);

/** What a body says with more features, unless it cannot have them. */
export function qualified(body: TermBody, features: FeatureSpec): TermBody | undefined {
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
