import { TrefoilError } from "../../../wasm/library/error.ts";
import { dateSuffix } from "../../../wasm/library/table/dates.ts";
import { checkShape, count, listRows, quote } from "../../../wasm/library/table/refusals.ts";
import type { Column, Table } from "../../../wasm/library/table/types.ts";
import type { Grid } from "../../../wasm/library/values.ts";
import { indices } from "../../data/arrays.ts";
import { latitudeFirst } from "./places.ts";
import { manyValues, type Needs, numbersOf, type Plan, type Role, type Series } from "./roles.ts";
import { inTimeOrder } from "./time.ts";

/** A table as a network takes it. */
export interface Coded {
  inputs: Grid;
  inputNames: string[];
  targets: Grid | null;
  targetNames: string[];
  labels: (string | null)[] | null;
  labelName: string | null;
  /** Where each row stands in the person's file. */
  rowNumbers: number[];
  /** Given when the one input is a series, in order of time. */
  series: Omit<Series, "column"> | null;
  notices: string[];
}

/** One number for each row of the table; null for a blank. */
export interface CodedColumn {
  name: string;
  at(row: number): number | null;
}

export function numeric(column: Column): CodedColumn {
  const values = numbersOf(column);
  return { name: column.name + (column.kind === "date" ? dateSuffix : ""), at: (i) => values[i] };
}

/** One-hot coding: 1 in the rows of this category, 0 in all others. */
export function indicator({ name, values }: Column, category: string): CodedColumn {
  return { name: `${name} = ${category}`, at: (i) => Number(String(values[i]) === category) };
}

function inputFeatures(column: Column, notices: string[]): CodedColumn[] {
  if (column.kind !== "text") return [numeric(column)];
  const categories = new Set(column.values);
  if (categories.size > manyValues) {
    const message = `${quote(column.name)} has too many different texts to be an input.`;
    throw new TrefoilError("limit", "inputs", message);
  }
  const blanks = categories.delete(null) ? "; a blank is 0 in all of them" : "";
  const inputs = count(categories.size, "input");
  notices.push(`${quote(column.name)} is coded as ${inputs} of 0 or 1 (one-hot)${blanks}.`);
  return [...categories].sort().map((category) => indicator(column, String(category)));
}

export function gridOf(features: CodedColumn[], rows: number[]): Grid {
  const columns = features.length;
  checkShape(rows.length, columns);
  const values = new Float64Array(rows.length * columns);
  // In blocks of rows, so that the cells being written stay in the cache.
  for (let start = 0; start < rows.length; start += 256) {
    const end = Math.min(rows.length, start + 256);
    for (const [j, { at }] of features.entries()) {
      for (let i = start; i < end; i++) values[i * columns + j] = at(rows[i]) ?? NaN;
    }
  }
  return { rows: rows.length, columns, values };
}

/** Those of `rows` that can be used, with a notice about the others. */
export function usableRows(
  { rowNumbers }: Table,
  rows: number[],
  features: CodedColumn[],
  blanksAllowed: boolean,
  notices: string[],
): number[] {
  const isBlank = (i: number) => (feature: CodedColumn) => feature.at(i) === null;
  const isLost = (i: number): boolean =>
    blanksAllowed ? features.every(isBlank(i)) : features.some(isBlank(i));
  const lost = new Set(rows.filter(isLost));
  const [first] = lost;
  if (first === undefined) return rows;
  const where = listRows([...lost].map((i) => rowNumbers[i]));
  const culprit = quote(features.find(isBlank(first))?.name ?? "");
  const why = blanksAllowed ? "every input is blank" : `a blank cell, first in ${culprit}`;
  if (lost.size === rows.length)
    throw new TrefoilError("missing", "inputs", `No row is left: ${why}.`);
  notices.push(`Left out ${where}: ${why}.`);
  return rows.filter((i) => !lost.has(i));
}

