import { InputError } from "./input-error.ts";

/** A fault at one place of a line of rules. `index` counts UTF-16 units from 0, and the message characters from 1. */
export class NotationError extends InputError {
  readonly column: number;

  constructor(
    readonly reason: string,
    readonly text: string,
    readonly index: number,
    readonly line?: number,
  ) {
    const column = [...text.slice(0, index)].length + 1;
    const where = `${line === undefined ? "" : `line ${line}, `}column ${column}`;
    super(`${where}: ${reason}${excerpt(text, index)}`);
    this.column = column;
  }
}

const SHOWN = 60;

function excerpt(text: string, index: number): string {
  const printable = (part: string) => part.replace(/\p{Cc}/gu, " ");
  const before = printable(text.slice(Math.max(0, index - SHOWN), index));
  const indent = " ".repeat([...before.replace(/[\p{M}\p{Cf}]/gu, "")].length);
  return `\n  ${before}${printable(text.slice(index, index + SHOWN))}\n  ${indent}^`;
}

/** Reads the lines of a file in turn, and adds its line to any fault. */
export function forEachLine(text: string, read: (line: string, number: number) => void): void {
  text.split(/\r\n|\r|\n/).forEach((line, at) => {
    try {
      read(line, at + 1);
    } catch (error) {
      throw error instanceof NotationError
        ? new NotationError(error.reason, line, error.index, at + 1)
        : error;
    }
  });
}
