import { TrefoilError } from "../../../wasm/library/error.ts";
import { checkShape, count, listRows, quote } from "../../../wasm/library/table/refusals.ts";
import type { Column, Table } from "../../../wasm/library/table/types.ts";
import type { Grid } from "../../../wasm/library/values.ts";
import { manyValues, type Needs, numbersOf, type Plan, type Role, type Series } from "./roles.ts";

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
interface Feature {
  name: string;
  at(row: number): number | null;
}

const dateSuffix = " (days since 1970)";

function numeric(column: Column): Feature {
  const values = numbersOf(column);
  return { name: column.name + (column.kind === "date" ? dateSuffix : ""), at: (i) => values[i] };
}

/** One-hot coding: 1 in the rows of this category, 0 in all others. */
function indicator({ name, values }: Column, category: string): Feature {
  return { name: `${name} = ${category}`, at: (i) => Number(String(values[i]) === category) };
}

function inputFeatures(column: Column, notices: string[]): Feature[] {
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

function gridOf(features: Feature[], rows: number[]): Grid {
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
function usableRows(
  { rowNumbers }: Table,
  rows: number[],
  features: Feature[],
  blanksAllowed: boolean,
  notices: string[],
): number[] {
  const isBlank = (i: number) => (feature: Feature) => feature.at(i) === null;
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

const indices = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(0, to - from) }, (_, k) => from + k);

/** The rows in order of time, where a date column says that the file has another order. */
function inTimeOrder(table: Table, notices: string[]): number[] {
  const rows = indices(0, table.rowNumbers.length);
  const dates = table.columns.find(({ kind }) => kind === "date");
  if (!dates || dates.values.some((date) => date === null)) return rows;
  const times = numbersOf(dates) as number[];
  rows.sort((a, b) => times[a] - times[b]);
  if (rows.some((row, k) => row !== k)) notices.push(`Sorted the rows by ${quote(dates.name)}.`);
  return rows;
}

function codeSeries(table: Table, { column, lags, ahead }: Series): Coded {
  if (table.columns[column]?.kind !== "number") {
    throw new TrefoilError("type", "series", "A series needs a column of numbers.");
  }
  for (const [field, value] of Object.entries({ lags, ahead })) {
    if (Number.isInteger(value) && value >= 1) continue;
    throw new TrefoilError("range", field, `${quote(field)} must be a whole number from 1 up.`);
  }
  const values = numeric(table.columns[column]);
  const notices: string[] = [];
  const rows = inTimeOrder(table, notices);
  if (rows.length <= lags + ahead) {
    const message = `${count(lags, "lag")} and ${ahead} ahead need at least ${lags + ahead + 1} rows.`;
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

/** Turns a table into numbers by a plan, and says which rows it had to leave out. */
export function codeTable(table: Table, plan: Plan, needs: Needs): Coded {
  if (plan.series) return codeSeries(table, plan.series);
  const having = (role: Role): Column[] => table.columns.filter((_, j) => plan.roles[j] === role);
  checkRoles(having("input"), having("target"), having("label"), needs);
  const notices: string[] = [];
  const inputs = having("input").flatMap((column) => inputFeatures(column, notices));
  const targets = having("target").map(numeric);
  const [label] = having("label");
  checkShape(table.rowNumbers.length, inputs.length);
  const rows = usableRows(
    table,
    indices(0, table.rowNumbers.length),
    inputs,
    needs.blanks,
    notices,
  );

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

function featureNamed(name: string, columns: Map<string, Column>): Feature | undefined {
  const find = (key: string): Column | undefined =>
    columns.get(key) ?? columns.get(key.toLowerCase());
  const plain = find(name) ?? find(name.replace(dateSuffix, ""));
  if (plain) return plain.kind === "text" ? undefined : numeric(plain);
  for (const { index } of name.matchAll(/ = /g)) {
    const column = find(name.slice(0, index));
    if (column) return { ...indicator(column, name.slice(index + 3)), name };
  }
  return undefined;
}

/** A category that the network never saw is 0 in all of its column's inputs. */
function unseenCategories(table: Table, inputNames: string[]): string[] {
  const known = new Set(inputNames);
  return table.columns.flatMap(({ name, values }) => {
    if (!inputNames.some((input) => input.startsWith(`${name} = `))) return [];
    const unseen = values.find((value) => value !== null && !known.has(`${name} = ${value}`));
    return unseen
      ? [`${quote(name)}: the network has not seen ${quote(unseen)}; it counts as a blank.`]
      : [];
  });
}

export type NewRows = Pick<Coded, "inputs" | "rowNumbers" | "notices">;

/** New rows for a trained network: by the names of its inputs, or with no header by position. */
export function codeNewRows(table: Table, inputNames: string[], blanksAllowed: boolean): NewRows {
  const byName = new Map(table.columns.map((column) => [column.name.toLowerCase(), column]));
  for (const column of table.columns) byName.set(column.name, column);
  const positional = !table.header && table.columns.every(({ kind }) => kind !== "text");
  if (positional && table.columns.length !== inputNames.length) {
    const has = count(table.columns.length, "number");
    const message = `Each row has ${has}, but the network has ${count(inputNames.length, "input")}.`;
    throw new TrefoilError("shape", "rows", message);
  }
  const features = inputNames.map((name, j) => {
    const feature = positional ? numeric(table.columns[j]) : featureNamed(name, byName);
    if (feature) return feature;
    throw new TrefoilError("missing", "rows", `No column gives the input ${quote(name)}.`);
  });
  const notices = unseenCategories(table, inputNames);
  const rows = usableRows(
    table,
    indices(0, table.rowNumbers.length),
    features,
    blanksAllowed,
    notices,
  );
  return {
    inputs: gridOf(features, rows),
    rowNumbers: rows.map((i) => table.rowNumbers[i]),
    notices,
  };
}
