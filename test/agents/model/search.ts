import { lawReply } from "../../../agents/model/law-prompt.ts";
import type { ModelOptions } from "../../../agents/teams.ts";
import { type RunOptions, runSearch } from "../../../host/run.ts";
import { DEFAULT_READING } from "../../../src/formats/reading.ts";
import type { TaskSpec } from "../../../src/problems/task.ts";
import { basicActionSource } from "../../../src/rules/basic-action.ts";
import { parseRule } from "../../../src/rules/parse.ts";
import type { TraceEvent } from "../../../traces/events.ts";

/** Made-up words in which k became ʔ at the end, and nowhere else. */
export const WORDS = "mak:maʔ nik:niʔ suk:suʔ lek:leʔ tok:toʔ pak:paʔ kana:kana kilu:kilu maku:maku sol:sol";
export const LAW = "k > ʔ / _ #";

export const code = (law: string) => basicActionSource(parseRule(law));
export const answer = (law: string) => `The law is this.\n${lawReply(code(law))}`;

export function taskOf(words: string): TaskSpec {
  const pairs = words
    .split(" ")
    .map((pair) => pair.split(":"))
    .map(([protoform, reflex]) => ({ protoform: [...protoform!], reflex: [...reflex!] }));
  return {
    kind: "reflexes",
    data: { pairs, reading: DEFAULT_READING },
  } as TaskSpec;
}

/** By default one step of one model alone, which asks for one sample. */
export async function search(
  url: string,
  models: Partial<ModelOptions> = {},
  options: RunOptions = {},
  words = WORDS,
) {
  const events: TraceEvent[] = [];
  const result = await runSearch(taskOf(words), {
    steps: 1,
    samples: 1,
    models: {
      models: [{ name: "m", baseUrl: url }],
      alone: true,
      planner: "symbolic",
      retries: 1,
      ...models,
    },
    onEvent: (event) => events.push(event),
    ...options,
  });
  const all = <Type extends TraceEvent["type"]>(type: Type) =>
    events.filter((event): event is Extract<TraceEvent, { type: Type }> => event.type === type);
  const failures = all("verdict").flatMap(({ outcome, reason }) => (outcome === "failed" ? reason! : []));
  return { result, events, all, failures };
}

export const BEAM = { strategy: "beam", beams: 1 } as const;

/** As `--model` has it: a model plans and codes once the symbolic search has ended. */
export const POOLED = { alone: false, planner: "model" } as const;
