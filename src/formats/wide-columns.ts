import { asideUnder } from "./asides.ts";
import { isMissing } from "./cell.ts";
import { type HeadedTable, headingOf, nameKey } from "./header.ts";
import { isStarred, type Language } from "./lexicon.ts";
import { areAlike } from "./likeness.ts";

/** A column of a table with a row for each cognate set or meaning. */
export interface Column extends Language {
  readonly at: number;
  /** The columns with this language's own cognate classes, and with its own marks of loans. */
  readonly classesAt?: number;
  readonly marks: readonly { readonly at: number; readonly heading: string }[];
}

const SAMPLE_ROWS = 200;

export function widthOf({ header, rows }: HeadedTable): number {
  if (header) return header.length;
  const widths = rows.slice(0, SAMPLE_ROWS).map(({ cells }) => cells.length);
  return widths.sort((a, b) => a - b)[widths.length >> 1] ?? 0;
}

/** The first cells of a column that hold something, however far down they are. */
function sampleOf({ rows }: HeadedTable, at: number): string[] {
  const sample: string[] = [];
  for (const { cells } of rows)
    if (cells[at] && !isMissing(cells[at]) && sample.push(cells[at].trim()) === SAMPLE_ROWS) break;
  return sample;
}

/** Whether a column has words like those of another in a third of their rows. */
function resemblesAny(
  { rows }: HeadedTable,
  at: number,
  others: readonly { readonly at: number }[],
): boolean {
  const sample = rows.slice(0, 10 * SAMPLE_ROWS);
  return others
    .slice(0, SAMPLE_ROWS)
    .some((other) => other.at !== at && areAlike(sample, at, other.at, 1 / 3));
}

const isTranscribed = (sample: readonly string[]) =>
  4 * sample.filter((cell) => /[æðŋθ\u0250-\u02ff]|^\S{1,2}(?: \S{1,2}){2,}$/u.test(cell)).length >
  sample.length;

export const noLanguageIn = ({ name }: Language): string => `Found no language in column ${name}`;

/** What a heading adds to the name of a language, as `Tongan loan` does. */
function additionTo(language: string, title: string): string | undefined {
  const [name, key] = [nameKey(language), nameKey(title)];
  if (name === "" || title === language) return undefined;
  return key.startsWith(name)
    ? key.slice(name.length)
    : key.endsWith(name)
      ? key.slice(0, -name.length)
      : undefined;
}

const namesClasses = (key: string) => /^(?:class|cog|set|)$/u.test(key) || headingOf(key) === "cognacy";

/** The columns that hold anything, each with what its heading or its forms show it to be, and which has the glosses. */
export function columnsOf(table: HeadedTable): { columns: Column[]; glossAt?: number } {
  const { header, notices } = table;
  const all = Array.from({ length: widthOf(table) }, (_, at) => {
    const [title, sample] = [header?.[at] ?? "", sampleOf(table, at)];
    const holdsOnly = (cell: RegExp) => sample.length > 0 && sample.every((text) => cell.test(text));
    const heading = title === "" ? undefined : headingOf(title);
    return {
      at,
      title,
      sample,
      heading,
      wordless: holdsOnly(/^\P{L}*$/u),
      quoted: holdsOnly(/^['‘“].*['’”]$/u),
    };
  }).filter(({ title, sample }) => title !== "" || sample.length > 0);
  type Found = (typeof all)[number];

  // `no` and `id` are also the codes of languages.
  const isCode = ({ at, title, sample }: Found) =>
    /^(?:no|id|nr)$/iu.test(title) &&
    !sample.some((cell) => /\d/u.test(cell)) &&
    resemblesAny(
      table,
      at,
      all.filter(({ heading }) => !heading),
    );
  const descriptive = new Set(
    all.filter((column) => ["gloss", "id", "other", "cognacy"].includes(column.heading!) && !isCode(column)),
  );
  const isDescriptive = (column: Found) => descriptive.has(column);
  const worded = all.filter(
    (column) => !column.wordless && !column.quoted && !isDescriptive(column) && (!header || column.title),
  );
  const annotates = (language: Found, { title, wordless }: Found) => {
    const addition = additionTo(language.title, title);
    if (addition === undefined) return undefined;
    if (namesClasses(addition) && (wordless || addition !== "")) return "classes";
    return asideUnder(addition, "loan") ? "marks" : undefined;
  };
  // Comparing every two headings would take too long in a table of thousands.
  const near = (column: Found) =>
    all.filter(({ at }) => all.length < SAMPLE_ROWS || Math.abs(at - column.at) < 4);
  const spoken = worded.filter(
    (column) => !near(column).some((other) => worded.includes(other) && annotates(other, column)),
  );

  // `Word` or `English` beside two languages or more says what their words mean.
  const labelled = all.find(({ heading }) => heading === "gloss");
  const named = spoken.filter(({ heading }) => heading !== "form");
  const glosses = spoken.filter(({ at, title, heading, sample }) => {
    if (heading === "form") return named.filter((other) => other.heading === undefined).length > 1;
    // English is a language where it is transcribed or has relatives.
    const mayBeGlosses = !labelled && named.length > 2 && nameKey(title) === "english";
    return mayBeGlosses && !isTranscribed(sample) && !resemblesAny(table, at, named);
  });
  const languages = spoken.filter((column) => !glosses.includes(column));
  for (const { title } of glosses)
    notices.add(`Read ${title} as glosses, not as a language`, undefined, "--to can name it as one.");
  const unnamed = all.find(({ title, wordless }) => header && title === "" && !wordless);

  const following = ({ at }: Found) =>
    all.find((next) => next.at === at + 1 && next.wordless && header && namesClasses(nameKey(next.title)));
  const allFollowed = languages.length > 1 && languages.every(following);
  // "Source" is a citation, unless it stands against a target.
  const hasTarget = all.some(({ title }) => /^target$/iu.test(title));
  const roleOf = (column: Found): Language["role"] => {
    if (column.heading === "reflex") return "daughter";
    if (column.heading === "protoform" || isStarred(column.sample)) return "ancestor";
    if (hasTarget && /^source$/iu.test(column.title)) return "ancestor";
    return languages.includes(column) ? undefined : "aside";
  };
  const columns = all.map((column): Column => {
    const beside = (kind: string) =>
      near(column).filter((other) => languages.includes(column) && annotates(column, other) === kind);
    return {
      at: column.at,
      name: column.title || String(column.at + 1),
      aliases: [String(column.at + 1)],
      role: worded.includes(column) && !spoken.includes(column) ? "aside" : roleOf(column),
      classesAt: (
        beside("classes")[0] ?? (allFollowed && languages.includes(column) ? following(column) : undefined)
      )?.at,
      marks: beside("marks").map(({ at, title }) => ({ at, heading: additionTo(column.title, title)! })),
    };
  });
  const glossAt = (labelled ?? glosses[0] ?? all.find(({ quoted }) => quoted) ?? unnamed)?.at;
  const used = new Set([
    glossAt,
    ...glosses.map(({ at }) => at),
    ...columns.flatMap(({ classesAt, marks }) => [classesAt, ...marks.map(({ at }) => at)]),
  ]);
  for (const [nth, { at, role }] of columns.entries())
    if (
      header &&
      role === "aside" &&
      !used.has(at) &&
      !isDescriptive(all[nth]!) &&
      (all[nth]!.title || !all[nth]!.wordless)
    )
      notices.add(noLanguageIn(columns[nth]!));
  return { columns, glossAt };
}
