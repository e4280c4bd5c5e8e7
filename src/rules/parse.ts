import { DEFAULT_READING } from "../formats/reading.ts";
import type { FeatureSpec } from "../phonology/features.ts";
import type { Segment } from "../phonology/word.ts";
import { printMatrix } from "./feature-matrix.ts";
import { NotationError } from "./notation-error.ts";
import type { Context, Neighbour, Output, Rule, Sound, Source, Target } from "./rule.ts";
import { type Spelling, spellingFor } from "./spelling.ts";
import { type Body, qualified, type Term, type Terms, termsOf } from "./terms.ts";
import { outputFault } from "./well-formed.ts";

const isNothing = (terms: readonly Term[]) => terms.length === 1 && terms[0]!.body.kind === "nothing";

/** Equal for bodies that say the same. */
function descriptionOf(body: Body): string {
  if (body.kind === "set")
    return `{${body.members.flatMap((member) => member.map((term) => descriptionOf(term.body)))}}`;
  if (body.kind !== "segment" && body.kind !== "class") return body.kind;
  return `${body.kind === "segment" ? body.segment : ""}${printMatrix(body.features ?? {})}`;
}

const withFeatures = (features: FeatureSpec | undefined) => (features ? { features } : {});

class RuleBuilder {
  private readonly labels = new Map<string, { source: Source; term: Term }>();
  private readonly variables = new Map<string, Source>();
  /** The terms whose label or variable nothing has drawn on yet. */
  private readonly idle = new Map<string, Term>();

  constructor(private readonly text: string) {}

  build(terms: Terms): Rule {
    const target = isNothing(terms.target) ? [] : terms.target.map((term, at) => this.target(term, at));
    const side = (part: "left" | "right") =>
      terms[part].map((term, place) => this.context(term, { part, place }));
    const frame = { target, change: [], left: side("left"), right: side("right") };
    const change = terms.change.map((term, place) => {
      const output = this.output(term, target[place]);
      const fault = outputFault(frame, output, place);
      return fault ? this.fail(fault, term) : output;
    });
    if (target.length === 0 && change.every((output) => output.kind === "nothing"))
      this.fail("the law changes nothing into nothing", terms.target[0]!);
    for (const term of this.idle.values())
      this.fail("the change does not use this index or variable (a proto-phoneme goes in quotes)", term);
    return { ...frame, change: isNothing(terms.change) ? [] : change };
  }

  private fail(reason: string, term: Term): never {
    throw new NotationError(reason, this.text, term.index);
  }

  private declare(term: Term, source: Source): void {
    const { label, variable } = term;
    if (variable) {
      if (this.variables.has(variable))
        this.fail("a law can give a place, but cannot test two for one", term);
      this.variables.set(variable, source);
      this.idle.set(`place ${variable}`, term);
    }
    if (label && !this.labels.has(label)) {
      this.labels.set(label, { source, term });
      this.idle.set(label, term);
    } else if (label && source.part !== "target")
      this.fail("an index can be repeated only in the target and in the change", term);
  }

  private labelled(term: Term, label: string): Source {
    const first = this.labels.get(label) ?? this.fail("no place of the law has this index", term);
    if (![descriptionOf(first.term.body), "[]"].includes(descriptionOf(term.body)))
      this.fail("places with one index are written alike; changes go after it, as in Vᵢ[+long]", term);
    this.idle.delete(label);
    return first.source;
  }

  private target(term: Term, place: number): Target {
    if (term.repeat) this.fail("only a place of the environment can be optional or repeated", term);
    const repeated =
      term.label && this.labels.has(term.label)
        ? this.labelled(term, term.label).place
        : term.body.kind === "reference"
          ? term.body.place
          : undefined;
    this.declare(term, { part: "target", place });
    if (repeated !== undefined) {
      if (repeated < 0 || repeated >= place) this.fail("a place can repeat only an earlier one", term);
      if (term.features) this.fail("a repeated place has the features of the first", term);
      return { kind: "same", place: repeated };
    }
    const members = this.alternatives(term).map((member) => this.sound(member));
    return term.body.kind === "set" ? { kind: "set", members } : members[0]!;
  }

  private context(term: Term, source: Source): Context {
    this.declare(term, source);
    const anyOf = this.alternatives(term).map(
      (member): Neighbour =>
        member.body.kind === "edge" || member.body.kind === "boundary" ? member.body : this.sound(member),
    );
    return term.repeat ? { anyOf, repeat: term.repeat } : { anyOf };
  }

  private alternatives(term: Term): readonly Term[] {
    const body = term.features ? qualified(term.body, term.features) : term.body;
    if (!body) this.fail("this place cannot have those features", term);
    if (body.kind !== "set") return [{ ...term, body }];
    const spaced = body.members.length === 1;
    for (const member of body.members) {
      const long = member.find(
        (next, at) => at > 0 && (!spaced || (next.letters && next.letters === member[at - 1]!.letters)),
      );
      if (long) this.fail('each member of this set is one segment: write t͡s or "ts" for one sound', long);
    }
    return body.members.flat();
  }

  private sound(term: Term): Sound {
    const { body } = term;
    if (body.kind === "segment" || body.kind === "class") return body;
    if (body.kind === "nothing") this.fail("∅ stands alone in a target, and never in an environment", term);
    if (body.kind === "reference") this.fail("$1 can stand only in the target or the change", term);
    this.fail("a law cannot rewrite # or +; name it in the environment", term);
  }

  private output(term: Term, below: Target | undefined): Output {
    const { body, label, variable, features } = term;
    if (term.repeat) this.fail("only a place of the environment can be optional or repeated", term);
    if (variable) {
      if (label || descriptionOf(body) !== "[]")
        this.fail("[αplace] stands alone in a change; make other changes in a second law", term);
      this.idle.delete(`place ${variable}`);
      const of =
        this.variables.get(variable) ?? this.fail("no other place of the law has this variable", term);
      return { kind: "place", of };
    }
    if (label) return { kind: "copy", of: this.labelled(term, label), ...withFeatures(features) };
    switch (body.kind) {
      case "reference":
        return { kind: "copy", of: { part: "target", place: body.place }, ...withFeatures(features) };
      case "class":
        return { kind: "features", features: body.features };
      case "set":
        return { kind: "mapping", members: this.outcomes(body.members, below) };
      case "segment":
      case "nothing":
        return body;
      default:
        return this.fail("a law cannot write # or +", term);
    }
  }

  private outcomes(members: readonly (readonly Term[])[], below: Target | undefined): Segment[][] {
    const spaced = members.length === 1 && below?.kind === "set" && below.members.length > 1;
    return (spaced ? members[0]!.map((term) => [term]) : members).map((member) =>
      isNothing(member)
        ? []
        : member.map((term) =>
            term.body.kind === "segment" && !term.body.features
              ? term.body.segment
              : this.fail("a set in the change holds plain segments, or ∅", term),
          ),
    );
  }
}

export const parseSpeltRule = (text: string, spelling: Spelling): Rule =>
  new RuleBuilder(text).build(termsOf(text, spelling));

/** Reads one law, such as `{p, t, k} > ʔ / _ #`. A fault is a NotationError, with its column. */
export const parseRule = (text: string): Rule => parseSpeltRule(text, spellingFor(DEFAULT_READING));
