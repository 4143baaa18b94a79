export type Cell = string | number | null;

/** A table to save. */
export interface Sheet {
  header: string[];
  rows: Cell[][];
}

/** Text that a spreadsheet would run as a formula. A number with a sign is none. */
const formula = /^(?![-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$)(?:\s*[-+=@＝＋－＠]|[\t\r])/i;

function written(cell: Cell): string | number {
  if (typeof cell !== "string") return Number.isFinite(cell) ? (cell as number) : "";
  const text = formula.test(cell) ? `'${cell}` : cell;
  return text !== cell || /[",;\t\r\n]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** CSV with every digit. It opens with a byte-order mark, without which Excel garbles accents. */
export function toCsv({ header, rows }: Sheet): string {
  const lines = [header, ...rows].map((row) => row.map(written).join());
  return `\ufeff${lines.join("\r\n")}\r\n`;
}
