import type { Reading } from "../formats/reading.ts";
import { DEFAULT_READING } from "../formats/reading.ts";
import { NotationError } from "../notation-error.ts";
import { changeFeatures } from "../phonology/feature-change.ts";
import type { Qualifiers } from "../phonology/feature-matrix.ts";
import { printMatrix } from "../phonology/feature-matrix.ts";
import type { FeatureSpec } from "../phonology/feature-vector.ts";
import type { Segment } from "../phonology/word.ts";
import { checkMisreadings, withDigitsAsIndexes } from "./misreadings.ts";
import type { Notation } from "./notation.ts";
import { notationFor } from "./notation.ts";
import type {
  Context,
  Environment,
  Neighbour,
  Output,
  Position,
  Rule,
  Sound,
  SyllableTest,
  Target,
} from "./rule.ts";
import type { Term, TermBody, WrittenEnvironment, WrittenLaw, WrittenSyllable } from "./term.ts";
import { qualified } from "./term.ts";
import { TermReader } from "./terms.ts";
import { outputFault, ruleFault } from "./well-formed.ts";

const isNothing = (terms: readonly Term[]) => terms.length === 1 && terms[0]!.body.kind === "nothing";

/** Equal for bodies that say the same. */
function descriptionOf(body: TermBody): string {
  if (body.kind === "set")
    return `{${body.members.flatMap((member) => member.map((term) => descriptionOf(term.body)))}}`;
  if (body.kind !== "segment" && body.kind !== "class") return body.kind;
  return `${body.kind === "segment" ? body.segment : ""}${printMatrix(body.features ?? {})}`;
}

const withFeatures = (features: FeatureSpec | undefined) => (features ? { features } : {});
const withVariables = ({ variables }: Term) => (variables ? { variables } : {});
const qualifiersOf = (term: Term): Qualifiers => ({
  ...withVariables(term),
  ...(term.role && { role: term.role }),
});

const EVERYWHERE: WrittenEnvironment = { left: [], right: [], syllables: [] };

class RuleBuilder {
  private labels = new Map<string, { source: Position; term: Term }>();
  private readonly places = new Map<string, Position>();
  /** The terms whose index or αplace nothing has drawn on yet. */
  private readonly idle = new Map<string, Term>();
  private drawsOnIndex = false;

  constructor(
    private readonly text: string,
    private readonly notation: Notation,
  ) {}

  build(law: WrittenLaw): Rule {
    const target = isNothing(law.target) ? [] : law.target.map((term, at) => this.target(term, at));
    const [first = EVERYWHERE, ...others] = law.environments;
    // Each environment has its own indexes, beside those of the target.
    const ofTarget = this.labels;
    const environment = (written: WrittenEnvironment) => {
      this.labels = new Map(ofTarget);
      return this.environment(written);
    };
    const more = {
      ...(others.length > 0 && { or: others.map(environment) }),
      ...(law.exceptions.length > 0 && { except: law.exceptions.map(environment) }),
    };
    this.places.forEach(({ part }, variable) => {
      if (part !== "target")
        this.fail("a law with αplace has it in its one environment", this.idle.get(`place ${variable}`)!);
    });
    const frame = { target, change: [], ...environment(first), ...more };
    const change = law.change.map((term, place) => {
      const output = { ...this.output(term, target[place], law.target[place]), ...withVariables(term) };
      const fault = outputFault(frame, output, place);
      return fault ? this.fail(fault, term) : output;
    });
    // Whoever numbers some places often numbers them all, as in C₁C₂ > C₂C₂.
    for (const [name, term] of this.idle)
      if (!this.drawsOnIndex || name.startsWith("place "))
        this.fail("the change does not use this index or variable (a proto-phoneme goes in quotes)", term);
    const rule = { ...frame, change: isNothing(law.change) ? [] : change };
    const fault = ruleFault(rule);
    return fault ? this.fail(fault, law.change.find((term) => term.variables) ?? law.target[0]!) : rule;
  }

  private fail(reason: string, term: Term): never {
    throw new NotationError(reason, this.text, term.index);
  }

