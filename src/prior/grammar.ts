import { z } from "zod";
import { Prior } from "./prior.ts";

/** A named set of sounds that laws may use at the price of a natural class. */
const SoundClass = z.object({ name: z.string(), members: z.array(z.string()).min(1) });

/** What the symbolic agents may write. */
export const Grammar = z.strictObject({
  features: z.enum(["all", "simple", "none"]).default("all"),
  /** Zero-or-more, as in `_ C* i`. */
  star: z.boolean().default(true),
  classes: z.array(SoundClass).default([]),
  prior: Prior.optional(),
});
export type Grammar = z.output<typeof Grammar>;
