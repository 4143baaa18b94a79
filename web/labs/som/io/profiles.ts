import { cell, compact, indices } from "../../../data/arrays.ts";
import type { Cell, CsvTable } from "../../../shell/results/csv.ts";
import type { Results } from "../../../shell/results/io.ts";
import {
  type Clusters,
  clusterChoice,
  clusterNames,
  type Profiles,
  setApartBy,
} from "../reading/clusters.ts";
import {
  describingColumns,
  labelColumn,
  meanText,
  type RowColumn,
  summarized,
} from "../reading/columns.ts";
import { columnNames, type MapData } from "../run.ts";

/** The clusters that the person has chosen, with their names. */
export async function chosenClusters(
  results: Results,
): Promise<{ found: Clusters; names: string[] }> {
  const { display = {} } = results;
  const found = await results.view("som", { name: "clusters", ...clusterChoice(display) });
  return { found, names: clusterNames(found, display) };
}

/** The label and the describing columns. */
export async function aboutColumns(results: Results, data: MapData): Promise<RowColumn[]> {
  const labels = data.classes.length > 0 && (await results.view("som", { name: "labels" }));
  return [
    ...compact(labels && labelColumn(data, results.table, labels)),
    ...describingColumns(results.table),
  ];
}

const mostCategories = 20;

/** A column for each cluster, and a line for its size, for each category and for each mean. */
export async function profilesTable(results: Results): Promise<CsvTable> {
  const data = await results.view("som", { name: "data" });
  const { found, names } = await chosenClusters(results);
  const profile = (more = {}): Promise<Profiles> =>
    results.view("som", { name: "profiles", groups: found.clusters, ...more });
  const all = indices(found.count);
  const counts = (name: string, cells: number[]): Cell[] => [
    name,
    ...cells,
    cells.reduce((a, b) => a + b),
  ];
  const means = (column: Pick<RowColumn, "name" | "date">, of: Profiles, j: number): Cell[] => [
    `mean of ${column.name}`,
    ...[...all.map((k) => of.means && cell(of.means, k, j)), of.overall?.[j]].map(
      (mean = Number.NaN) =>
        Number.isNaN(mean) ? null : column.date ? meanText(column, mean) : mean,
    ),
  ];
  const [inputs, inputNames] = [await profile(), columnNames(data)];
  const rows: Cell[][] = [
    counts("rows", [...inputs.sizes]),
    [
      "set apart by",
      ...all.map((k) => setApartBy(inputs, k, inputNames).join("; ") || "no column"),
      null,
    ],
  ];
  for (const column of await aboutColumns(results, data)) {
    const { request, categories } = summarized(column, data.count, mostCategories);
    const about = await profile(request);
    const table = about.counts;
    if (!table) rows.push(means(column, about, 0));
    for (let c = 0; table && c < table.columns; c++)
      rows.push(
        counts(
          `rows with ${column.name} = ${categories?.[c]}`,
          all.map((k) => cell(table, k, c)),
        ),
      );
  }
  rows.push(...inputNames.map((name, j) => means({ name }, inputs, j)));
  return { header: ["cluster", ...names, "all"], rows };
}
