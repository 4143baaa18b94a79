import { useShownPart } from "../hooks.ts";
import type { Shown } from "../lab.ts";
import { plainIdentity, type TableColumn } from "./columns.ts";
import type { Cell } from "./csv.ts";

/** A column that no network learns from, kept to color and profile by. It has a value for each row. */
export interface DescribingColumn {
  name: string;
  kind: TableColumn["kind"];
  values: Cell[];
}

/** Rows of a file, in the order in which the network has them. */
export interface FileRows {
  /** Where each stands in its file, as a spreadsheet counts. Left out, they are 1, 2, 3 and so on. */
  rowNumbers?: number[];
  rowNames?: (string | null)[];
  describing?: DescribingColumn[];
}

/**
 * What a table is beyond the numbers that a network gets. The page keeps it as `data.table`, so it
 * travels with the data into links, lessons and saved work, and it holds no value of a column that
 * is left out. The engine never sees it.
 */
export interface TableIdentity extends FileRows {
  /** All of the file's columns in its order, those left out too. Generated data has none. */
  columns: TableColumn[];
  /** The network's inputs in its order. `codingOf` leads from each back to its column. */
  inputNames: string[];
  describing: DescribingColumn[];
  leftOutRows: { reason: string; rowNumbers: number[] }[];
  /** Where each row is a picture: its height and width. The inputs are its pixels, line by line. */
  shape?: [number, number];
  /**
   * A second file that is only scored. Its cells are in the recipe's data: the rows that `heldOut`
   * marks, or `testInputs` and `testLabels`. Its rows are counted on after the table's own.
   */
  test?: FileRows & { title: string };
}

const plainIdentities = new WeakMap<object, TableIdentity>();

/** The identity of the data on screen. Built-in and generated data have plain row numbers. */
export function identityOf({ table, data }: Pick<Shown, "table" | "data">): TableIdentity {
  const identity = table ?? plainIdentities.get(data) ?? plainIdentity(data);
  if (!table) plainIdentities.set(data, identity);
  return identity;
}

/** The same for a component, which renders again only for another recipe. */
export function useTableIdentity(): TableIdentity {
  return identityOf({ table: useShownPart("table"), data: useShownPart("data") });
}

/** The file that the network's row comes from, and its index there. Rows count from 0. */
function placeOf(identity: TableIdentity, row: number): [FileRows, number] {
  const own = identity.rowNumbers?.length ?? Infinity;
  return identity.test && row >= own ? [identity.test, row - own] : [identity, row];
}

/** A row's number in its file. Null for a point that was added on the stage. */
export function rowNumber(identity: TableIdentity, row: number): number | null {
  const [{ rowNumbers }, i] = placeOf(identity, row);
  return rowNumbers ? (rowNumbers[i] ?? null) : i + 1;
}

/** A row's own name, if it has one. */
export function givenName(identity: TableIdentity, row: number): string | null {
  const [{ rowNames }, i] = placeOf(identity, row);
  return rowNames?.[i] || null;
}

/** A row's cell in the describing column of this name. */
export function describedAs(identity: TableIdentity, row: number, name: string): Cell {
  const [{ describing }, i] = placeOf(identity, row);
  return describing?.find((column) => column.name === name)?.values[i] ?? null;
}

/** What to call a row: "ford pinto", or else "row 33", "test row 4" or "added point". */
export function rowName(identity: TableIdentity, row: number): string {
  const number = rowNumber(identity, row);
  const word = placeOf(identity, row)[0] === identity ? "row" : "test row";
  return givenName(identity, row) ?? (number === null ? "added point" : `${word} ${number}`);
}
