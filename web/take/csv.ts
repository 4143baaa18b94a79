import Papa from "papaparse";

export type Cell = string | number | null;

/** A table to save. */
export interface Sheet {
  header: string[];
  rows: Cell[][];
}

/** Text that a spreadsheet would run as a formula. A number with a sign is none. */
const formula = /^(?![-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$)(?:\s*[-+=@＝＋－＠]|[\t\r])/i;

/** CSV with every digit. It opens with a byte-order mark, without which Excel garbles accents. */
export function toCsv({ header, rows }: Sheet): string {
  const finite = (cell: Cell): Cell =>
    typeof cell === "number" && !Number.isFinite(cell) ? null : cell;
  const text = Papa.unparse([header, ...rows.map((row) => row.map(finite))], {
    escapeFormulae: formula,
    quotes: (cell) => typeof cell === "string" && /[;\t]/.test(cell),
  });
  return `\ufeff${text}\r\n`;
}
