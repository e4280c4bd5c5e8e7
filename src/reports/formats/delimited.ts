import Papa from "papaparse";

/** The byte order mark tells Excel that it is UTF-8, and an apostrophe disarms a formula. */
export const delimited = (rows: (string | number)[][], delimiter: string): string =>
  `\uFEFF${Papa.unparse(rows, { delimiter, escapeFormulae: /^\s*[=+\-@]/ })}\r\n`;
