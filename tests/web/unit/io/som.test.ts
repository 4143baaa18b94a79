import { expect, test } from "vitest";
import { io } from "../../../../web/labs/som/io/io.ts";
import { lab } from "../../../../web/labs/som/lab.ts";
import { firstRows } from "../../../../web/shell/results/csv.ts";
import { playScene } from "../scenes.ts";
import {
  awkwardNames,
  openExercise,
  openTable,
  runScript,
  scattered,
  toCsv,
  withResults,
  workedSteps,
} from "./helpers.ts";

test("the worked solution has every distance and move of the textbook's example", () => {
  const inColumns = {
    text: "0,2 0,4 0,1\n0,3 0,2 0,2\n0,5 0,3 0,5\n0,1 0,1 1/10",
    transposed: true,
  };
  const steps = workedSteps(lab, io, openExercise(io, { "params.initialWeights": inColumns }));
  expect(steps).toHaveLength(9);
  expect(steps[1]).toContain(
    "d_{2}^2 = (1 - 0.4)^2 + (1 - 0.2)^2 + (1 - 0.3)^2 + (0 - 0.1)^2 = 1.5",
  );
  expect(steps[3]).toContain("{0.9811}");
  expect(steps[3]).toContain("= (0.608, 0.657, 0.455, 0.049)");
  expect(workedSteps(lab, io, openExercise(io, {}, { algorithm: "batch" }))).toHaveLength(3);
});

test("winners come with the file's row numbers, names and labels", async () => {
  const { recipe } = await openTable(
    io.tables[0],
    "id,mass,kind\n1,0,a\n2,,b\n3,100,b\n4,1,a\n5,99,b",
  );
  const winners = (results) =>
    io
      .outputs(results)
      .csvTables.find(({ name }) => name === "Winners")
      .make();
  const { header, rows } = await withResults(recipe, winners);
  const cells = (name) => firstRows(rows).map((row) => row[header.indexOf(name)]);
  expect(cells("row in file")).toEqual([2, 4, 5, 6]);
  expect(cells("mass")).toEqual([0, 100, 1, 99]);
  expect(cells("unit's label")).toEqual(["a", "b", "a", "b"]);
});

test("latitudes and longitudes make a tour in kilometers", async () => {
  const { recipe } = await openTable(io.tables[1], "lon,lat\n0,0\n90,0\n0,90");
  const { length } = await withResults(recipe, (results) => results.model());
  // Three quarters of a great circle, on a globe of the Earth's mean radius.
  expect(length).toBeCloseTo(1.5 * Math.PI * 6371.0088, 6);
});

test("the NumPy script finds the same winners", async () => {
  const stretch = (rows) => rows.map(([a, b]) => [1000 * a + 5e4, b]);
  const data = { inputs: stretch(scattered(80, 2)), names: awkwardNames };
  const rows = [...stretch(scattered(40, 2, 7)), [null, 0.5]];
  await withResults({ network: "som", data }, async (results) => {
    const script = await io.outputs(results).script();
    const winners = async (some) => (await results.predict(some)).map((unit) => unit + 1);
    expect(runScript(script, toCsv({ header: awkwardNames, rows }))).toEqual(await winners(rows));
    expect(runScript(script)).toEqual(await winners(data.inputs.slice(0, 5)));
  });
});

test("the sheet settles on painted points", async () => {
  const [before, after] = await playScene(lab, "paint", (run) => {
    const end = run.model().quantizationError;
    run.seek(0);
    return [run.model().quantizationError, end];
  });
  expect(after).toBeLessThan(0.45);
  expect(after).toBeLessThan(before / 4);
});