  private environment(written: WrittenEnvironment): Environment {
    const side = (part: "left" | "right") =>
      written[part].map((term, place) => this.context(term, { part, place }));
    const syllables = written.syllables.map(([relation, test]) => [relation, this.syllable(test)]);
    return {
      left: side("left"),
      right: side("right"),
      ...(syllables.length > 0 && { syllables: Object.fromEntries(syllables) }),
    };
  }

  private syllable(written: WrittenSyllable): SyllableTest {
    const members = (term: Term) =>
      this.alternatives(term).map((member) =>
        member.body.kind === "nothing" ? member.body : this.sound(member),
      );
    return Object.fromEntries(
      Object.entries(written).map(([name, value]) => [
        name,
        typeof value === "boolean" ? value : members(value),
      ]),
    );
  }

  /** Notes a place's index and αplace. Returns the earlier place with that index, if there is one. */
  private declare(term: Term, source: Position): Position | undefined {
    const { label, place } = term;
    if (place) {
      if (this.places.has(place)) this.fail("a law can give a place, but cannot test two for one", term);
      this.places.set(place, source);
      this.idle.set(`place ${place}`, term);
    }
    if (!label) return undefined;
    if (this.labels.has(label)) return this.labelled(term, label);
    this.labels.set(label, { source, term });
    this.idle.set(label, term);
    return undefined;
  }

  private labelled(term: Term, label: string): Position {
    const first = this.labels.get(label) ?? this.fail("no place of the law has this index", term);
    if (![descriptionOf(first.term.body), "[]"].includes(descriptionOf(term.body)))
      this.fail("places with one index are written alike; changes go after it, as in Vᵢ[+long]", term);
    this.idle.delete(label);
    this.drawsOnIndex = true;
    return first.source;
  }

  private target(term: Term, place: number): Target {
    if (term.repeat) this.fail("only a place of the environment can be optional or repeated", term);
    const labelled = this.declare(term, { part: "target", place });
    const repeated = labelled?.place ?? (term.body.kind === "reference" ? term.body.place : undefined);
    if (repeated !== undefined) {
      if (repeated < 0 || repeated >= place) this.fail("a place can repeat only an earlier one", term);
      if (term.features || term.variables) this.fail("a repeated place has the features of the first", term);
      return { kind: "same", place: repeated, ...qualifiersOf(term) };
    }
    const members = this.alternatives(term).map((member) => this.sound(member));
    return { ...(term.body.kind === "set" ? { kind: "set", members } : members[0]!), ...qualifiersOf(term) };
  }

  private context(term: Term, source: Position): Context {
    const same = this.declare(term, source);
    const anyOf = this.alternatives(term).map((member): Neighbour => {
      const { body } = member;
      return body.kind === "edge" || body.kind === "boundary" || body.kind === "syllableEdge"
        ? body
        : this.sound(member);
    });
    return {
      anyOf,
      ...(term.repeat && { repeat: term.repeat }),
      ...qualifiersOf(term),
      ...(same && { same }),
    };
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
    if (body.kind === "set") this.fail("a class stands alone between the commas of a set", term);
    this.fail("a law cannot rewrite #, + or a dot; name it in the environment", term);
  }

  private output(term: Term, below: Target | undefined, written: Term | undefined): Output {
    const { body, label, place, features } = term;
    if (term.repeat) this.fail("only a place of the environment can be optional or repeated", term);
    if (term.role)
      this.fail("a law cannot put a sound in an onset or a coda; syllables are found again after it", term);
    if (place) {
      if (label || descriptionOf(body) !== "[]")
        this.fail("[αplace] stands alone in a change; make other changes in a second law", term);
      this.idle.delete(`place ${place}`);
      return {
        kind: "place",
        of: this.places.get(place) ?? this.fail("no other place of the law has this variable", term),
      };
    }
    if (label) return { kind: "copy", of: this.labelled(term, label), ...withFeatures(features) };
    switch (body.kind) {
      case "reference":
        return { kind: "copy", of: { part: "target", place: body.place }, ...withFeatures(features) };
      case "class":
        return { kind: "features", features: { ...this.droppedDiacritics(term, written), ...body.features } };
      case "set":
        return { kind: "mapping", members: this.outcomes(body.members, below) };
      case "segment":
      case "nothing":
        return body;
      case "edge":
        return this.fail("a law cannot write #; a comment begins with ;", term);
      default:
        return this.fail("a law cannot write + or a dot", term);
    }
  }

