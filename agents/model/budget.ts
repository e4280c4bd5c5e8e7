import type { Usage } from "../../traces/events.ts";

const PIECE = /[A-Za-z]{1,7}|\d{1,2}|[!-/:-@[-`{-~]{1,2}|\n+|[^\s!-~]/gu;

/** For a server that counts none. Four characters to a token, the usual rule, is far too few for IPA and numbers. */
export function estimatedTokens(texts: readonly string[]): number {
  const pieces = texts.join("\n").match(PIECE) ?? [];
  // Tokenisers cut a letter outside ASCII into its bytes.
  return pieces.reduce((sum, piece) => sum + (piece > "~" ? 2 : 1), 0);
}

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
