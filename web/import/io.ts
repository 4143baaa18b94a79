import type { Picture } from "../data/pictures.ts";
import type { Explanation, Shown, View } from "../shell/lab.ts";
import type { Sheet } from "../shell/results/csv.ts";
import type { Origin } from "../shell/storage/store.ts";
import type { Grid, PageRecipe, Rows, Values, ViewRequest } from "../worker/protocol.ts";
import type { Coded } from "./parse/coding.ts";
import type { Learned } from "./parse/new-rows.ts";
import type { Needs } from "./parse/roles.ts";
import type { Cities } from "./parse/tsplib.ts";

// What a lab says about bringing data in and taking results out. The dialogs do the rest.

/** A person's data as a recipe, with the scene that supplies its pictures. */
export interface Opening {
  scene: string;
  recipe: PageRecipe;
  view?: View;
  /** What was done to the data to fit the network. */
  notices?: string[];
}

export interface TableUse {
  /** Such as "Map the rows". */
  name: string;
  needs: Needs;
  open(coded: Coded): Opening;
}

export interface PictureUse {
  name: string;
  hint: string;
  /** Whether it takes several pictures at once. They all get the shape of the first. */
  several: boolean;
  /** The lengths of the longer side to choose from; the first is the default. */
  sides: number[];
  open(pictures: Picture[], names: string[]): Opening;
}

export interface ExerciseField {
  /** The recipe's key, such as "params.weights", so that a refusal is shown beside it. */
  field: string;
  label: string;
  /** A vector may be typed across or down. */
  shape: "matrix" | "vector" | "number";
  example: string;
  /** For a matrix, what one row is, such as "unit". */
  row?: string;
  /** What leaving it empty means. Without this it must be filled in. */
  ifEmpty?: string;
}

export interface Exercise {
  fields: ExerciseField[];
  /** The values to offer for some parameters, by key. The first is the default. */
  choices: Record<string, string[] | boolean[]>;
  /** Gets each filled field's rows, by its `field`. A vector is one row. */
  open(typed: Record<string, number[][] | undefined>, choices: Values): Opening;
}

/** The run on screen, at its step. */
export interface Results extends Shown, Partial<Origin> {
  model<M>(): Promise<M>;
  view<T>(request: ViewRequest): Promise<T>;
  predict<P>(rows: Rows | Grid): Promise<P[]>;
  /** A view that gives a number for each of its `rows`. */
  viewRows(name: string, rows: Rows | Grid): Promise<number[]>;
}

/** How a trained network answers new rows. */
export interface Predictor extends Learned {
  /** Only the answers; the page puts each beside its row. */
  answer(rows: Rows | Grid): Promise<Sheet>;
  /** With `classes`, the column of the answers that names one. */
  classColumn?: string;
  /** With `targetNames`, each one's root mean squared error on rows whose targets are known. */
  rmse?(inputs: Rows, targets: Rows): Promise<ArrayLike<number>>;
}

export interface Outputs {
  sheets: { name: string; make(): Promise<Sheet> }[];
  predictor?(): Promise<Predictor>;
  /** Python that reproduces the network's answers with NumPy. */
  script?(): Promise<string>;
}

export interface Exchange {
  /** The networks whose recipes this lab opens. */
  networks: string[];
  tables: TableUse[];
  pictures: PictureUse[];
  cities?: { name: string; open(cities: Cities): Opening };
  exercise: Exercise;
  /** The scene in which points are painted on the stage. */
  paintScene?: string;
  /** A step of the worked solution, where it has more to say than "This step". */
  working?(shown: Shown, views: unknown[]): Explanation[] | undefined;
  /** The views that `working` gets, as they are at the solution's last step. */
  workingViews?: ViewRequest[];
  outputs(results: Results): Outputs;
}
