import { z } from "zod";
import { InputError } from "../../input-error.ts";
import { checkLimit } from "../../limits.ts";

const strings = (name: string) =>
  z
    .array(z.string({ error: `${name} must hold only strings` }), {
      error: `${name} must be a list of strings`,
    })
    .min(1, `${name} is empty`);

const Examples = z
  .object({ inputs: strings("inputs"), outputs: strings("outputs") })
  .refine(({ inputs, outputs }) => inputs.length === outputs.length, "inputs and outputs differ in number");

export function examplesOf(data: unknown): z.output<typeof Examples> {
  const parsed = Examples.safeParse(data);
  if (!parsed.success) throw new InputError(parsed.error.issues[0]!.message);
  const { inputs, outputs } = parsed.data;
  checkLimit("pairs", inputs.length, "The task");
  for (const text of [...inputs, ...outputs]) checkLimit("wordLength", [...text].length, "A string");
  checkLimit("inventory", new Set(inputs.join("") + outputs.join("")).size, "The task");
  return parsed.data;
}
