import type { ModelOptions } from "../../agents/teams.ts";

/** The agents of one row of the table. */
export interface Contestant {
  readonly name: string;
  readonly models?: ModelOptions;
}

const SYMBOLIC: Contestant = { name: "symbolic" };

function contestantOf(options: ModelOptions): Contestant {
  const names = options.models.map(({ name }) => name);
  return { name: [...(options.alone ? [] : [SYMBOLIC.name]), ...names].join(" + "), models: options };
}

/** All the agents together. With `each`, every one of them alone comes before that. */
export function contestantsOf(options: ModelOptions | undefined, each = false): Contestant[] {
  if (!options) return [SYMBOLIC];
  const alone = [
    ...(options.alone ? [] : [SYMBOLIC]),
    ...options.models.map((model) => contestantOf({ ...options, models: [model], alone: true })),
  ];
  return [...(each && alone.length > 1 ? alone : []), contestantOf(options)];
}