function codeSeries(table: Table, { column, lags, ahead }: Series): Coded {
  if (table.columns[column]?.kind !== "number") {
    throw new TrefoilError("type", "series", "A series needs a column of numbers.");
  }
  for (const [field, value] of Object.entries({ lags, ahead })) {
    if (value === undefined || (Number.isInteger(value) && value >= 1)) continue;
    throw new TrefoilError("range", field, `${quote(field)} must be a whole number from 1 up.`);
  }
  const values = numeric(table.columns[column]);
  const notices: string[] = [];
  const rows = inTimeOrder(table, column, notices);
  const fewest = lags ?? 1;
  if (rows.length <= fewest + ahead) {
    const message = `${count(fewest, "lag")} and ${ahead} ahead need at least ${fewest + ahead + 1} rows.`;
    throw new TrefoilError("shape", "lags", message);
  }
  return {
    inputs: gridOf([values], rows),
    inputNames: [values.name],
    targets: null,
    targetNames: [],
    labels: null,
    labelName: null,
    rowNumbers: rows.map((i) => table.rowNumbers[i]),
    series: { lags, ahead },
    notices,
  };
}

function checkRoles(inputs: Column[], targets: Column[], labels: Column[], needs: Needs): void {
  const refuse = (code: string, field: string, message: string): never => {
    throw new TrefoilError(code, field, message);
  };
  if (inputs.length === 0) refuse("missing", "inputs", "Choose at least one column as an input.");
  if (needs.places && (inputs.length !== 2 || inputs.some(({ kind }) => kind !== "number"))) {
    refuse("shape", "inputs", "Choose two columns of numbers as the coordinates.");
  }
  if (labels.length > 1) refuse("shape", "labels", "Only one column can be the label.");
  if (labels.length && targets.length)
    refuse("shape", "targets", "Choose targets or a label, not both.");
  if (needs.supervised && labels.length + targets.length === 0) {
    refuse("missing", "targets", "Choose a target (a number to predict) or a label (a class).");
  }
  const text = targets.find(({ kind }) => kind === "text");
  if (text)
    refuse("type", "targets", `${quote(text.name)} is text, so it can be a label but no target.`);
}

/** A name that tells each row from the others: its label, and its place in the file if need be. */
export function rowNames({ labels, rowNumbers }: Coded): string[] {
  const unique = new Set(labels).size === rowNumbers.length;
  return rowNumbers.map((row, i) => {
    const label = labels?.[i];
    return !label ? `row ${row}` : unique ? label : `${label}, row ${row}`;
  });
}

/** Turns a table into numbers by a plan, and says which rows it had to leave out. */
export function codeTable(table: Table, plan: Plan, needs: Needs): Coded {
  if (plan.series) return codeSeries(table, plan.series);
  const having = (role: Role): Column[] => table.columns.filter((_, j) => plan.roles[j] === role);
  checkRoles(having("input"), having("target"), having("label"), needs);
  const notices: string[] = [];
  const inputColumns = needs.places ? latitudeFirst(having("input")) : having("input");
  const inputs = inputColumns.flatMap((column) => inputFeatures(column, notices));
  const targets = having("target").map(numeric);
  const [label] = having("label");
  checkShape(table.rowNumbers.length, inputs.length);
  const rows = usableRows(table, indices(table.rowNumbers.length), inputs, needs.blanks, notices);

  const outcomes = [...having("target"), ...having("label")];
  const untaught = rows.filter((i) => outcomes.some(({ values }) => values[i] === null));
  if (needs.supervised && untaught.length > 0) {
    const where = listRows(untaught.map((i) => table.rowNumbers[i]));
    notices.push(`Nothing to learn from ${where}: the ${label ? "label" : "target"} is blank.`);
  }
  return {
    inputs: gridOf(inputs, rows),
    inputNames: inputs.map(({ name }) => name),
    targets: targets.length > 0 ? gridOf(targets, rows) : null,
    targetNames: targets.map(({ name }) => name),
    labels: label ? rows.map((i) => label.values[i]?.toString() ?? null) : null,
    labelName: label?.name ?? null,
    rowNumbers: rows.map((i) => table.rowNumbers[i]),
    series: null,
    notices,
  };
}
