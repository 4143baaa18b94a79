import type { MergeRange, Sheet } from "hucre";
import { isFilled, sortOf } from "../cells.ts";
import { isoDate } from "../dates.ts";
import { checkShape, count, listRows } from "../refusals.ts";
import { numbered, sourceOf } from "../sources.ts";
import { type Cell, headRows, type Source } from "../types.ts";

// A workbook's sheet as rows: what its formats, merged cells and formulas mean for a table.

const [hour, day] = [3_600_000, 86_400_000];

/** "A" for 0, "AA" for 26. */
const letters = (j: number): string =>
  (j >= 26 ? letters(Math.floor(j / 26) - 1) : "") + String.fromCharCode(65 + (j % 26));

/** A time or a duration is stored as a date just after the workbook's day 0, in 1899 or in 1904. */
function hoursOf(value: unknown): number | undefined {
  if (typeof value === "string") {
    const [, h, m, s] = /^(\d\d):(\d\d):(\d\d(?:\.\d+)?)$/.exec(value) ?? [];
    return h ? Number(h) + Number(m) / 60 + Number(s) / 3600 : undefined;
  }
  if (!(value instanceof Date)) return undefined;
  const since = [Date.UTC(1899, 11, 31), Date.UTC(1904, 0, 1)].map(
    (zero) => value.getTime() - zero,
  );
  const time = since.find((milliseconds) => milliseconds >= 0 && milliseconds < 59 * day);
  return time === undefined ? undefined : time / hour;
}

/** The columns that hold times and no dates. */
function timeColumns(rows: Sheet["rows"], width: number): boolean[] {
  return Array.from({ length: width }, (_, j) => {
    const isDate = (value: unknown): boolean =>
      value instanceof Date && hoursOf(value) === undefined;
    const some = rows.slice(0, headRows).some((row) => hoursOf(row[j]) !== undefined);
    return some && !rows.some((row) => isDate(row[j]));
  });
}

function toCell(value: unknown): Cell {
  if (typeof value === "number") return Number.isFinite(value) ? value : "";
  if (typeof value === "string") return value;
  if (!(value instanceof Date)) return String(value ?? "").toUpperCase();
  return Number.isNaN(value.getTime()) ? "" : isoDate(Math.round(value.getTime() / 1000) * 1000);
}

/** A cell merged downward holds for each of its rows, and one merged across heads the names below it. */
function unmerge(rows: Cell[][], merges: MergeRange[]): void {
  const isNames = (row: Cell[] = []): boolean =>
    row.filter(isFilled).length > 1 && row.every((cell) => sortOf(cell) !== "value");
  const firstData = rows.findIndex(
    (row) =>
      row.filter((cell) => sortOf(cell) === "value").length > 0 && row.filter(isFilled).length > 1,
  );
  const groups = merges.filter(
    ({ startRow, endRow, startCol, endCol }) =>
      endCol > startCol &&
      endRow === firstData - 2 &&
      isNames(rows[endRow + 1]) &&
      // A title spans all of the names.
      rows[endRow + 1].some(
        (cell, j) =>
          (j < startCol || j > endCol) && (isFilled(cell) || isFilled(rows[startRow][j])),
      ),
  );
  for (const { startRow, endRow, startCol } of merges) {
    const value = rows[startRow]?.[startCol] ?? "";
    for (let i = startRow + 1; i <= endRow && i < rows.length; i++) rows[i][startCol] = value;
  }
  if (groups.length === 0) return;
  const [above, names] = [rows[firstData - 2], rows[firstData - 1]];
  for (const { startCol, endCol } of groups) above.fill(above[startCol], startCol, endCol + 1);
  for (const [j, group] of above.entries())
    if (group !== names[j]) names[j] = `${group} ${names[j]}`.trim();
  above.fill("");
}

function noticesOf({ cells, rowDefs, columns = [] }: Sheet, times: boolean[]): string[] {
  const named = (indices: number[]): string =>
    `olumn${indices.length > 1 ? "s" : ""} ${indices.slice(0, 8).map(letters).join(", ")}`;
  const where = (flags: unknown[]): number[] => flags.flatMap((flag, j) => (flag ? [j] : []));
  const unsaved = [...(cells ?? [])].filter(
    ([, cell]) => cell.formula !== undefined && cell.value === null,
  );
  const formulaColumns = [...new Set(unsaved.map(([place]) => Number(place.split(",")[1])))];
  const hiddenRows = [...(rowDefs ?? [])].filter(([, row]) => row.hidden).map(([i]) => i + 1);
  const hiddenColumns = where(columns.slice(0, times.length).map((column) => column?.hidden));
  return [
    unsaved.length > 0 &&
      `C${named(formulaColumns)}: ${count(unsaved.length, "formula")} saved without a result, and so blank. Open the workbook in a spreadsheet program and save it again.`,
    hiddenRows.length > 0 &&
      `Used ${listRows(hiddenRows)}, hidden or filtered out in the workbook.`,
    hiddenColumns.length > 0 && `Read c${named(hiddenColumns)}, hidden in the workbook.`,
    times.includes(true) && `C${named(where(times))}: read times as numbers of hours.`,
  ].filter((notice) => notice !== false);
}

export function sheetSource(sheet: Sheet): Source {
  const width = sheet.rows.reduce(
    (most, row) => Math.max(most, row.findLastIndex((cell) => cell !== null) + 1),
    0,
  );
  checkShape(sheet.rows.length - headRows, width);
  const times = timeColumns(sheet.rows, width);
  const rows = sheet.rows.map((row) =>
    times.map((isTime, j) => (isTime ? hoursOf(row[j]) : undefined) ?? toCell(row[j])),
  );
  if (sheet.merges?.length) unmerge(rows, sheet.merges);
  const lines = numbered(rows).filter(({ cells }) => cells.some(isFilled));
  const units = times.map((isTime) => (isTime ? "h" : null));
  return sourceOf(lines, { notices: noticesOf(sheet, times), facts: { units } });
}
