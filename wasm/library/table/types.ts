/** `null` is a blank cell. Dates are ISO 8601 text: "2020-03-04" or "2020-03-04T09:30:00". */
export type Column =
  | { name: string; kind: "number"; values: (number | null)[] }
  | { name: string; kind: "text" | "date"; values: (string | null)[] };

export type Kind = Column["kind"];

export interface Table {
  columns: Column[];
  /** What was left out or interpreted, in plain sentences. */
  notices: string[];
  /** Where each row stands in the file, counted from 1 as a spreadsheet shows it. */
  rowNumbers: number[];
  /** Whether the file names its columns. */
  header: boolean;
  /** A workbook's sheets that hold anything. Empty for a text file. */
  sheets: string[];
}

/** Answers to what a file may leave open. A refusal's `field` names the option that settles it. */
export interface ReadOptions {
  /** A label from the Encoding Standard, such as "windows-1252". */
  encoding?: string;
  decimal?: "." | ",";
  dateOrder?: "dmy" | "mdy";
  /** Leaves out rows with too few or too many cells, instead of refusing the file. */
  ragged?: "skip";
  header?: boolean;
  sheet?: string;
  /** Kinds by column name, in place of the detected ones. */
  kinds?: Record<string, Kind>;
  /** Called now and then with the share of the work that is done. */
  onProgress?: (share: number) => void;
}

/** Text, or a workbook's own number. A blank is "". */
export type Cell = string | number;

export interface Line {
  cells: Cell[];
  number: number;
}

/** The rows of a file that hold anything. */
export interface Source {
  /** The first rows, from which the layout is worked out. */
  head: Line[];
  /** Goes through all rows, with the share that is done. May be called again. */
  each(visit: (line: Line, share: number) => void): void;
  /** "" for a workbook or a single column. */
  delimiter: string;
  sheets: string[];
}

export const headRows = 200;
