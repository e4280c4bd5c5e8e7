// The options that library calls share. `checkOptions` has the type checker hold each list to its type.

export const TABLE = ["sheet", "encoding"] as const;
export const SPELLING = ["fold", "sounds", "graphemes", "letters", "transcription", "stress"] as const;
export const PAIRS = [...SPELLING, "reflexGraphemes", "reflexTranscription", "declaredAffixes"] as const;
/** For a file of attested forms alone. */
export const CELLS = [...TABLE, ...SPELLING, "reflexTranscription", "profile", "reflexProfile"] as const;
export const WORD_LIST = [...CELLS, ...PAIRS, "from", "to", "affixes"] as const;

export const SETTINGS = [
  "strategy",
  "seed",
  "maxRules",
  "rulePrice",
  "steps",
  "seconds",
  "proposals",
  "beams",
  "samples",
  "grammar",
  "without",
] as const;
/** Those that are plain data, and can reach another thread. */
export const SEARCH = [...SETTINGS, "models", "tools", "notices"] as const;
export const AGENTS = ["planner", "coders", "policy", "teams"] as const;
export const CONTROLS = ["signal", "onEvent", "onBest", "jobs", "checkpointSeconds"] as const;
export const IN_MEMORY = [...SEARCH, ...AGENTS, ...CONTROLS] as const;
export const RUN = [...IN_MEMORY, "out", "thread"] as const;
export const BATCH_CONTROLS = ["jobs", "out", "queue", "signal", "onProgress", "onNotice"] as const;
