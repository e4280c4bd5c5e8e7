import type { Model, ModelOptions } from "../agents/model/options.ts";
import { modelSettingsOf } from "../agents/model/options.ts";
import { InputError } from "../src/input-error.ts";
import { oneLine } from "../src/reports/document.ts";
import type { RunRecord } from "./run-folder.ts";
import { recall, remember } from "./user-state.ts";

// People send each other run folders. What a folder names is run, or sent a key, only if this user chose it.

const choicesIn = ({ task, tools, models }: RunRecord) => JSON.stringify([task, tools, models ?? null]);

const namesOutsiders = ({ tools, models }: RunRecord) => tools.length > 0 || models !== undefined;

/** Notes that this user began a run with its tools and servers. */
export function rememberChoices(record: RunRecord): void {
  if (namesOutsiders(record)) remember("runs", choicesIn(record), "chosen");
}

const quoted = (text: string) =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${oneLine(text).replaceAll("'", "'\\''")}'`;

const modelFlags = ({ name, baseUrl, keyVariable }: Model) => [
  `--model ${quoted(baseUrl ? `${name}@${baseUrl}` : name)}`,
  ...(keyVariable ? [`--model-key ${quoted(`${name}=${keyVariable}`)}`] : []),
];

/** Refuses a stranger's run, unless the user has now named whatever it would load or ask. */
export function checkTrust(
  command: string,
  run: string,
  record: RunRecord,
  named: { readonly tools: boolean; readonly models: boolean },
): void {
  if (!namesOutsiders(record) || recall("runs", choicesIn(record))) return;
  const tools = record.tools.map((path) => `--tool ${quoted(path)}`);
  const asks = command === "resume" && !record.replay && record.models !== undefined;
  const models = asks ? modelSettingsOf(record.models as ModelOptions).models.flatMap(modelFlags) : [];
  const risks = [
    ...(tools.length > 0 && !named.tools ? ["run code with your rights"] : []),
    ...(models.length > 0 && !named.models ? ["send its words, and perhaps a key, to a model's server"] : []),
  ];
  if (risks.length > 0)
    throw new InputError(
      `${run} was not begun by you on this machine, and it would ${risks.join(", and ")}. To allow that:\n` +
        `  verner ${[command, quoted(run), ...tools, ...models].join(" ")}`,
    );
}
