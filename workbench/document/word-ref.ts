/** A word by what lasts through edits of the table. */
export interface WordRef {
  readonly row: string;
  /** Its language, or in a table of inflections its column. */
  readonly language: string;
  /** In a family, its cognate set. Otherwise which of the row's words it is, where a row has several morphemes. */
  readonly set?: string;
  readonly part?: number;
}

export const wordId = ({ row, language, set, part = 0 }: WordRef) =>
  JSON.stringify([language, set ?? row, part]);
