import { type Grid, rowOf } from "../../../wasm/library/values.ts";
import { until } from "../../ui/tasks.ts";
import type { Rows, Traces } from "../../worker/protocol.ts";
import type { Shown } from "../lab.ts";
import type { Session } from "../run/session.ts";
import { originOf } from "../storage/store.ts";
import type { Cell, CsvRows, CsvTable } from "./csv.ts";
import type { Results } from "./io.ts";
import { inSlices, type Watch } from "./slices.ts";

/** Stops the run, and gives it as it then stands. */
export async function resultsOf(session: Session, watch: Watch = {}): Promise<Results> {
  const { runner } = session;
  session.playback.pause();
  await until(() => runner.target.value === null || !runner.working.value);
  const shown = runner.shown.peek() as Shown;
  return {
    ...shown,
    ...originOf(shown.recipe),
    model: <M>() => runner.model() as Promise<M>,
    view: (_network, request) => runner.view(request) as never,
    predict: <P>(rows: Rows | Grid) =>
      inSlices((some) => runner.predict(some), rows, watch) as Promise<P[]>,
    viewRows: (name, rows) =>
      inSlices(
        async (some) => [...((await runner.view({ name, rows: some })) as Float64Array)],
        rows,
        watch,
      ),
  };
}

/** Tables with the same rows, side by side. */
export function beside(...csvTables: CsvTable[]): CsvTable {
  return {
    header: csvTables.flatMap(({ header }) => header),
    rows: {
      length: csvTables[0].rows.length,
      at: (i) => ([] as Cell[]).concat(...csvTables.map(({ rows }) => rows.at(i) ?? [])),
    },
  };
}

/** A table of one column. */
export function column(name: string, cells: ArrayLike<Cell>): CsvTable {
  return { header: [name], rows: { length: cells.length, at: (i) => [cells[i]] } };
}

export function gridRows(grid: Grid): CsvRows {
  const at = (i: number): Cell[] =>
    Array.from(rowOf(grid, i), (cell) => (Number.isNaN(cell) ? null : cell));
  return { length: grid.rows, at };
}

/** A column that counts from 1, as the page does. */
export function counting(name: string, length: number): CsvTable {
  return { header: [name], rows: { length, at: (i) => [i + 1] } };
}

export function curvesTable({ steps, curves }: Traces): CsvTable {
  const filled = Object.entries(curves).filter(([, values]) => values.some(Number.isFinite));
  return beside(
    ...[["step", steps] as const, ...filled].map(([name, values]) => column(name, values)),
  );
}

/** Each row's place in the person's file, or else its number. */
export function rowColumn({ rowNumbers }: Results, length: number): CsvTable {
  return rowNumbers?.length === length
    ? column("row in file", rowNumbers)
    : counting("row", length);
}

/** The given names, or x1, x2 and so on. */
export function namesOr(
  names: readonly string[] | undefined,
  stem: string,
  length: number,
): string[] {
  return Array.from({ length }, (_, j) => names?.[j] || `${stem}${j + 1}`);
}

/** The cities as the person gave them: each one's number, name and coordinates. */
export function citiesTable(results: Results, cities: Cell[][]): CsvTable {
  const { names, metric } = results.data;
  const onGlobe = metric === "globe" || metric === "GEO";
  return beside(
    rowColumn(results, cities.length),
    ...(names ? [column("name", names as Cell[])] : []),
    {
      header:
        (metric !== "GEO" && results.inputNames) ||
        (onGlobe ? ["latitude", "longitude"] : ["x", "y"]),
      rows: cities,
    },
  );
}

/** The same in the order of a tour. */
export function tourTable({ header, rows }: CsvTable, tour: number[]): CsvTable {
  return beside(counting("stop", tour.length), {
    header,
    rows: { length: tour.length, at: (k) => rows.at(tour[k]) },
  });
}
