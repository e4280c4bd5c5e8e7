import { DEFAULT_READING } from "../formats/reading.ts";
import { InputError } from "../input-error.ts";
import type { FeatureSpec } from "../phonology/features.ts";
import type { Segment } from "../phonology/word.ts";
import { printMatrix } from "./feature-matrix.ts";
import type { Context, Neighbour, Output, Rule, Source, Target } from "./rule.ts";
import { type Spelling, spellingFor } from "./spelling.ts";
import { termsOf } from "./terms.ts";
import { INDEXES, quoted } from "./tokens.ts";

const VARIABLES = "αβγδ";

/** Whether the segment, written without quotes, is read as itself. */
function standsBare(segment: Segment, spelling: Spelling): boolean {
  if (/[\p{C}\s\ufffd]|^[\p{M}@]/u.test(segment)) return false;
  try {
    const { target } = termsOf(`${segment} > a`, spelling);
    return target.length === 1 && target[0]!.body.kind === "segment" && target[0]!.body.segment === segment;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Gives each distinct source the next name of a series. */
function naming(sources: readonly Source[], nameAt: (n: number) => string) {
  const keyOf = ({ part, place }: Source) => `${part} ${place}`;
  const keys = [...new Set(sources.map(keyOf))];
  return (source: Source) => (keys.includes(keyOf(source)) ? nameAt(keys.indexOf(keyOf(source))) : "");
}

const series = (letters: string, more: (letter: string) => string) => (n: number) => {
  const letter = letters[n % letters.length]!;
  return letter + more(letter).repeat(Math.floor(n / letters.length));
};
const indexAt = series(INDEXES, (letter) => letter);
const variableAt = series(VARIABLES, () => "'");

const braced = (members: readonly string[]) => `{${members.join(", ")}}`;
const qualifier = (features: FeatureSpec | undefined) => (features ? printMatrix(features) : "");

/** Prints laws, and their parts, so that they are read back the same under one spelling. */
export function printerFor(spelling: Spelling) {
  const known = new Map<Segment, string>();

  function segment(text: Segment): string {
    if (!known.has(text)) known.set(text, standsBare(text, spelling) ? text : quoted(text));
    return known.get(text)!;
  }

  function neighbour(sound: Neighbour): string {
    if (sound.kind === "edge") return "#";
    if (sound.kind === "boundary") return "+";
    if (sound.kind === "segment") return segment(sound.segment) + qualifier(sound.features);
    const matrix = printMatrix(sound.features);
    return matrix === "[+syl]" ? "V" : matrix === "[-syl]" ? "C" : matrix;
  }

  function test(place: Target | Context): string {
    if ("anyOf" in place)
      return place.anyOf.length === 1 ? neighbour(place.anyOf[0]!) : braced(place.anyOf.map(neighbour));
    if (place.kind === "same") return `$${place.place + 1}`;
    return place.kind === "set" ? braced(place.members.map(neighbour)) : neighbour(place);
  }

  function rule(law: Rule): string {
    const inTarget = (place: number): Source => ({ part: "target", place });
    const isRepeat = ({ part, place }: Source) => part === "target" && law.target[place]!.kind === "same";
    const drawnOn = (kind: "copy" | "place") =>
      law.change.flatMap((output) => (output.kind === kind ? output.of : []));
    const repeated = law.target.flatMap((place) => (place.kind === "same" ? inTarget(place.place) : []));
    const order = ({ part, place }: Source) => ["target", "left", "right"].indexOf(part) * 100 + place;
    const copied = [...repeated, ...drawnOn("copy")].filter((source) => !isRepeat(source));
    const indexOf = naming(
      copied.sort((a, b) => order(a) - order(b)),
      indexAt,
    );
    const variableOf = naming(drawnOn("place"), variableAt);

    const reference = (source: Source) =>
      isRepeat(source) ? `$${source.place + 1}` : test(law[source.part][source.place]!) + indexOf(source);

    function place(source: Source): string {
      const at = law[source.part][source.place]!;
      const variable = variableOf(source) && `${variableOf(source)}place`;
      if ("kind" in at && at.kind === "same")
        return reference(inTarget(at.place)) + (variable && `[${variable}]`);
      const text = test(at);
      if ("repeat" in at && at.repeat) return at.repeat === "star" ? `${text}*` : `(${text})`;
      if (!variable) return text + indexOf(source);
      if (text.endsWith("]") && !text.endsWith("[]"))
        return `${text.slice(0, -1)}, ${variable}]${indexOf(source)}`;
      return text === "[]" ? `[${variable}]${indexOf(source)}` : `${text}${indexOf(source)}[${variable}]`;
    }

    function output(written: Output): string {
      switch (written.kind) {
        case "segment":
          return neighbour(written);
        case "nothing":
          return "∅";
        case "features":
          return printMatrix(written.features);
        case "mapping":
          return braced(written.members.map((member) => member.map(segment).join(" ") || "∅"));
        case "copy":
          return reference(written.of) + qualifier(written.features);
        case "place":
          return `[${variableOf(written.of)}place]`;
      }
    }

    const part = (name: Source["part"]) => law[name].map((_, at) => place({ part: name, place: at }));
    const change = `${part("target").join(" ") || "∅"} > ${law.change.map(output).join(" ") || "∅"}`;
    const environment = [...part("left"), "_", ...part("right")];
    return environment.length > 1 ? `${change} / ${environment.join(" ")}` : change;
  }

  return { rule, test, segment };
}

const printer = printerFor(spellingFor(DEFAULT_READING));

/** A law as a linguist writes it. `parseRule` reads it back as the same rule. */
export const printRule: (rule: Rule) => string = printer.rule;

/** One place of a target or an environment, without its repeat: `{p, t}`, `[-son]`. */
export const printPlace: (place: Target | Context) => string = printer.test;

/** A segment as a law shows it, in quotes where it would be read as something else. */
export const printSegment: (segment: Segment) => string = printer.segment;
