import { strToU8, zipSync } from "fflate";

const relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

function cell(value, address) {
  if (value === null) return "";
  if (typeof value === "string") {
    return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
  }
  // A spreadsheet counts days from 30 December 1899, and marks a date only by its style.
  if (value instanceof Date) return `<c r="${address}" s="1"><v>${value / 864e5 + 25569}</v></c>`;
  return `<c r="${address}"><v>${value}</v></c>`;
}

function sheetData(rows) {
  const row = (cells, i) =>
    `<row r="${i + 1}">${cells.map((value, j) => cell(value, String.fromCharCode(65 + j) + (i + 1))).join("")}</row>`;
  return rows.map(row).join("");
}

/** The bytes of an .xlsx file. Each sheet is rows of cells, or the XML of its rows. */
export function workbook(sheets) {
  const names = Object.keys(sheets);
  const each = (write) => names.map(write).join("");
  const files = {
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": `<Relationships><Relationship Id="w" Type="${relation}/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
    "xl/workbook.xml": `<workbook xmlns:r="${relation}"><sheets>${each((name, k) => `<sheet name="${name}" sheetId="${k + 1}" r:id="s${k}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, k) => `<Relationship Id="s${k}" Type="${relation}/worksheet" Target="worksheets/sheet${k}.xml"/>`)}<Relationship Id="t" Type="${relation}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
  };
  for (const [k, rows] of Object.values(sheets).entries()) {
    const xml = typeof rows === "string" ? rows : sheetData(rows);
    files[`xl/worksheets/sheet${k}.xml`] = `<worksheet><sheetData>${xml}</sheetData></worksheet>`;
  }
  const encoded = Object.entries(files).map(([path, xml]) => [path, strToU8(xml)]);
  return zipSync(Object.fromEntries(encoded), { level: 1 });
}
