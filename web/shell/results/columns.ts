import type { Kind } from "../../../wasm/library/table/types.ts";
import { dateSuffix } from "../../../wasm/library/table/units.ts";
import type { Values } from "../../worker/protocol.ts";
import type { TableIdentity } from "./identity.ts";

// The columns of a table, and how each becomes a network's numbers.

/** A target is a number to predict, and a label a class. A name tells the rows apart. */
export const roles = ["input", "target", "label", "name", "describes", "unused"] as const;
export type Role = (typeof roles)[number];

export interface TableColumn {
  name: string;
  /** A date counts in days since 1970. */
  kind: Kind;
  role: Role;
  /** From the file's cells or its row of units, such as "kg". */
  unit?: string;
  /** One-hot coding: a text gives an input for each of these, which is 1 in its rows and else 0. */
  categories?: string[];
  /** The network gets log10(value + offset). */
  logarithm?: { offset: number };
  /** The second file that added it. */
  file?: string;
  /** Why leaving it out was suggested, such as "an ID". */
  reason?: string;
}

/** "mass (kg)". */
export const withUnit = ({ name, unit }: TableColumn): string =>
  unit ? `${name} (${unit})` : name;

/** What a network calls the numbers that it gets from a column: "log10(GDP)", "island = Dream". */
export function codedNames(column: TableColumn): string[] {
  const { name, kind, categories, logarithm } = column;
  if (categories) return categories.map((category) => `${name} = ${category}`);
  if (kind === "date") return [name + dateSuffix];
  const plus = logarithm?.offset ? ` + ${logarithm.offset}` : "";
  return [logarithm ? `log10(${withUnit(column)}${plus})` : withUnit(column)];
}

/** Where an input or a target comes from. */
export interface Coding {
  column: TableColumn;
  category?: string;
}

/** The coding of each of a network's inputs or targets. An unknown name is a column of numbers. */
export function codingOf(
  { columns }: Pick<TableIdentity, "columns">,
  names: readonly string[],
): Coding[] {
  const known = new Map<string, Coding>();
  for (const column of columns.filter(({ role }) => role === "input" || role === "target")) {
    for (const [k, name] of codedNames(column).entries())
      known.set(name, { column, category: column.categories?.[k] });
  }
  return names.map(
    (name) => known.get(name) ?? { column: { name, kind: "number", role: "input" } },
  );
}

/**
 * The names to give the columns of new rows that have no header, by their number: the inputs alone,
 * or the columns of the file that was learned, with or without its outcome.
 */
export function likelyHeaders(
  table: Pick<TableIdentity, "columns">,
  inputNames: string[],
): string[][] {
  const names = (columns: TableColumn[]): string[] => [...new Set(columns.map(({ name }) => name))];
  const isOutcome = ({ role }: TableColumn): boolean => role === "target" || role === "label";
  const inputs = codingOf(table, inputNames).map(({ column }) => column);
  const own = table.columns.filter(({ file }) => !file);
  return [
    names(inputs),
    names(own),
    names(own.filter((column) => !isOutcome(column))),
    names([...inputs, ...table.columns.filter(isOutcome)]),
  ];
}

/** A network's number in the column's own unit: the inverse of its logarithm, if it has one. */
export function inOwnUnit({ logarithm }: TableColumn, value: number): number {
  return logarithm ? Number((10 ** value).toPrecision(14)) - logarithm.offset : value;
}

/** The inverse of `codedNames`, for data that came with no identity. */
function inputColumns(inputNames: string[]): TableColumn[] {
  const columns: TableColumn[] = [];
  for (const coded of inputNames) {
    const [, name, category] = /^(.+?) = (.+)$/s.exec(coded) ?? [];
    const last = columns.at(-1);
    if (last?.categories && last.name === name) last.categories.push(category);
    else if (name) columns.push({ name, kind: "text", role: "input", categories: [category] });
    else if (coded.endsWith(dateSuffix))
      columns.push({ name: coded.slice(0, -dateSuffix.length), kind: "date", role: "input" });
    else columns.push({ name: coded, kind: "number", role: "input" });
  }
  return columns;
}

/** What earlier releases kept of a person's file. */
export interface Origin {
  rowNumbers: number[];
  inputNames: string[];
  columnNames?: string[];
  labelName?: string | null;
}

/** As much of an identity as a recipe's data tells, and an `origin` if there is one. */
export function plainIdentity(data: Values, origin?: Origin): TableIdentity {
  const texts = (key: string): string[] | undefined =>
    Array.isArray(data[key]) ? data[key].map((text) => String(text ?? "")) : undefined;
  // Patterns and cities have names for their rows, and all else for its columns.
  const namedRows = "patterns" in data || "cities" in data;
  const inputNames = origin?.inputNames ?? texts(namedRows ? "neuronNames" : "names") ?? [];
  const used = inputColumns(inputNames);
  for (const name of texts("targetNames") ?? [])
    used.push({ name, kind: "number", role: "target" });
  if (origin?.labelName) used.push({ name: origin.labelName, kind: "text", role: "label" });
  const columns = origin?.columnNames?.map(
    (name): TableColumn =>
      used.find((column) => column.name === name) ?? { name, kind: "text", role: "unused" },
  );
  const [height = 0, width = 0] = Array.from((data.shape ?? []) as ArrayLike<number>);
  return {
    columns: columns ?? used,
    inputNames,
    rowNumbers: origin?.rowNumbers,
    rowNames: namedRows ? texts("names") : undefined,
    shape: height > 1 ? [height, width] : undefined,
    describing: [],
    leftOutRows: [],
  };
}
