import { strToU8, zipSync } from "fflate";

const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

export const cellXml = (address: string, value: string | number) =>
  typeof value === "number"
    ? `<c r="${address}"><v>${value}</v></c>`
    : `<c r="${address}" t="inlineStr"><is><t xml:space="preserve">${value}</t></is></c>`;

export const rowsXml = (rows: (string | number)[][]) =>
  rows
    .map(
      (cells, i) =>
        `<row r="${i + 1}">${cells.map((cell, j) => cellXml("ABCDEF"[j]! + (i + 1), cell)).join("")}</row>`,
    )
    .join("");

/** The least that a spreadsheet accepts as a workbook, from the XML of each sheet's rows. */
export function xlsx(sheets: Record<string, string>): Uint8Array {
  const each = (xml: (name: string, id: number) => string) =>
    Object.keys(sheets)
      .map((name, i) => xml(name, i + 1))
      .join("");
  const files = {
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONS}"><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id}" r:id="rId${id}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, id) => `<Relationship Id="rId${id}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, i) => [
        `xl/worksheets/sheet${i + 1}.xml`,
        `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])), {
    level: 1,
  });
}
