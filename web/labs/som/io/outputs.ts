import type { Types } from "../../../../wasm/library/generated/networks/som.ts";
import { rowsOf } from "../../../data/arrays.ts";
import { array, script } from "../../../export/python.ts";
import { type Cell, type CsvTable, firstRows } from "../../../shell/results/csv.ts";
import type { Outputs, Results } from "../../../shell/results/io.ts";
import {
  beside,
  citiesTable,
  column,
  gridRows,
  namesOr,
  rowColumn,
  tourTable,
} from "../../../shell/results/results.ts";
import type { Grid, Rows } from "../../../worker/protocol.ts";
import code from "./map.py?raw";

const columnNames = ({ names, weights }: Types["model"]): string[] =>
  namesOr(names, "x", weights[0].length);

/** Each unit's number, its place on the lattice and the label that most of its rows have. */
function unitsTable(model: Types["model"], units: (number | null)[], name: string): CsvTable {
  const { columns, labels, classes, clusters } = model;
  const cells = (unit: number): Cell[] => [
    unit + 1,
    Math.floor(unit / columns) + 1,
    (unit % columns) + 1,
    clusters[unit] + 1,
    ...(labels ? [classes[labels[unit] ?? -1] ?? null] : []),
  ];
  const header = [
    name,
    "lattice row",
    "lattice column",
    "cluster",
    ...(labels ? ["unit's label"] : []),
  ];
  const at = (i: number): Cell[] => (units[i] === null ? header.map(() => null) : cells(units[i]));
  return { header, rows: { length: units.length, at } };
}

function weightsTable(model: Types["model"]): CsvTable {
  return beside(
    unitsTable(model, [...model.weights.keys()], "unit"),
    column("hits", model.hits),
    column("U-matrix", model.uMatrix),
    { header: columnNames(model), rows: model.weights },
  );
}

export function outputs(results: Results): Outputs {
  const model = (): Promise<Types["model"]> => results.model();
  const inputs = (): Promise<Grid> => results.view("som", { name: "inputs" });
  const answer = async (rows: Rows | Grid): Promise<CsvTable> =>
    unitsTable(await model(), await results.predict(rows), "winner");

  const { cities, metric, labels } = results.data;
  const places = async (): Promise<CsvTable> =>
    citiesTable(results, rowsOf(cities ?? (await inputs())));
  const winners = async (): Promise<CsvTable> => {
    const grid = await inputs();
    if (cities) return beside(await places(), await answer(grid));
    return beside(
      rowColumn(results, grid.rows),
      ...(labels ? [column("label", labels as Cell[])] : []),
      await answer(grid),
      { header: columnNames(await model()), rows: gridRows(grid) },
    );
  };
  const tour = async (): Promise<CsvTable> => tourTable(await places(), (await model()).tour ?? []);
  const csvTables = [
    ...("tour" in results.frame ? [{ name: "Tour", make: tour }] : []),
    { name: "Winners", make: winners },
    { name: "Weights", make: async () => weightsTable(await model()) },
  ];
  // A ring on the globe lies on a projection of its own cities, which new rows are not in.
  if (metric === "globe" || metric === "GEO") return { csvTables };
  const inputNames = (learned: Types["model"]): string[] =>
    cities ? namesOr(results.table.inputNames, "x", 2) : columnNames(learned);
  return {
    csvTables,
    async predictor() {
      const learned = await model();
      const labelled = learned.labels && { classes: learned.classes, classColumn: "unit's label" };
      return { inputNames: inputNames(learned), answer, ...labelled };
    },
    async script() {
      const learned = await model();
      return script({
        about: `A Kohonen map of ${learned.rows} x ${learned.columns} units.`,
        answers: "the winner, counted from 1",
        inputNames: inputNames(learned),
        code: [code],
        constants: {
          FACTOR: array(learned.scaling.factor),
          WEIGHTS: array(learned.weights),
        },
        examples: firstRows(gridRows(await inputs()), 5),
      });
    },
  };
}
