import { Option } from "commander";

/** It has no parser, because commander would quote a value that one refused, password and all. */
export const queueOption = (
  description = "hand the tasks to `verner worker`s through this Postgres database",
) => new Option("--queue <url>", `${description}; the password may be in PGPASSWORD`);
