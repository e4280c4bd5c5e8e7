import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Model, ModelOptions } from "../agents/model/options.ts";
import { modelSettingsOf } from "../agents/model/options.ts";
import { InputError } from "../src/input-error.ts";
import type { TaskSpec } from "../src/problems/task.ts";
import { oneLine } from "../src/reports/document.ts";
import type { RunRecord } from "./run-folder.ts";
import type { RunOptions } from "./run-options.ts";
import { recall, remember } from "./user-state.ts";

// A record may come from a stranger, in a run folder or through a queue. What it names is loaded, or sent words and a
// key, only if this user chose it.

/** The tools that may be loaded, by absolute path, and the models that may be asked. */
export interface Permit {
  readonly tools: readonly string[];
  readonly models: readonly Model[];
}

type Choices = Pick<RunOptions, "tools" | "models">;

/** What the user names in a call. */
export const namedIn = ({ tools = [], models }: Choices): Permit => ({
  tools: tools.flatMap((tool) => (typeof tool === "string" ? resolve(tool) : [])),
  models: models ? modelSettingsOf(models).models : [],
});

const modelsIn = ({ models }: RunRecord) => namedIn({ models: models as ModelOptions | undefined }).models;

const keyOf = (task: TaskSpec, choice: string | Model) =>
  JSON.stringify([
    task,
    typeof choice === "string" ? choice : [choice.name, choice.baseUrl, choice.keyVariable],
  ]);

/** Notes what this user named for a task, so that they can go on with its run without naming it again. */
export function rememberChoices(task: TaskSpec, { tools, models }: Permit): void {
  for (const choice of [...tools, ...models]) remember("choices", keyOf(task, choice), "chosen");
}

/**
 * Release 0.2.0 kept one note for a run's tools and models together. It holds for the tools alone, since a replay left
 * it without asking about models.
 */
export function migrateChoices({ task, tools, models }: RunRecord): void {
  if (recall("runs", JSON.stringify([task, tools, models ?? null])))
    rememberChoices(task, { tools, models: [] });
}

/** What the user names now, and what they named for this task before. */
export function permitFor(record: RunRecord, options: Choices): Permit {
  const named = namedIn(options);
  const isChosen = (choice: string | Model) => recall("choices", keyOf(record.task, choice));
  return {
    tools: [...named.tools, ...record.tools.filter(isChosen)],
    models: [...named.models, ...modelsIn(record).filter(isChosen)],
  };
}

/** A stranger's run does not choose where this user's files are written either. */
export function rememberReport({ task, report }: RunRecord): void {
  if (report) remember("reports", keyOf(task, report), "chosen");
}

export const isOwnReport = (task: TaskSpec, path: string) =>
  recall("reports", keyOf(task, path)) !== undefined;

const quoted = (text: string) =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${oneLine(text).replaceAll("'", "'\\''")}'`;

const modelFlags = ({ name, baseUrl, keyVariable }: Model) => [
  `--model ${quoted(baseUrl ? `${name}@${baseUrl}` : name)}`,
  ...(keyVariable ? [`--model-key ${quoted(`${name}=${keyVariable}`)}`] : []),
];

const riskOf = ({ baseUrl, keyVariable }: Model) =>
  `send its words, and ${keyVariable ? `the key in ${keyVariable}` : "perhaps a key"}, to ${quoted(baseUrl ?? "OPENAI_BASE_URL")}`;

/** A record names a tool or a model that the user has not. */
export class NotPermitted extends InputError {
  constructor(
    private readonly risks: string,
    private readonly flags: string,
  ) {
    super(`The search would ${risks}. To allow that, give: ${flags}`);
  }

  /** The refusal in the words of one command. */
  of(situation: string, command: readonly string[]): InputError {
    return new InputError(
      `${situation}, and it would ${this.risks}. To allow that:\n  verner ${command.map(quoted).join(" ")} ${this.flags}`,
    );
  }
}

const addressOf = ({ name, baseUrl }: Model) => [name, baseUrl?.replace(/\/+$/, "")];

/**
 * A record's tools and models, if the permit covers them all. A model gets the key that the permit has for it, whichever
 * the record names. A replay asks no server, so its models need no permit.
 */
export function permitted(record: RunRecord, permit: Permit): { tools: string[]; models?: ModelOptions } {
  const wanted = record.replay ? [] : modelsIn(record);
  const granted = wanted.map(
    (model) =>
      permit.models.find(
        (own) => isDeepStrictEqual(addressOf(own), addressOf(model)) && own.keyVariable === model.keyVariable,
      ) ?? permit.models.find((own) => isDeepStrictEqual(addressOf(own), addressOf(model))),
  );
  const risks = [
    ...(record.tools.every((path) => permit.tools.includes(path)) ? [] : ["run code with your rights"]),
    ...wanted.filter((_, at) => !granted[at]).map(riskOf),
  ];
  if (risks.length > 0) {
    const flags = [...record.tools.map((path) => `--tool ${quoted(path)}`), ...wanted.flatMap(modelFlags)];
    throw new NotPermitted([...new Set(risks)].join(", and "), flags.join(" "));
  }
  const models = record.models as ModelOptions | undefined;
  return {
    tools: record.tools,
    models: wanted.length > 0 ? { ...models, models: granted as Model[] } : models,
  };
}
