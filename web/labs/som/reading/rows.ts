// The rows of the data, each with its place on the map: to find, select, sort and export.
import { compact, indices } from "../../../data/arrays.ts";
import type { CsvTable } from "../../../shell/results/csv.ts";
import { givenName, rowNumber, type TableIdentity } from "../../../shell/results/identity.ts";
import { columnNames, type MapData, type MapParams, unitName } from "../run.ts";
import type { Clusters, RowFits } from "./clusters.ts";
import { cellOf, type RowColumn } from "./columns.ts";

/** Without case or accents. */
const folded = (text: string): string =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

const foldedNames = new WeakMap<TableIdentity, string[]>();

/** The rows whose name holds the query, or whose number it is. Whole matches come first. */
export function findRows(table: TableIdentity, count: number, query: string): number[] {
  const wanted = folded(query);
  if (!wanted) return [];
  const names = foldedNames.get(table) ?? table.rowNames?.map((name) => folded(name ?? "")) ?? [];
  foldedNames.set(table, names);
  const asNumber = Number(wanted.replace(/^row\s*|,/g, ""));
  const [whole, partial]: number[][] = [[], []];
  for (let row = 0; row < count; row++) {
    if (names[row] === wanted || rowNumber(table, row) === asNumber) whole.push(row);
    else if (names[row]?.includes(wanted)) partial.push(row);
  }
  return whole.concat(partial);
}

/** The display setting `select`: "all", "worst", "cluster:2", or "units:4.5.9". They count from 1. */
export type Selection =
  | { kind: "all" | "worst" }
  | { kind: "cluster"; cluster: number }
  | { kind: "units"; units: number[] };

export function readSelection(text: string, { clusters, count }: Clusters): Selection {
  const [kind, list = ""] = text.split(":");
  const below = (limit: number): number[] =>
    list
      .split(".")
      .map((part) => Number(part) - 1)
      .filter((k) => Number.isInteger(k) && k >= 0 && k < limit);
  if (kind === "cluster" && below(count).length > 0) return { kind, cluster: below(count)[0] };
  if (kind === "units" && below(clusters.length).length > 0)
    return { kind, units: below(clusters.length) };
  return { kind: kind === "worst" ? kind : "all" };
}

export const selectUnits = (units: number[]): string =>
  units.length > 0 ? `units:${units.map((unit) => unit + 1).join(".")}` : "all";

export function selectedUnits(selection: Selection, { clusters }: Clusters): number[] {
  if (selection.kind === "units") return selection.units;
  if (selection.kind !== "cluster") return [];
  return indices(clusters.length).filter((unit) => clusters[unit] === selection.cluster);
}

/** A twentieth of the rows, from 10 to 100. */
export const worstRows = ({ worstFirst, winners }: RowFits): number[] =>
  Array.from(worstFirst.subarray(0, Math.max(10, Math.round(winners.length / 20))));

export function selectedRows(selection: Selection, found: Clusters, fits: RowFits): number[] {
  if (selection.kind === "worst") return worstRows(fits);
  const rows = indices(fits.winners.length);
  if (selection.kind === "all") return rows;
  const units = new Set(selectedUnits(selection, found));
  return rows.filter((row) => units.has(fits.winners[row]));
}

/** A column of the table of rows. One with `text` shows that, and sorts by it. */
export interface ListedColumn extends RowColumn {
  text?(row: number): string | null;
}

export interface Placed {
  data: MapData;
  params: MapParams;
  table: TableIdentity;
  fits: RowFits;
  found: Clusters;
  clusterNames: string[];
}

/** What tells a row apart, where it lies on the map, and how well it fits there. */
export function placeColumns({
  data,
  params,
  table,
  fits,
  found,
  ...more
}: Placed): ListedColumn[] {
  const from =
    (values: ArrayLike<number>) =>
    (row: number): number | null =>
      Number.isFinite(values[row]) ? values[row] : null;
  return compact<ListedColumn>(
    {
      key: "row",
      name: table.rowNumbers ? "row in file" : "row",
      value: (row) => rowNumber(table, row),
    },
    table.rowNames && {
      key: "name",
      name: table.columns.find(({ role }) => role === "name")?.name ?? "name",
      value: () => null,
      text: (row) => givenName(table, row),
    },
    {
      ...{ key: "unit", name: "unit", value: from(fits.winners) },
      categories: indices(data.places.rows).map((unit) => unitName(params, unit)),
    },
    {
      ...{ key: "cluster", name: "cluster", categories: more.clusterNames },
      value: (row) => found.clusters[fits.winners[row]] ?? null,
    },
    { key: "distance", name: "distance", value: from(fits.distances) },
    {
      key: "off",
      name: "most off in",
      categories: columnNames(data),
      value: from(fits.worstColumns),
    },
  );
}

/** Blanks come last, either way. */
export function sorted(rows: number[], column: ListedColumn, descending: boolean): number[] {
  const { text, value } = column;
  const keys = rows.map((row) => (text ? (text(row)?.toLowerCase() ?? null) : value(row)));
  const way = descending ? -1 : 1;
  const compare = (i: number, j: number): number => {
    const [a, b] = [keys[i], keys[j]];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return a < b ? -way : a > b ? way : 0;
  };
  return [...keys.keys()].sort(compare).map((i) => rows[i]);
}

export function rowsTable(columns: ListedColumn[], rows: number[]): CsvTable {
  return {
    header: columns.map(({ name }) => name),
    rows: {
      length: rows.length,
      at: (i) =>
        columns.map((column) => (column.text ? column.text(rows[i]) : cellOf(column, rows[i]))),
    },
  };
}
