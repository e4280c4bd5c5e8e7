import { z } from "zod";
import { defineTool } from "./define-tool.ts";
import { EDIT_NOTATION } from "./edit-notation.ts";
import { heldOutEffect } from "./held-out.ts";
import { reportOf, tryEdits } from "./trial.ts";

export const tryLawTool = defineTool({
  name: "try_law",
  description:
    "Tries edits of the cascade on all the words, and changes nothing. Gives the bits that they save and the " +
    "bits that the laws cost, as the verifier counts them, and the words mended and broken.",
  schema: z.object({ edits: z.string().max(20_000).describe(EDIT_NOTATION) }),
  run({ edits }, context) {
    const trial = tryEdits(context, edits);
    return { ...reportOf(context, trial), heldOut: heldOutEffect(context, trial.after) };
  },
});
