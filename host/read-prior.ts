import { z } from "zod";
import { InputError } from "../src/input-error.ts";
import { StoredPrior } from "../src/prior/migration.ts";
import { PRIOR_FORMAT, type Prior } from "../src/prior/prior.ts";
import { nameOf, readText } from "./files.ts";

/** Reads a file that `verner prior` saved, for the option `grammar.prior`. */
export async function readPrior(path: string): Promise<Prior> {
  const [name, text] = [nameOf(path), await readText(path)];
  let json: { format?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${name} is not a prior, which \`verner prior\` makes: ${(error as Error).message}`);
  }
  if (json?.format === undefined)
    throw new InputError(`${name} is not a prior, which \`verner prior\` makes.`);
  if (Number(json.format) > PRIOR_FORMAT)
    throw new InputError(`${name} has format ${json.format}, which needs a later version of Verner.`);
  const parsed = StoredPrior.safeParse(json);
  if (!parsed.success)
    throw new InputError(`${name} is not a prior, or is damaged:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
