import cascade from "../prompts/cascade.md?raw";
import goal from "../prompts/goal.md?raw";
import law from "../prompts/law.md?raw";
import lawShort from "../prompts/law-short.md?raw";
import plan from "../prompts/plan.md?raw";
import planRepair from "../prompts/plan-repair.md?raw";
import repairBroken from "../prompts/repair-broken.md?raw";
import repairFailed from "../prompts/repair-failed.md?raw";
import restrictions from "../prompts/restrictions.md?raw";

const TEMPLATES = {
  cascade,
  goal,
  law,
  "law-short": lawShort,
  plan,
  "plan-repair": planRepair,
  "repair-broken": repairBroken,
  "repair-failed": repairFailed,
  restrictions,
};

/** A file of agents/prompts/ with its `{{slots}}` filled. It is one pass, so no word can fill a slot itself. */
export const promptFrom = (name: keyof typeof TEMPLATES, slots: Readonly<Record<string, string>> = {}) =>
  TEMPLATES[name].replace(/\{\{(\w+)\}\}/g, (_, slot: string) => slots[slot]!).trimEnd();
