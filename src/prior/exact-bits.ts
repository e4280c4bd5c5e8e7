/**
 * Rounds bits to a multiple of 2⁻²⁰. Sums of those are exact in any order, so a cost does not depend on how its
 * cascade was reached. It also hides the last digit of a power, on which JavaScript engines differ.
 */
export const exactly = (bits: number): number => Math.round(bits * 2 ** 20) / 2 ** 20;
