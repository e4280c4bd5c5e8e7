import type { Qualifiers, Variables } from "../phonology/feature-matrix.ts";
import type { FeatureSpec } from "../phonology/features.ts";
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
import { syllableTestsOf } from "./rule.ts";

const quoted = (text: string) => JSON.stringify(text);

const call = (helper: string, ...parts: (string | number | undefined)[]) =>
  `${helper}(${parts.filter((part) => part !== undefined).join(", ")})`;

function spec(features: FeatureSpec | Variables | undefined): string | undefined {
  if (!features) return undefined;
  const entries = Object.entries(features).map(
    ([name, value]) => `${/^[a-z]\w*$/i.test(name) ? name : quoted(name)}: ${JSON.stringify(value)}`,
  );
  return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
}

const NAMED_CLASSES: Readonly<Record<string, string>> = {
  "{}": "isAnything",
  "{ syl: true }": "isVowel",
  "{ syl: false }": "isConsonant",
};

/** An object literal of the fields that have a value. */
const fields = (values: Record<string, string | undefined>) =>
  `{ ${Object.entries(values)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}`))
    .join(", ")} }`;

const list = (items: readonly string[]) => `[${items.join(", ")}]`;

function withQualifiers(
  source: string,
  { role, variables, same }: Qualifiers & Pick<Context, "same">,
): string {
  if (!role && !variables && !same) return source;
  const twin = same && fields({ part: quoted(same.part), place: String(same.place) });
  return call(
    "where",
    source,
    fields({ role: role && quoted(role), variables: spec(variables), same: twin }),
  );
}

function neighbourSource(neighbour: Neighbour): string {
  if (neighbour.kind === "syllableEdge") return "isSyllableEdge";
  if (neighbour.kind === "edge") return "isWordEdge";
  if (neighbour.kind === "boundary") return "isMorphemeBoundary";
  const features = spec(neighbour.features);
  if (neighbour.kind === "segment") return call("is", quoted(neighbour.segment), features);
  return NAMED_CLASSES[features!] ?? call("has", features);
}

const choiceSource = (members: readonly Neighbour[]) =>
  call(
    "anyOf",
    ...members.map((member) =>
      member.kind === "segment" && !member.features ? quoted(member.segment) : neighbourSource(member),
    ),
  );

function contextSource(context: Context): string {
  const { anyOf, repeat } = context;
  const test = anyOf.length === 1 ? neighbourSource(anyOf[0]!) : choiceSource(anyOf);
  return withQualifiers(repeat ? call(repeat === "star" ? "zeroOrMore" : "optional", test) : test, context);
}

function syllablesSource(environment: Environment): string | undefined {
  const test = (wanted: SyllableTest) =>
    fields(
      Object.fromEntries(
        Object.entries(wanted).map(([name, value]) => [
          name,
          typeof value === "boolean"
            ? String(value)
            : list(value.map((sound) => (sound.kind === "nothing" ? "isNothing" : neighbourSource(sound)))),
        ]),
      ),
    );
  const tests = syllableTestsOf(environment).map(([relation, wanted]) => [relation, test(wanted)]);
  return environment.syllables && fields(Object.fromEntries(tests));
}

const environmentSource = (environment: Environment) =>
  fields({
    left: list(environment.left.map(contextSource)),
    right: list(environment.right.map(contextSource)),
    syllables: syllablesSource(environment),
  });

type Locate = (source: Position) => number;

function targetSource(target: Target, locate: Locate): string {
  if (target.kind === "same") return call("sameAs", locate({ part: "target", place: target.place }));
  return target.kind === "set" ? choiceSource(target.members) : neighbourSource(target);
}

/** An output as an argument of `to`. All but a bare segment are also mappings in their own right. */
function outputSource(output: Output, locate: Locate): string {
  switch (output.kind) {
    case "segment":
      return output.features
        ? call("withFeatures", spec(output.features), quoted(output.segment))
        : quoted(output.segment);
    case "nothing":
      return "erase";
    case "features":
      return call("withFeatures", spec(output.features));
    case "mapping":
      return call(
        "eachTo",
        ...output.members.map((to) => (to.length === 1 ? quoted(to[0]!) : `[${to.map(quoted).join(", ")}]`)),
      );
    case "copy":
      return call("copyOf", locate(output.of), spec(output.features));
    case "place":
      return call("atPlaceOf", locate(output.of));
  }
}

function mappingSource(outputs: readonly Output[], locate: Locate): string {
  const [first] = outputs;
  if (!first) return "erase";
  const parts = outputs.map((output) => withQualifiers(outputSource(output, locate), output));
  const standsAlone = outputs.length === 1 && first.kind !== "nothing" && !parts[0]!.startsWith('"');
  return standsAlone ? parts[0]! : call("to", ...parts);
}

/**
 * A rule as the JavaScript that coders write. It names helpers and defines no function, so the sandbox
 * gives back this very rule, whatever segments the words hold.
 */
export function basicActionSource(rule: Rule): string {
  const { target, change, left, right } = rule;
  const inserts = target.length === 0;
  // An insertion changes the separator between its contexts, which is the first token if there is no left one.
  const shift = inserts && left.length === 0 ? 1 : 0;
  const starts = { left: 0, target: left.length, right: left.length + target.length };
  const locate: Locate = ({ part, place }) => shift + 2 * (starts[part] + place);

  const tests = [
    ...left.map(contextSource),
    ...target.map((place) => withQualifiers(targetSource(place, locate), place)),
    ...right.map(contextSource),
  ];
  const predicates = tests.flatMap((test, i) => (i > 0 || shift ? ["isNothing", test] : test));
  if (inserts && right.length === 0) predicates.push("isNothing");

  const positions = inserts
    ? [Math.max(2 * left.length - 1, 0)]
    : target.map((_, place) => locate({ part: "target", place }));
  const mappings = positions.map((_, i) => {
    // Ahead of another output, `∅` is what erasing leaves.
    if (change[i]?.kind === "nothing" && i < Math.min(change.length, positions.length) - 1) return "erase";
    return mappingSource(change.slice(i, i === positions.length - 1 ? undefined : i + 1), locate);
  });

  const action = {
    name: rule.name === undefined ? undefined : quoted(rule.name),
    predicates: list(predicates),
    changePos: list(positions.map(String)),
    mappingFn: list(mappings),
    syllables: syllablesSource(rule),
    or: rule.or && list(rule.or.map(environmentSource)),
    except: rule.except && list(rule.except.map(environmentSource)),
  };
  const lines = Object.entries(action).flatMap(([name, value]) => (value ? `  ${name}: ${value},\n` : []));
  return `new BasicAction({\n${lines.join("")}});`;
}
