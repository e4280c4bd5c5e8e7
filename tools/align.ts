import { z } from "zod";
import { align } from "../src/phonology/alignment.ts";
import { segment } from "../src/phonology/segmentation.ts";
import { defineTool } from "./define-tool.ts";

export const alignTool = defineTool({
  name: "align",
  description: "Aligns two forms segment by segment. Returns columns [from, to], with null for a gap.",
  schema: z.object({ from: z.string().max(400), to: z.string().max(400) }),
  run: ({ from, to }) => align(segment(from), segment(to)),
});
