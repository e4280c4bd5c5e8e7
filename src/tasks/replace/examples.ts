import { z } from "zod";
import { InputError } from "../../input-error.ts";

/** Aligning two strings takes the product of their lengths, at every position of the cascade. */
export const LONGEST_STRING = 200;
export const MOST_EXAMPLES = 100_000;

const strings = (name: string) =>
  z
    .array(
      z
        .string({ error: `${name} must hold only strings` })
        .max(LONGEST_STRING, `${name} has a string longer than the limit of ${LONGEST_STRING} characters`),
      { error: `${name} must be a list of strings` },
    )
    .min(1, `${name} is empty`)
    .max(MOST_EXAMPLES, `${name} has more than the limit of ${MOST_EXAMPLES} strings`);

const Examples = z
  .object({ inputs: strings("inputs"), outputs: strings("outputs") })
  .refine(({ inputs, outputs }) => inputs.length === outputs.length, "inputs and outputs differ in number");

export function examplesOf(data: unknown): z.output<typeof Examples> {
  const parsed = Examples.safeParse(data);
  if (!parsed.success) throw new InputError(parsed.error.issues[0]!.message);
  return parsed.data;
}
