import { InvalidArgumentError } from "commander";

/** Parses an option's value as a number that `accepts` allows. */
export const numberThat = (wanted: string, accepts: (value: number) => boolean) => (text: string) => {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (!Number.isFinite(value) || !accepts(value)) throw new InvalidArgumentError(`It must be ${wanted}.`);
  return value;
};

export const wholeNumber = (least: number) =>
  numberThat(`a whole number, ${least} or more`, (value) => Number.isSafeInteger(value) && value >= least);

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
