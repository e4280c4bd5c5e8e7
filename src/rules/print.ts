import type { Reading } from "../formats/reading.ts";
import { DEFAULT_READING } from "../formats/reading.ts";
import { InputError } from "../input-error.ts";
import type { Matrix } from "../phonology/feature-matrix.ts";
import { printMatrix } from "../phonology/feature-matrix.ts";
import type { FeatureSpec } from "../phonology/feature-vector.ts";
import { SYLLABLE_PARTS, SYLLABLE_PROPERTIES } from "../phonology/syllables.ts";
import type { Segment } from "../phonology/word.ts";
import type { Notation } from "./notation.ts";
import { notationFor } from "./notation.ts";
import { isBareName } from "./parse.ts";
import type {
  Context,
  Environment,
  Neighbour,
  Output,
  Position,
  Rule,
  SyllableTest,
  Target,
} from "./rule.ts";
import { environmentsOf, syllableTestsOf } from "./rule.ts";
import { TermReader } from "./terms.ts";
import { INDEXES, quoted } from "./tokens.ts";
import { testedVariables } from "./variants.ts";
import { MAX_PLACES } from "./well-formed.ts";

const VARIABLES = "αβγδ";

/** Whether letters, written without quotes, are read as this segment. */
function standsFor(letters: string, segment: Segment, notation: Notation): boolean {
  if (/[\p{C}\s\ufffd]|^[\p{M}@]|^[:ː]$/u.test(letters)) return false;
  try {
    const { target } = new TermReader(`${letters} > a`, notation).law();
    return target.length === 1 && target[0]!.body.kind === "segment" && target[0]!.body.segment === segment;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Gives each distinct source the next name of a series. */
function naming(sources: readonly Position[], nameAt: (n: number) => string) {
  const keyOf = ({ part, place }: Position) => `${part} ${place}`;
  const keys = [...new Set(sources.map(keyOf))];
  return (source: Position) => (keys.includes(keyOf(source)) ? nameAt(keys.indexOf(keyOf(source))) : "");
}

const series = (letters: string, more: (letter: string) => string) => (n: number) => {
  const letter = letters[n % letters.length]!;
  return letter + more(letter).repeat(Math.floor(n / letters.length));
};
const indexAt = series(INDEXES, (letter) => letter);
const variableAt = series(VARIABLES, () => "'");

const braced = (members: readonly string[]) => `{${members.join(", ")}}`;
const qualifier = (features: FeatureSpec | undefined) => (features ? printMatrix(features) : "");

/** Adds variables and a role to a place: inside its matrix if it ends in one, and else after its index. */
function withQualifiers(text: string, index: string, qualifiers: Omit<Matrix, "features">): string {
  const items = printMatrix({}, qualifiers).slice(1);
  if (items === "]") return text + index;
  if (text === "[]") return `[${items}${index}`;
  return text.endsWith("]") ? `${text.slice(0, -1)}, ${items}${index}` : `${text}${index}[${items}`;
}

const EDGES = { edge: "#", boundary: "+", syllableEdge: ".", nothing: "∅" };
const OPPOSITES = { open: "closed", heavy: "light", stressed: "unstressed" };

export interface Printer {
  /** A law as a linguist writes it, which is read back as the same rule. */
  rule(law: Rule): string;
  /** One place of a target or an environment, without its repeat: `{p, t}`, `[-son]`. */
  place(place: Target | Context): string;
  /** A segment as a law shows it, in quotes where it would be read as something else. */
  segment(segment: Segment): string;
}

function printerIn(notation: Notation): Printer {
  const known = new Map<Segment, string>();
  function segment(sound: Segment): string {
    if (!known.has(sound)) {
      const own = notation.letters(sound);
      const bare = [own, sound].find((letters) => standsFor(letters, sound, notation));
      known.set(sound, bare ?? quoted(notation.segment(own) === sound ? own : sound));
    }
    return known.get(sound)!;
  }

  function neighbour(sound: Neighbour | { readonly kind: "nothing" }): string {
    if (sound.kind === "segment") return segment(sound.segment) + qualifier(sound.features);
    if (sound.kind !== "class") return EDGES[sound.kind];
    const matrix = printMatrix(sound.features);
    return matrix === "[+syl]" ? "V" : matrix === "[-syl]" ? "C" : matrix;
  }

  /** What all the members are narrowed by is written once, as in `{e, o}[-stress]`. */
  function set(members: readonly Parameters<typeof neighbour>[0][]): string {
    const [shared, ...others] = new Set(
      members.map((member) => (member.kind === "segment" ? qualifier(member.features) : "")),
    );
    if (!shared || shared === "[]" || others.length > 0) return braced(members.map(neighbour));
    return braced(members.map((member) => neighbour(member).slice(0, -shared.length))) + shared;
  }

  const choice = (members: readonly Parameters<typeof neighbour>[0][]) =>
    members.length === 1 ? neighbour(members[0]!) : set(members);

  function test(place: Target | Context): string {
    if ("anyOf" in place) return choice(place.anyOf);
    if (place.kind === "same") return `$${place.place + 1}`;
    return place.kind === "set" ? set(place.members) : neighbour(place);
  }

  const syllable = (wanted: SyllableTest) =>
    [
      ...SYLLABLE_PROPERTIES.flatMap((name) =>
        wanted[name] === undefined ? [] : wanted[name] ? name : OPPOSITES[name],
      ),
      ...SYLLABLE_PARTS.flatMap((part) => (wanted[part] ? `${part} ${choice(wanted[part])}` : [])),
    ].join(", ");

  function rule(law: Rule): string {
    const inTarget = (place: number): Position => ({ part: "target", place });
    const isRepeat = ({ part, place }: Position) => part === "target" && law.target[place]!.kind === "same";
    const drawnOn = (kind: "copy" | "place") =>
      law.change.flatMap((output) => (output.kind === kind ? output.of : []));
    const repeated = law.target.flatMap((place) => (place.kind === "same" ? inTarget(place.place) : []));
    const twinsIn = ({ left, right }: Environment) => [...left, ...right].flatMap(({ same }) => same ?? []);
    const order = ({ part, place }: Position) => ["target", "left", "right"].indexOf(part) * 100 + place;
    const copied = [...repeated, ...drawnOn("copy"), ...environmentsOf(law).flatMap(twinsIn)]
      .filter((source) => !isRepeat(source))
      .sort((a, b) => order(a) - order(b));
    const indexOf = naming(copied, indexAt);
    const taken = new Set(testedVariables(law));
    const free = Array.from({ length: MAX_PLACES + taken.size }, (_, n) => variableAt(n)).filter(
      (name) => !taken.has(name),
    );
    const variableOf = naming(drawnOn("place"), (n) => free[n]!);
    const reference = (source: Position) =>
      isRepeat(source) ? `$${source.place + 1}` : test(law[source.part][source.place]!) + indexOf(source);

    function target(at: Target, place: number): string {
      const qualifiers = { variables: at.variables, role: at.role, place: variableOf(inTarget(place)) };
      if (at.kind !== "same") return withQualifiers(test(at), indexOf(inTarget(place)), qualifiers);
      return reference(inTarget(at.place)) + withQualifiers("", "", qualifiers);
    }

    function environment(where: Environment): string {
      const named = [...twinsIn(where), ...(where === law ? drawnOn("copy") : [])];
      const side = (part: "left" | "right") =>
        where[part].map((at, place) => {
          const isNamed = named.some((source) => source.part === part && source.place === place);
          const index = at.same ? indexOf(at.same) : isNamed ? indexOf({ part, place }) : "";
          const variable = where === law ? variableOf({ part, place }) : "";
          const text = withQualifiers(test(at), index, {
            variables: at.variables,
            role: at.role,
            place: variable,
          });
          return at.repeat === "star" ? `${text}*` : at.repeat ? `(${text})` : text;
        });
      const syllables = syllableTestsOf(where).map(
        ([relation, wanted]) => `${relation} σ(${syllable(wanted)})`,
      );
      return [...side("left"), "_", ...side("right"), ...syllables].join(" ");
    }

    function output(written: Output): string {
      const { variables } = written;
      switch (written.kind) {
        case "segment":
          return withQualifiers(neighbour(written), "", { variables });
        case "nothing":
          return "∅";
        case "features":
          return printMatrix(written.features, { variables });
        case "mapping": {
          const members = written.members.map((member) => member.map(segment).join(" ") || "∅");
          return withQualifiers(braced(members), "", { variables });
        }
        case "copy":
          return (
            reference(written.of) +
            (written.features || variables ? printMatrix(written.features ?? {}, { variables }) : "")
          );
        case "place":
          return `[${variableOf(written.of)}place]`;
      }
    }

    const where = [law, ...(law.or ?? [])].map(environment).join(", ");
    return [
      ...(law.name === undefined ? [] : [`${isBareName(law.name) ? law.name : quoted(law.name)}:`]),
      `${law.target.map(target).join(" ") || "∅"} > ${law.change.map(output).join(" ") || "∅"}`,
      ...(where === "_" ? [] : ["/", where]),
      ...(law.except ? ["!", law.except.map(environment).join(", ")] : []),
    ].join(" ");
  }

  return { rule, place: test, segment };
}

const printers = new WeakMap<Reading, Printer>();

/** Prints laws in the letters of one word list. */
export function printerFor(reading: Reading): Printer {
  if (!printers.has(reading)) printers.set(reading, printerIn(notationFor(reading)));
  return printers.get(reading)!;
}

// These print in IPA.
export const printRule: Printer["rule"] = printerFor(DEFAULT_READING).rule;
export const printPlace: Printer["place"] = printerFor(DEFAULT_READING).place;
export const printSegment: Printer["segment"] = printerFor(DEFAULT_READING).segment;

/** How the laws of a search are written in its trace and result. Those of format 1, which has no letters, are in IPA. */
export const lawReading = (reading?: Reading): Reading => (reading?.letters ? reading : DEFAULT_READING);

export const lawPrinter = (reading?: Reading): Printer["rule"] => printerFor(lawReading(reading)).rule;
