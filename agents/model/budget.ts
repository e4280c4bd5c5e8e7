import type { Usage } from "../../traces/events.ts";

/** The tokens that all the models of one search may use between them. */
export class TokenBudget {
  constructor(private left: number) {}

  spend({ inputTokens, outputTokens }: Usage): void {
    this.left -= inputTokens + outputTokens;
  }

  get exhausted(): boolean {
    return this.left <= 0;
  }
}