  /** `Vː > V` shortens: the change takes away each diacritic that its class lacks. */
  private droppedDiacritics(term: Term, below: Term | undefined): FeatureSpec {
    if (!term.diacritics || this.notation.version < 2) return {};
    const { stress, ...marks } = below?.diacritics ?? {};
    // `ˈV > Vː` keeps the stress, as `ˈa > aː` does.
    const dropped = stress && Object.keys({ ...marks, ...term.diacritics }).length === 0 ? { stress } : marks;
    return Object.fromEntries(Object.entries(dropped).map(([feature, value]) => [feature, !value]));
  }

  private outcomes(members: readonly (readonly Term[])[], below: Target | undefined): Segment[][] {
    const spaced = members.length === 1 && below?.kind === "set" && below.members.length > 1;
    return (spaced ? members[0]!.map((term) => [term]) : members).map((member) =>
      isNothing(member)
        ? []
        : member.map((term) =>
            term.body.kind === "segment"
              ? changeFeatures(term.body.segment, term.body.features ?? {})
              : this.fail("a set in the change holds plain segments, or ∅", term),
          ),
    );
  }
}

/** `Grimm's law: p > f`. A colon after a few letters is length, as in `ka: > ko`, so such a name takes quotes. */
const NAME =
  /^\s*(?:("(?:[^"\\]|\\.)*")|((?=[^:]*(?:\p{Ll}{4}|\p{Lu}\p{L}{2}))\p{L}[\p{L}\p{M}\p{N} '’.-]*)):\s+(?=[^\s>→⟶⇒=-])/u;

export const isBareName = (name: string): boolean => NAME.exec(`${name}: a`)?.[2] === name;

function nameOf(text: string): { name?: string; law: string } {
  const [written, inQuotes, bare] = NAME.exec(text) ?? [];
  if (!written) return { law: text };
  try {
    return {
      name: bare ?? JSON.parse(inQuotes!),
      law: " ".repeat(written.length) + text.slice(written.length),
    };
  } catch {
    throw new NotationError("inside quotes, write a backslash as \\\\", text, 0);
  }
}

/** `t/d/V_V`, with no arrow. */
const SLASHED = /^[^>→⟶⇒/;"]*\/[^>→⟶⇒/;]*\/[^>→⟶⇒;]*(?:;|$)/u;

/** Reads one law in the notation of a rule file. Returns it as it was written too. */
export function parseLaw(text: string, notation: Notation): { rule: Rule; written: WrittenLaw } {
  // Version 1 had no names and no digits as indexes, and read whatever it could as sounds.
  const isCurrent = notation.version > 1;
  const { name, law } = isCurrent ? nameOf(text) : { name: undefined, law: text };
  if (isCurrent && SLASHED.test(law))
    throw new NotationError(
      "this is the notation of SCA², which verner import translates. Here t/d/V_V is t > d / V _ V",
      text,
      law.indexOf("/"),
    );
  try {
    const written = new TermReader(isCurrent ? withDigitsAsIndexes(law) : law, notation).law();
    if (isCurrent) checkMisreadings(text, written);
    return {
      rule: { ...(name !== undefined && { name }), ...new RuleBuilder(text, notation).build(written) },
      written,
    };
  } catch (error) {
    throw error instanceof NotationError ? new NotationError(error.reason, text, error.index) : error;
  }
}

const IPA = notationFor(DEFAULT_READING);

/** Reads one law, such as `{p, t, k} > ʔ / _ #`. A fault is a NotationError, with its column. */
export const parseRule = (text: string, reading?: Reading): Rule =>
  parseLaw(text, reading ? notationFor(reading) : IPA).rule;
