import { TrefoilError } from "../error.ts";
import { limits } from "../generated/limits.ts";

export interface Choice {
  value: string | number;
  label: string;
}

/** A refusal that the reader can settle, by setting the option `field` to one of the `choices`. */
export class ChoiceError extends TrefoilError {
  readonly choices: Choice[];

  constructor(code: string, field: string, message: string, choices: Choice[]) {
    super(code, field, message);
    this.choices = choices;
  }
}

const whole = (amount: number): string => amount.toLocaleString("en");

/** "1 row", "1,200 rows". */
export const count = (amount: number, noun: string): string =>
  `${whole(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** A piece of a person's file, short enough for a message. */
export function quote(cell: string | number): string {
  const text = String(cell);
  return `“${text.length > 40 ? `${text.slice(0, 39)}…` : text}”`;
}

/** "row 4", "rows 4, 9, 12 and 8 more". */
export function listRows(numbers: readonly number[]): string {
  const rest = numbers.length - 5;
  const first = numbers.slice(0, 5).join(", ");
  return `row${numbers.length > 1 ? "s" : ""} ${first}${rest > 0 ? ` and ${whole(rest)} more` : ""}`;
}

export const megabytes = (bytes: number): string => `${whole(Math.ceil(bytes / 1e6))} MB`;

export function checkFileSize(bytes: number): void {
  if (bytes <= limits.fileBytes) return;
  const sizes = `${megabytes(bytes)}; the limit is ${megabytes(limits.fileBytes)}`;
  throw new TrefoilError("limit", "file", `The file has ${sizes}.`);
}

export function checkShape(rows: number, columns: number): void {
  const amounts = { columns, rows, cells: rows * columns };
  for (const field of ["columns", "rows", "cells"] as const) {
    if (amounts[field] <= limits[field]) continue;
    const message = `The table has more ${field} than the limit of ${whole(limits[field])}.`;
    throw new TrefoilError("limit", field, message);
  }
}
