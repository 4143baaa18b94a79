import { times } from "../../data/arrays.ts";

export type Cell = string | number | null;

/** Rows that may be made only when they are asked for. An array will do. */
export interface CsvRows {
  readonly length: number;
  at(i: number): readonly Cell[] | undefined;
}

/** A table to save. */
export interface CsvTable {
  header: string[];
  rows: CsvRows;
}

export function firstRows(rows: CsvRows, count = Infinity): Cell[][] {
  return times(Math.min(count, rows.length), (i) => [...(rows.at(i) ?? [])]);
}

/** Text that a spreadsheet would run as a formula. A number with a sign is none. */
const formula = /^(?![-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$)(?:\s*[-+=@＝＋－＠]|[\t\r])/i;

function written(cell: Cell): string | number {
  if (typeof cell !== "string") return Number.isFinite(cell) ? (cell as number) : "";
  const text = formula.test(cell) ? `'${cell}` : cell;
  return text !== cell || /[",;\t\r\n]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** CSV with every digit. It opens with a byte-order mark, without which Excel garbles accents. */
export function* csvLines({ header, rows }: CsvTable): Generator<string> {
  yield `\ufeff${header.map(written).join()}\r\n`;
  for (let i = 0; i < rows.length; i++) yield `${rows.at(i)?.map(written).join()}\r\n`;
}
