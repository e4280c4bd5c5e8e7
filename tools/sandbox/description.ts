import { z } from "zod";
import { FEATURES } from "../../src/phonology/features.ts";

/** A program that ran, but built something that is no rule. The message goes back to its coder. */
export class ActionFault extends Error {}

const segment = z.string().min(1).max(64);
const position = z.number().int().nonnegative();
const features = z.partialRecord(z.enum(FEATURES), z.boolean());
const qualifiers = z.strictObject({
  role: z.enum(["onset", "coda"]).optional(),
  variables: z.partialRecord(z.enum(FEATURES), z.string().regex(/^-?[α-ω]'{0,3}$/u)).optional(),
  same: z.object({ part: z.enum(["target", "left", "right"]), place: position }).optional(),
});
const kind = <Kind extends string, Shape extends z.ZodRawShape>(name: Kind, shape: Shape) =>
  z.object({ kind: z.literal(name), qualifiers: qualifiers.optional(), ...shape });

const SEGMENT = kind("segment", { segment, features: features.optional() });
const SINGLE = [
  SEGMENT,
  kind("class", { features }),
  kind("edge", {}),
  kind("boundary", {}),
  kind("syllableEdge", {}),
  kind("table", { tokens: z.array(segment), open: z.boolean() }),
] as const;
const SET = kind("set", { members: z.array(z.discriminatedUnion("kind", SINGLE)).min(1) });
const Test = z.discriminatedUnion("kind", [
  ...SINGLE,
  SET,
  kind("repeat", {
    repeat: z.enum(["optional", "star"]),
    of: z.discriminatedUnion("kind", [...SINGLE, SET]),
  }),
  kind("separator", {}),
  kind("same", { position }),
]);

const WRITES = [
  SEGMENT,
  kind("nothing", {}),
  kind("features", { features }),
  kind("mapping", { members: z.array(z.array(segment)) }),
  kind("copy", { position, features: features.optional() }),
  kind("place", { position }),
] as const;
const Write = z.discriminatedUnion("kind", WRITES);
const OUTPUTS = kind("outputs", { outputs: z.array(Write).max(32) });
const Item = z.union([z.string().max(64), Write, OUTPUTS], "must return a segment or an array of segments");
const Mapping = z.discriminatedUnion("kind", [
  ...WRITES,
  OUTPUTS,
  kind("table", { rows: z.array(z.tuple([segment, z.array(Item).max(32)])) }),
]);

const part = z.array(Test).min(1).max(64).optional();
const property = z.boolean().optional();
const Syllable = z.strictObject({
  open: property,
  heavy: property,
  stressed: property,
  initial: part,
  vowel: part,
  final: part,
  tone: part,
});
const syllables = z.partialRecord(z.enum(["in", "after", "before"]), Syllable).optional();
const environments = z
  .array(z.object({ left: z.array(Test).max(64), right: z.array(Test).max(64), syllables }))
  .min(1)
  .max(64)
  .optional();

const Description = z.object({
  name: z.string().max(200).optional(),
  syllables,
  or: environments,
  except: environments,
  predicates: z.array(Test).min(1).max(64),
  changePos: z.array(position).min(1),
  mappingFn: z.array(Mapping),
});

export type Test = z.output<typeof Test>;
export type Write = z.output<typeof Write>;
export type Mapping = z.output<typeof Mapping>;
/** A BasicAction as data: helpers by their tags, and plain functions by their tables. */
export type Description = z.output<typeof Description>;

/** Checks a line from the sandbox, whose program may have tampered with whatever wrote it. */
export function readDescription(line: string): Description {
  let answer: { error?: unknown } | null;
  try {
    answer = JSON.parse(line);
  } catch {
    throw new ActionFault("tampers with the sandbox");
  }
  if (typeof answer?.error === "string") throw new ActionFault(answer.error.slice(0, 300));
  const { data, error } = Description.safeParse(answer);
  if (data) return data;
  const { path, code, message } = error.issues[0]!;
  const cause =
    path.at(-1) === "kind" && code === "invalid_union" ? "that helper cannot stand here" : message;
  throw new ActionFault(`${z.core.toDotPath(path.slice(0, 2))}: ${cause.slice(0, 300)}`);
}
