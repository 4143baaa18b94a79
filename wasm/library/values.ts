import { TrefoilError } from "./error.ts";
import { limits } from "./generated/limits.ts";

/** A row of numbers, plain or typed. `null` is a blank cell. */
export type Row = ArrayLike<number | null>;
export type Rows = readonly Row[];

/** A dense matrix, row by row. NaN is a blank cell. */
export interface Grid {
  rows: number;
  columns: number;
  values: Float64Array | Float32Array;
}

export function isSequence(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function isGrid(value: unknown): value is Grid {
  return typeof value === "object" && ArrayBuffer.isView((value as Grid | null)?.values);
}

/** A sequence holds numbers if its first filled cell is one. */
function isNumeric(value: unknown): value is Row {
  if (!isSequence(value)) return false;
  for (let i = 0; i < value.length; i++) if (value[i] !== null) return typeof value[i] === "number";
  return value.length > 0;
}

/** In the core NaN means blank, so a real NaN or a stray text crosses as infinity, which it refuses. */
function copyRow(row: ArrayLike<unknown>, to: Float64Array, offset: number): void {
  for (let j = 0; j < row.length; j++) {
    const cell = row[j];
    if (typeof cell === "number") to[offset + j] = Number.isNaN(cell) ? Infinity : cell;
    else to[offset + j] = cell === null ? NaN : Infinity;
  }
}

function flatten(rows: ArrayLike<Row>, columns: number, field: string): Float64Array {
  checkCells(rows.length * columns, field);
  const values = new Float64Array(rows.length * columns);
  for (let i = 0; i < rows.length; i++) copyRow(rows[i], values, i * columns);
  return values;
}

function checkCells(cells: number, field: string): void {
  if (cells <= limits.cells) return;
  const [has, most] = [cells, limits.cells].map((count) => count.toLocaleString("en"));
  throw new TrefoilError("limit", field, `${field} has ${has} cells; the limit is ${most}.`);
}

function packSequence(items: ArrayLike<unknown>, field: string, depth: number): unknown {
  if (isNumeric(items)) return flatten([items], items.length, field);
  checkCells(items.length, field);
  const list = Array.from(items);
  const columns = isNumeric(list[0]) ? list[0].length : 0;
  if (columns > 0 && list.every((row): row is Row => isSequence(row) && row.length === columns)) {
    return { rows: list.length, columns, values: flatten(list, columns, field) };
  }
  return list.map((item) => pack(item, field, depth + 1));
}

/** Prepares a value to cross into the core in a few large copies. See convert.hpp. */
export function pack(value: unknown, field = "", depth = 0): unknown {
  if (depth > limits.nesting) {
    throw new TrefoilError(
      "limit",
      field,
      `${field} is nested over ${limits.nesting} levels deep.`,
    );
  }
  if (value === null || value === undefined) return null;
  if (["number", "string", "boolean"].includes(typeof value)) return value;
  if (typeof value !== "object") {
    throw new TrefoilError("type", field, `${field} is a ${typeof value}, not plain data.`);
  }
  if (isSequence(value)) return packSequence(value, field, depth);
  if (isGrid(value) && value.rows * value.columns === value.values.length) return value;
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  if (members.length > limits.keys) {
    throw new TrefoilError(
      "limit",
      field,
      `${field || "The recipe"} has over ${limits.keys} keys.`,
    );
  }
  return new Map(
    members.map(([key, member]) => [key, pack(member, field ? `${field}.${key}` : key, depth + 1)]),
  );
}

/** Row `i` of a grid, without a copy. */
export function rowOf(grid: Grid, i: number): Float64Array | Float32Array {
  return grid.values.subarray(i * grid.columns, (i + 1) * grid.columns);
}

function plainRow(values: ArrayLike<number>, start: number, length: number): (number | null)[] {
  const row = new Array<number | null>(length);
  for (let j = 0; j < length; j++) {
    const cell = values[start + j];
    row[j] = Number.isNaN(cell) ? null : cell;
  }
  return row;
}

/** Turns what the core returns into plain JSON: arrays of rows, with null for a blank. */
export function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return Number.isNaN(value) ? null : value;
  if (Array.isArray(value)) return value.map(plain);
  if (isSequence(value)) return plainRow(value as Float64Array, 0, value.length);
  if (isGrid(value)) {
    const { rows, columns, values } = value;
    return Array.from({ length: rows }, (_, i) => plainRow(values, i * columns, columns));
  }
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plain(member)]));
}
