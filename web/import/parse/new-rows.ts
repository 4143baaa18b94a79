import { TrefoilError } from "../../../wasm/library/error.ts";
import { dateSuffix } from "../../../wasm/library/table/dates.ts";
import { count, quote } from "../../../wasm/library/table/refusals.ts";
import type { Column, Table } from "../../../wasm/library/table/types.ts";
import { indices } from "../../data/arrays.ts";
import type { Learned } from "../../shell/results/io.ts";
import { type Coded, type CodedColumn, gridOf, indicator, numeric, usableRows } from "./coding.ts";

/** New rows, with the right `targets` or `labels` if the file has them too. */
export type NewRows = Pick<Coded, "inputs" | "targets" | "labels" | "rowNumbers" | "notices">;

type Find = (name: string) => Column | undefined;

/** A file with no header has just the inputs, or else the columns of the file that was learned. */
function namedColumns({ header, columns }: Table, learned: Learned): Column[] {
  if (header) return columns;
  const { inputNames, columnNames } = learned;
  const numbers = columns.every(({ kind }) => kind !== "text");
  const names = [...(numbers ? [inputNames] : []), columnNames].find(
    (candidate) => candidate?.length === columns.length,
  );
  if (names) return columns.map((column, j) => ({ ...column, name: names[j] }));
  if (!numbers) return columns;
  const has = count(columns.length, "number");
  const message = `Each row has ${has}, but the network has ${count(inputNames.length, "input")}. Name the columns in a first row.`;
  throw new TrefoilError("shape", "rows", message);
}

function finder(columns: Column[]): Find {
  const byName = new Map(columns.map((column) => [column.name.toLowerCase(), column]));
  for (const column of columns) byName.set(column.name, column);
  return (name) => byName.get(name) ?? byName.get(name.toLowerCase());
}

function featureNamed(name: string, find: Find): CodedColumn {
  const plain = find(name) ?? find(name.replace(dateSuffix, ""));
  if (plain?.kind === "text")
    throw new TrefoilError("type", "rows", `${quote(plain.name)} must hold numbers, not text.`);
  if (plain) return numeric(plain);
  for (const { index } of name.matchAll(/ = /g)) {
    const column = find(name.slice(0, index));
    if (column) return { ...indicator(column, name.slice(index + 3)), name };
  }
  const lagged = / \(t(?: [−-] \d+)?\)$/.test(name)
    ? " A forecast needs a column for each past value, named as in the exported predictions."
    : "";
  throw new TrefoilError("missing", "rows", `No column gives the input ${quote(name)}.${lagged}`);
}

/** A category that the network never saw is 0 in all of its column's inputs. */
function unseenCategories(columns: Column[], inputNames: string[]): string[] {
  const known = new Set(inputNames);
  return columns.flatMap(({ name, values }) => {
    if (!inputNames.some((input) => input.startsWith(`${name} = `))) return [];
    const unseen = values.find((value) => value !== null && !known.has(`${name} = ${value}`));
    return unseen
      ? [`${quote(name)}: the network has not seen ${quote(unseen)}; it counts as a blank.`]
      : [];
  });
}

/** The column with the label's name, or where that is not known, one of texts that are classes. */
function labelColumn(columns: Column[], { classes, labelName }: Learned): Column | undefined {
  if (!classes) return undefined;
  if (labelName) return finder(columns)(labelName);
  const known = new Set<unknown>([...classes, null]);
  return columns.find(
    ({ kind, values }) => kind === "text" && values.every((value) => known.has(value)),
  );
}

/** New rows for a trained network, coded as the rows that it learned from were. */
export function codeNewRows(table: Table, learned: Learned): NewRows {
  const columns = namedColumns(table, learned);
  const find = finder(columns);
  const features = learned.inputNames.map((name) => featureNamed(name, find));
  const notices = unseenCategories(columns, learned.inputNames);
  const rows = usableRows(table, indices(table.rowNumbers.length), features, true, notices);
  const targets = (learned.targetNames ?? []).map(find);
  const numbers = targets.filter((column): column is Column => !!column && column.kind !== "text");
  const label = labelColumn(columns, learned);
  return {
    inputs: gridOf(features, rows),
    targets:
      numbers.length > 0 && numbers.length === targets.length
        ? gridOf(numbers.map(numeric), rows)
        : null,
    labels: label ? rows.map((i) => label.values[i]?.toString() ?? null) : null,
    rowNumbers: rows.map((i) => table.rowNumbers[i]),
    notices,
  };
}
