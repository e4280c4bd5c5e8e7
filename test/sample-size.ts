/** The costly property tests try a third of their cases by default. CI sets SAMPLE_SCALE to 1, and you may set it higher. */
export const sampleSize = (cases: number) => Math.ceil(cases * Number(process.env.SAMPLE_SCALE ?? 1 / 3));
