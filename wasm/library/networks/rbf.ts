import type { Grid, Row, Rows } from "../values.ts";

/** Rows with what to answer for each. A null target or label leaves its row without one. */
export interface RbfTable {
  inputs: Rows | Row;
  targets?: Rows | Row;
  labels?: readonly (string | null)[];
  names?: readonly string[];
  targetNames?: readonly string[];
  /** 1 for each row to hold out and 0 for the others, in place of a random share. */
  heldOut?: Row;
  /** The noise-free answer, only to be drawn: rows of inputs followed by outputs. */
  truth?: Rows;
}

/** Values in order of time. The first column is forecast from the past of all columns. */
export interface RbfSeries {
  series: Rows | Row;
  /** How many of the latest values are inputs, or which: 0 is the latest. Left out, it is chosen. */
  lags?: number | Row;
  horizon?: number;
  names?: readonly string[];
}

/** One input on its way through the network. The terms and outputs come once there are weights. */
export interface RbfFlow {
  input: Float64Array;
  /** To each center, in scaled units; and divided by the unit's width. */
  distances: Float64Array;
  radii: Float64Array;
  /** g(r); and the same after any normalization. */
  kernels: Float64Array;
  activations: Float64Array;
  /** Weight times activation: a row for each unit, a column for each output. */
  terms?: Grid;
  /** For each output, what the slopes add. */
  linear?: Float64Array;
  bias?: Float64Array;
  outputs?: Float64Array;
  /** For classes, the largest output. */
  answer?: number;
}

/** The unit that moved farthest. */
interface Moved {
  unit: number;
  from: Float64Array;
  to: Float64Array;
}

interface OneRow {
  row: number;
  target: Float64Array;
  /** Its row of Φ. */
  phi: Float64Array;
  flow: RbfFlow;
}

/** after = before - rate * gradient / rows. Each has a row for each column of Φ. */
interface Descent {
  error: number;
  rows: number;
  before: Grid;
  gradient: Grid;
  after: Grid;
}

/** The last step, with its own numbers. */
export type RbfEvent =
  | { kind: "start" }
  | {
      kind: "assign";
      changed: number;
      /** Whether the rows had no center yet, and whether k-means ends here. */
      first: boolean;
      settled: boolean;
      squaredError: number;
      /** Every row of a small table, and else the first as an example. */
      rows: Float64Array;
      inputs: Grid;
      squaredDistances: Grid;
      winners: Float64Array;
    }
  | ({ kind: "move"; members: Float64Array; repaired: Float64Array; sum: Float64Array } & Moved)
  | ({ kind: "mixture"; logLikelihood: number; shares: Float64Array } & Moved)
  | ({ kind: "map"; radius: number; mass: Float64Array } & Moved)
  | { kind: "pick"; before: number; reduction: number; left: number }
  | {
      kind: "width";
      unit: number;
      /** width = factor * base */
      base: number;
      factor: number;
      width: number;
      span?: number;
      neighbors?: Float64Array;
      distances?: Float64Array;
    }
  | ({ kind: "hidden" } & OneRow)
  | { kind: "solve" }
  | { kind: "average" }
  | ({ kind: "epoch" } & Descent)
  | ({ kind: "sample" } & Descent & OneRow)
  | ({ kind: "output" } & OneRow)
  | {
      kind: "moveCenter" | "setWidth" | "addPoint" | "removePoint";
      /** Of the unit, or of the row. */
      index: number;
      input: Float64Array;
      width: number;
    };

export interface RbfScore {
  /** How many rows were scored: all of them, unless the table is very long. */
  rows: number;
  rmse: number;
  normalizedRmse: number;
  /** Of each target alone, and the mean of those over each target's own deviation. */
  rmses: Float64Array;
  meanNormalizedRmse: number;
  accuracy: number | null;
  /** Counts, by true class and then by answer. */
  confusion: Grid | null;
}

/** A scaled value is (x - mean) * factor, and 0 for a blank. */
interface Scaling {
  mean: number[];
  factor: number[];
}

export interface Rbf {
  data: RbfTable | RbfSeries;
  frame: {
    event: RbfEvent;
    centers: Grid;
    /** The centers as they are drawn: projected, if there are over two inputs. */
    plane: Grid;
    /** In scaled units. NaN for a unit that has no width yet. */
    widths: Float64Array;
    weights: Grid | null;
    bias: Float64Array | null;
    slopes: Grid | null;
    rank: number | null;
    singularValues: Float64Array | null;
    trainingRows: number;
    notices: string[];
    /** Of a Kohonen map's lattice: the two ends of each. */
    edges?: Float64Array;
  };
  model: {
    centers: number[][];
    widths: (number | null)[] | null;
    /** A row for each hidden unit, a column for each output. */
    weights: number[][] | null;
    bias: number[] | null;
    /** A row for each input, if any reach the outputs directly: they add (x - mean) * slope. */
    slopes: number[][] | null;
    /** The order of the outputs. */
    classes: string[] | null;
    kernel: "gaussian" | "logistic" | "multiquadric" | "inverseMultiquadric" | "thinPlate";
    normalized: boolean;
    scaling: Scaling;
    names: string[];
    targetNames: string[];
    rank: number | null;
    singularValues: number[] | null;
    notices: string[];
  };
  prediction: (number | null)[];
}

/** The perceptron that the RBF network is compared with. */
export interface Mlp {
  data: Rbf["data"];
  frame: { training: RbfScore; heldOut: RbfScore | null };
  model: {
    /** Each layer's weights, with its bias in the last row. */
    hidden: number[][];
    output: number[][];
    scaling: Scaling;
    targetScaling: Scaling;
    classes: string[] | null;
  };
  prediction: number[];
}
