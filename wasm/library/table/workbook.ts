import { strFromU8, Unzip, UnzipInflate, type Unzipped, unzipSync, zipSync } from "fflate";
import readXlsxFile from "read-excel-file/universal";
import { TrefoilError } from "../error.ts";
import { limits } from "../generated/limits.ts";
import { isFilled } from "./cells.ts";
import { isoDate } from "./dates.ts";
import { ChoiceError, checkShape, megabytes, quote } from "./refusals.ts";
import { type Cell, headRows, type Line, type Source } from "./types.ts";

const isXml = ({ name }: { name: string }): boolean => /\.xml(\.rels)?$/.test(name);
const sheetRows = 1_048_576;

function checkInflated(size: number, most: number): void {
  if (size <= most) return;
  const message = `The workbook inflates past its limit of ${megabytes(most)}. Save the sheet as CSV.`;
  throw new TrefoilError("limit", "file", message);
}

/** The archive's XML. Its stated size is checked first, and then that it keeps to that size. */
function inflate(bytes: Uint8Array): Unzipped {
  const most = Math.min(4 * limits.fileBytes, 10e6 + 100 * bytes.length);
  let stated = 0;
  unzipSync(bytes, {
    filter(file) {
      if (isXml(file)) stated += file.originalSize;
      return false;
    },
  });
  checkInflated(stated, most);

  let actual = 0;
  const trial = new Unzip((file) => {
    file.ondata = (_, chunk) => {
      actual += chunk?.length ?? 0;
    };
    if (isXml(file)) file.start();
  });
  trial.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += 8192) {
    trial.push(bytes.subarray(at, at + 8192));
    checkInflated(actual, stated);
  }
  return unzipSync(bytes, { filter: isXml });
}

/** A sheet is read as a full rectangle, so one far cell can ask for billions of blanks. */
function checkExtents(files: Unzipped): void {
  let earlier = 0;
  for (const xml of Object.values(files)) {
    let [rows, columns] = [0, 0];
    for (const [, letters, row, empty] of strFromU8(xml).matchAll(
      /\sr\s?=\s?["']([A-Za-z]*)([^"'<>]{1,30})["'](?=([^<>]{0,80}\/>)?)/g,
    )) {
      if (Number(row) > sheetRows) checkShape(Number(row), 1);
      if (empty || !letters) continue;
      let column = 0;
      for (let k = 0; k < letters.length; k++) column = column * 26 + letters.charCodeAt(k) - 64;
      [rows, columns] = [Math.max(rows, Number(row) || 0), Math.max(columns, column)];
      checkShape(rows - headRows, columns);
    }
    earlier += rows * columns;
    if (earlier > limits.cells) checkShape(earlier / limits.columns, limits.columns);
  }
}

function toCell(value: unknown): Cell {
  if (typeof value === "number" || typeof value === "string") return value;
  if (value instanceof Date) return isoDate(Math.round(value.getTime() / 1000) * 1000);
  return value === null ? "" : String(value).toUpperCase();
}

async function readSheets(bytes: Uint8Array): Promise<{ name: string; lines: Line[] }[]> {
  try {
    const files = inflate(bytes);
    checkExtents(files);
    // Stored without compression, the checked parts are all that the reader can see.
    const sheets = await readXlsxFile(zipSync(files, { level: 0 }).buffer as ArrayBuffer);
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      lines: data
        .map((row, i) => ({ cells: row.map(toCell), number: i + 1 }))
        .filter(({ cells }) => cells.some(isFilled)),
    }));
  } catch (error) {
    if (error instanceof TrefoilError) throw error;
    const message = "The file is damaged, or is not an .xlsx workbook. Save it as .xlsx or CSV.";
    throw new TrefoilError("type", "file", message);
  }
}

/** The rows of the sheet named `wanted`, or else of the first sheet that holds anything. */
export async function workbookSource(bytes: Uint8Array, wanted?: string): Promise<Source> {
  const filled = (await readSheets(bytes)).filter(({ lines }) => lines.length > 0);
  const sheets = filled.map(({ name }) => name);
  if (wanted !== undefined && !sheets.includes(wanted)) {
    const choices = sheets.map((name) => ({ value: name, label: name }));
    throw new ChoiceError("range", "sheet", `No sheet ${quote(wanted)} holds data.`, choices);
  }
  const lines = filled.find(({ name }) => name === (wanted ?? name))?.lines ?? [];
  return {
    head: lines.slice(0, headRows),
    each(visit) {
      for (const [i, line] of lines.entries()) visit(line, i / lines.length);
    },
    delimiter: "",
    sheets,
  };
}
