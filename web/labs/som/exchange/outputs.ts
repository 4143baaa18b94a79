import type { SomModel } from "../../../../wasm/library/networks/som.ts";
import type { Outputs, Results } from "../../../bring/exchange.ts";
import { type Cell, firstRows, type Sheet } from "../../../take/csv.ts";
import { array, literal, script } from "../../../take/python.ts";
import {
  beside,
  column,
  gridRows,
  namesOr,
  rowColumn,
  rowsOf,
  tourSheet,
} from "../../../take/results.ts";
import type { Grid, Rows } from "../../../worker/protocol.ts";

const columnNames = ({ names, weights }: SomModel): string[] =>
  namesOr(names, "x", weights[0].length);

/** Each unit's number, its place on the lattice and the label that most of its rows have. */
function unitsSheet(model: SomModel, units: (number | null)[], name: string): Sheet {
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

function weightsSheet(model: SomModel): Sheet {
  return beside(
    unitsSheet(model, [...model.weights.keys()], "unit"),
    column("hits", model.hits),
    column("U-matrix", model.uMatrix),
    { header: columnNames(model), rows: model.weights },
  );
}

const code = `
def predict(rows):
    """The winner of each row: the unit nearest to it in scaled units. NaN is a blank cell."""
    rows = np.asarray(rows, dtype=float)
    return np.array([np.nansum(((x - WEIGHTS) * FACTOR) ** 2, axis=1).argmin() for x in rows])`;

export function outputs(results: Results): Outputs {
  const model = (): Promise<SomModel> => results.model();
  const inputs = (): Promise<Grid> => results.view({ name: "inputs" });
  const answer = async (rows: Rows | Grid): Promise<Sheet> =>
    unitsSheet(await model(), await results.predict(rows), "winner");

  const winners = async (): Promise<Sheet> => {
    const grid = await inputs();
    const labels = results.data.labels as (string | null)[] | undefined;
    return beside(
      rowColumn(results, grid.rows),
      ...(labels ? [column("label", labels)] : []),
      await answer(grid),
      { header: columnNames(await model()), rows: gridRows(grid) },
    );
  };
  const tour = async (): Promise<Sheet> =>
    tourSheet((await model()).tour ?? [], rowsOf(results.data.cities ?? (await inputs())));

  return {
    sheets: [
      ...("tour" in results.frame ? [{ name: "Tour", make: tour }] : []),
      { name: "Winners", make: winners },
      { name: "Weights", make: async () => weightsSheet(await model()) },
    ],
    predictor: async () => ({ inputNames: columnNames(await model()), blanks: true, answer }),
    async script() {
      const learned = await model();
      return script({
        about: `A Kohonen map of ${learned.rows} x ${learned.columns} units, counted from 0 and row by row.`,
        code,
        constants: {
          COLUMNS: literal(columnNames(learned)),
          FACTOR: array(learned.scaling.factor),
          WEIGHTS: array(learned.weights),
        },
        examples: firstRows(gridRows(await inputs()), 5),
      });
    },
  };
}
