import edits from "../prompts/edits.md?raw";
import law from "../prompts/law.md?raw";
import lawShort from "../prompts/law-short.md?raw";
import plan from "../prompts/plan.md?raw";
import restrictions from "../prompts/restrictions.md?raw";
import review from "../prompts/review.md?raw";
import verdicts from "../prompts/verdicts.md?raw";

const TEMPLATES = { edits, law, "law-short": lawShort, plan, restrictions, review, verdicts };

/** A file of agents/prompts/ with its `{{slots}}` filled. It is one pass, so no word can fill a slot itself. */
export const promptFrom = (
  name: keyof typeof TEMPLATES,
  slots: Readonly<Record<string, string | number>> = {},
) => TEMPLATES[name].replace(/\{\{(\w+)\}\}/g, (_, slot: string) => String(slots[slot])).trimEnd();

/** The slot that tells a coder which laws a task refuses. */
export const restrictionsPart = (refusals: readonly string[]) =>
  refusals.length > 0
    ? `\n${promptFrom("restrictions", { restrictions: `- ${refusals.join("\n- ")}` })}\n`
    : "";
