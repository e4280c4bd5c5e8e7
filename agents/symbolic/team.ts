import type { Team } from "../contracts.ts";
import { symbolicCoder } from "./coder.ts";
import { symbolicPlanner } from "./planner.ts";

/** The default: no key, no network, and the same answer for the same seed. */
export const symbolicTeam = (): Team => ({ planner: symbolicPlanner, coders: [symbolicCoder] });
