import { save } from "../../cli/verner.ts";

/** Saves a table whose cells are parted by spaces and whose rows by semicolons. `_` is an empty cell. */
export const tableFile = (text: string) =>
  save(
    "table.tsv",
    text
      .split(";")
      .map((row) => `${row.trim().replaceAll(/ +/g, "\t").replaceAll("_", "")}\n`)
      .join(""),
  );

/** Model-compiled, as are all the tables of these tests. */
export const DEVOICING = `nominative genitive; xlep xleba; zup zuba; sat sada; ɡot ɡoda; ɡlas ɡlaza; snek sneɡa;
  sup supa; brat brata; nos nosa; sok soka; dom doma; sin sina; mir mira`;

export const joined = (forms: readonly (string | null)[]) =>
  forms.map((form) => form?.replaceAll(" ", "") ?? null);
