import { z } from "zod";
import { naturalClasses } from "../src/phonology/classes.ts";
import { segment } from "../src/phonology/segmentation.ts";
import { defineTool } from "./define-tool.ts";

export const naturalClassesTool = defineTool({
  name: "natural_classes",
  description: "Lists the smallest natural classes of the language that hold all the given sounds.",
  schema: z.object({ sounds: z.array(z.string()).min(1).describe("IPA segments, such as p, t, k") }),
  run({ sounds }, { task, hypothesis }) {
    const wanted = sounds.flatMap((sound) => segment(sound));
    const inventory = new Set([...task.segmentsAt(hypothesis, hypothesis.laws.length), ...wanted]);
    return naturalClasses([...inventory])
      .filter(({ members }) => wanted.every((sound) => members.includes(sound)))
      .sort((a, b) => a.members.length - b.members.length)
      .slice(0, 5);
  },
});
