import type { Grid, Network, Rows, ViewRequest, Views } from "../../worker/protocol.ts";
import type { Explanation, Shown } from "../lab.ts";
import type { Origin } from "../storage/store.ts";
import type { CsvTable } from "./csv.ts";

/** What a trained network knows of the table that it learned from. */
export interface Learned {
  inputNames: string[];
  /** The numbers that it predicts, or the classes that it tells apart. */
  targetNames?: string[];
  classes?: string[];
  /** Where the file is known: all of its columns, and the one that was the label. */
  columnNames?: string[];
  labelName?: string | null;
}

/** The run on screen, at its step. */
export interface Results extends Shown, Partial<Origin> {
  model<M>(): Promise<M>;
  view<N extends Network, Name extends keyof Views<N> & string>(
    network: N,
    request: ViewRequest<Name>,
  ): Promise<NonNullable<Views<N>[Name]>>;
  predict<P>(rows: Rows | Grid): Promise<P[]>;
  /** A view that gives a number for each of its `rows`. */
  viewRows(name: string, rows: Rows | Grid): Promise<number[]>;
}

/** How a trained network answers new rows. */
export interface Predictor extends Learned {
  /** Only the answers; the page puts each beside its row. */
  answer(rows: Rows | Grid): Promise<CsvTable>;
  /** With `classes`, the column of the answers that names one. */
  classColumn?: string;
  /** With `targetNames`, each one's root mean squared error on rows whose targets are known. */
  rmse?(inputs: Rows, targets: Rows): Promise<ArrayLike<number>>;
}

export interface Outputs {
  csvTables: { name: string; make(): Promise<CsvTable> }[];
  predictor?(): Promise<Predictor>;
  /** Python that reproduces the network's answers with NumPy. */
  script?(): Promise<string>;
}

/** What a lab gives out. The import feature declares what it takes in. */
export interface LabIo {
  /** A step of the worked solution, where it has more to say than "This step". */
  working?(shown: Shown, views: unknown[]): Explanation[] | undefined;
  /** The views that `working` gets, as they are at the solution's last step. */
  workingViews?: ViewRequest[];
  outputs(results: Results): Outputs;
}

declare module "../lab.ts" {
  interface LabEntry {
    io?(): Promise<{ io: LabIo }>;
  }
}
