/** Bits to say which sound an error puts in its place, beside the bits to say where it falls. */
const ERROR_BITS = 6.5;
/** At a price of 0, length only breaks ties. */
const TIE_BREAK = 0.002;

/**
 * The description length of a list, given its laws. Errors are cheap to list where there are many and dear
 * where there are few, so two words can establish a law in a clean list and not in one full of loans.
 */
export class Cost {
  /** `size` counts the segments of the reflexes. */
  constructor(
    private readonly size: number,
    private readonly rulePrice: number,
  ) {}

  of(error: number, lawBits: number): number {
    return this.rulePrice === 0
      ? error + TIE_BREAK * lawBits
      : this.ofErrors(error) + this.rulePrice * lawBits;
  }

  /** How much error one bit of a law must take away, for a law that mends a word or two. */
  bit(error: number): number {
    if (this.rulePrice === 0) return TIE_BREAK;
    const from = Math.max(error, 2);
    return (2 * this.rulePrice) / (this.ofErrors(from) - this.ofErrors(from - 2));
  }

  private ofErrors(error: number): number {
    return error < 1e-9 ? 0 : error * (ERROR_BITS + Math.log2(1 + this.size / error));
  }
}
