import { expect, test } from "vitest";
import { io } from "../../../web/labs/som/io/io.ts";
import { clusterNames, withName } from "../../../web/labs/som/reading/clusters.ts";
import { cellOf, inputColumns, summarized } from "../../../web/labs/som/reading/columns.ts";
import { findRows, readSelection, sorted } from "../../../web/labs/som/reading/rows.ts";
import { firstRows } from "../../../web/shell/results/csv.ts";
import { finished } from "../../wasm/library.ts";
import { cellsOf, withResults } from "./io/helpers.ts";

const inputs = [0, 1, 2, 50, 51, 52, 100, 101, 109].map((mass, i) => [mass, i % 2]);
const table = {
  columns: [{ name: "town", kind: "text", role: "name" }],
  inputNames: ["mass", "side"],
  rowNames: ["Málaga", "Malagasy", "c", "d", null, "f", "g", "h", "Odd one"],
  rowNumbers: [2, 3, 4, 6, 7, 8, 9, 10, 11],
  describing: [
    { name: "age", kind: "number", values: [1, 2, null, 4, 4, 4, 9, 9, 9] },
    { name: "coast", kind: "text", values: [..."yynnnnyyy"] },
  ],
  leftOutRows: [],
};
const recipe = {
  version: 1,
  network: "som",
  data: { inputs, names: table.inputNames },
  params: {
    rows: 1,
    initialWeights: [0, 2, 50, 52, 100, 102].map((mass) => [mass, 0.5]),
    epochs: 0,
    scaling: "none",
  },
};
const found = (clusters) => finished(recipe, (run) => run.view({ name: "clusters", clusters }));

test("a name stays with its units, whatever the number of clusters", () => {
  const display = withName(found(3), {}, 2, " Heavy\nones ");
  expect(clusterNames(found(3), display)).toEqual(["C1", "C2", "Heavy ones"]);
  expect(clusterNames(found(6), display)).not.toContain("Heavy ones");
  const whole = [2, 4]
    .map(found)
    .find(({ clusters }) => clusters[3] !== clusters[4] && clusters[4] === clusters[5]);
  expect(clusterNames(whole, display).at(-1)).toBe("Heavy ones");
  expect(withName(found(3), display, 2, "")).toEqual({ names: "" });
});

test("a search ignores case and accents, and knows the file's row numbers", () => {
  const find = (query) => findRows(table, 9, query);
  expect([find("MALAGA"), find("gasy"), find("row 7"), find("5"), find(".*")]).toEqual([
    [0, 1],
    [1],
    [4],
    [],
    [],
  ]);
});

test("a selection that no longer fits selects all", () => {
  for (const text of ["cluster:4", "units:7.x", "units", "?"])
    expect(readSelection(text, found(3))).toEqual({ kind: "all" });
  expect(readSelection("units:2.7", found(3))).toEqual({ kind: "units", units: [1] });
});

test("blanks sort last either way", () => {
  const column = { value: (row) => [2, null, 10, 1][row] };
  expect([false, true].map((down) => sorted([0, 1, 2, 3], column, down))).toEqual([
    [3, 0, 2, 1],
    [2, 0, 3, 1],
  ]);
});

test("coded inputs are shown as the file had them", () => {
  const columns = [
    { name: "GDP", kind: "number", role: "input", logarithm: { offset: 0 } },
    { name: "isle", kind: "text", role: "input", categories: ["a", "b"] },
    { name: "day", kind: "date", role: "input" },
  ];
  const names = ["log10(GDP)", "isle = a", "isle = b", "day (days since 1970)"];
  const grid = { rows: 1, columns: 4, values: Float64Array.of(3, 0, 1, 31) };
  const shown = inputColumns({ names, low: names }, { columns }, grid);
  expect(shown.map((column) => cellOf(column, 0))).toEqual([1000, "b", "1970-02-01"]);
});

test("the rarest categories count as one", () => {
  const column = { categories: [..."abcd"], value: (row) => [3, 3, 0, 1, 1, 1, 2, null][row] };
  expect(summarized(column, 8, 3)).toEqual({
    request: { categories: [1, 1, 2, 0, 0, 0, 2, null] },
    categories: ["b", "d", "2 others"],
  });
});

test("exports and the report carry the chosen clusters, their names and the rows' names", async () => {
  const display = { clusters: 3, ...withName(found(3), {}, 0, "Light") };
  const check = async (results) => {
    const outputs = io.outputs(results);
    const made = (name) => outputs.csvTables.find((one) => one.name === name).make();
    const winners = cellsOf(await made("Winners"));
    expect(winners("cluster's name").slice(2, 4)).toEqual(["Light", "C2"]);
    expect(winners("town")[0]).toBe("Málaga");
    expect(await outputs.model()).toMatchObject({
      clusters: [0, 0, 1, 1, 2, 2],
      clusterNames: ["Light", "C2", "C3"],
    });
    const profiles = await made("Profiles");
    expect([profiles.header, ...firstRows(profiles.rows, 5)]).toEqual([
      ["cluster", "Light", "C2", "C3", "all"],
      ["rows", 3, 3, 3, 9],
      ["set apart by", "low mass", "no column", "high mass", null],
      ["mean of age", 1.5, 4, 9, 5.25],
      ["rows with coast = n", 1, 3, 0, 4],
      ["rows with coast = y", 2, 0, 3, 5],
    ]);

    const run = async (job) => ({ model: finished(job.recipe) });
    const sections = await io.report(results, { run, display });
    const tableIn = (title) =>
      cellsOf(
        sections.find((one) => one.title === title).blocks.find((block) => block.table).table,
      );
    expect(tableIn("The rows that fit worst")("town")[0]).toBe("Odd one");
    const mean = [0, 1].map((j) => inputs.reduce((sum, row) => sum + row[j] / 9, 0));
    const spread = inputs.reduce(
      (sum, [x, y]) => sum + Math.hypot(x - mean[0], y - mean[1]) / 9,
      0,
    );
    expect(tableIn("Scores")("Quantization error").at(-1)).toBeCloseTo(spread, 4);
  };
  const twoClusters = {
    ...recipe,
    params: { ...recipe.params, clusters: 2, clusterMethod: "ward" },
  };
  await withResults(twoClusters, (results) => check({ ...results, table, display }));
});
