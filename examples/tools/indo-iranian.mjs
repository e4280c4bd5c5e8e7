// A family's own sound class. No feature unites r, u, k and i, but in Indo-Iranian they act as one.
import { defineTool, z } from "verner";

export default defineTool({
  name: "indo_iranian",
  description: "Lists the sound classes that matter in Indo-Iranian.",
  provides: "classes",
  schema: z.object({}),
  run: () => [{ name: "RUKI", members: ["r", "r̩", "u", "uː", "k", "i", "iː", "eː", "oː"] }],
});
