import { describe, expect, it, test } from "vitest";
import { textSource } from "../../../src/formats/source.ts";
import { readParadigm } from "../../../src/problems/paradigm/read.ts";

const read = (text: string, options = {}) => readParadigm(textSource("table.txt", text), options);
const formsIn = async (text: string, options = {}) =>
  (await read(text, options)).paradigm.rows.map(({ forms }) => forms.map((form) => form?.join(" ") ?? null));

describe("reading a table of inflections", () => {
  const FORMS = [
    ["k l u p", "k l u b i"],
    [null, "d o m i"],
    ["n o s", null],
  ];

  it.each([
    ["tabs", "sg\tpl\nklup\tklubi\n\tdomi\nnos\t\n"],
    ["segments", "sg\tpl\nk l u p\tk l u b i\n\td o m i\nn o s\t"],
    ["a spreadsheet's CSV", '\ufeffSingular;Plural;;\r\nklup;"klubi";;\r\n-;domi;;\r\n;;;\r\nnos;—;;\r\n'],
    [
      "a title, glosses and hyphens",
      "Nouns\ngloss\tsg\tpl\nclub\tklup\tklub-i\nhouse\t\tdom-i\nnose\tnos\t\n",
    ],
    ["affixes as headings", "-∅\t-ɪ\nklup\tklubi\n\tdomi\nnos\t\n"],
    ["no header", "k l u p\tk l u b i\n\td o m i\nn o s\t\n"],
  ])("reads %s", async (_, text) => expect(await formsIn(text)).toEqual(FORMS));

  it("takes the first row as forms when told to", async () =>
    expect(await formsIn("klup\tklubi\n\tdomi\nnos\t\n", { header: false })).toEqual(FORMS));

  it("keeps glosses and lines", async () => {
    const { paradigm } = await read("\tsg\tpl\nclub\tklup\tklubi\n");
    expect(paradigm).toMatchObject({ columns: ["sg", "pl"], rows: [{ gloss: "club", line: 2 }] });
  });

  it("says which rows and columns have no form", async () => {
    const { notices } = await read("sg\tpl\tgloss\nklup\t\tclub\n\t\thouse\n");
    expect(notices).toEqual([expect.stringMatching(/no stem: line 3/), expect.stringMatching(/under pl/)]);
  });

  it.each([
    ["a short row", "a\tb\tc\nka\tki\tku\nta\tti\npa\tpi\tpu\n", /ragged.*line 3 has 2 cells/],
    ["a long row", "a\tb\nka\tki\nta\tti\ttu\n", /ragged.*line 3 has 3 cells/],
    ["a header alone", "sg\tpl\n", /no row with a form/],
    ["missing forms alone", "sg\tpl\n-\t-\n", /no row with a form/],
    ["too many forms", `sg\tpl\n${"ka\tki\n".repeat(2501)}`, /over the limit of 5,000/],
  ])("refuses %s", (_, text, cause) => expect(read(text)).rejects.toThrow(cause));
});

test("a table without a header loses no row in silence", async () => {
  const read = (text: string) =>
    readParadigm({ name: "t.tsv", bytes: Buffer.from(text), sibling: async () => undefined });
  const body = "trup\ttrupi\ndom\tdomi\nsat\tsadi\n";
  expect((await read(`klup\tklubi\n${body}`)).paradigm.rows).toHaveLength(4);
  expect(await read(`singular\tplural\n${body}`)).toMatchObject({
    paradigm: { columns: ["singular", "plural"] },
    notices: [],
  });
  expect((await read(`jeden\tmnogo\n${body}`)).notices).toEqual([expect.stringContaining("--no-header")]);
});
