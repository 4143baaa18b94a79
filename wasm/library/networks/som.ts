import type { Grid, Rows } from "../values.ts";

type Labels = readonly (string | null)[];

/** A table. Test rows are never learned from; they score the units' labels. */
export interface SomTable {
  inputs: Rows;
  labels?: Labels;
  /** Of the columns. */
  names?: readonly string[];
  testInputs?: Rows;
  testLabels?: Labels;
}

/** A ring of units makes a tour of these. */
export interface SomCities {
  cities: Rows;
  metric?: string;
  /** Of the cities. */
  names?: Labels;
}

/** Levels from 0 to 255: a row for each line of the picture, with `channels` values a pixel. */
export interface SomPicture {
  pixels: Rows | Grid;
  channels?: number;
  /** The true region of each pixel, as a number, to score a segmentation against. */
  regions?: Rows | Grid;
}

/** Why a run ended. */
export type SomStop = "epochs" | "steady" | "tolerance";

/** The numbers of one step. Weights and inputs are in the data's own units unless named `scaled`. */
export interface SomEvent {
  kind: "start" | "sample" | "present" | "batch" | "move";
  epoch: number;
  /** How many rows came before this one in the epoch. */
  place: number;
  radius: number;
  /** The winner; the unit that was dragged; or the one that a batch epoch moved most. */
  unit: number | null;
  /** That unit's weights. */
  before?: Float64Array;
  after?: Float64Array;
  /** h between that unit and each other. */
  strengths?: Float64Array;
  /** All units, for a map of up to 2,000 weights. */
  weightsBefore?: Grid;
  scaledBefore?: Grid;

  // For a step with an input.
  row?: number;
  input?: Float64Array;
  scaledInput?: Float64Array;
  /** Where the input is drawn. */
  point?: Float64Array;
  rate?: number;
  /** In scaled units, to each unit before it moved. */
  squaredDistances?: Float64Array;
  /** input - before */
  difference?: Float64Array;

  // For a batch epoch.
  hits?: Float64Array;
  /** The sum of h over the rows, for each unit, and the sum of h x for `unit`. */
  mass?: Float64Array;
  weightedSum?: Float64Array;
  /** Of each row, for up to 100. */
  winners?: Float64Array;
}

export interface SomFrame {
  /** Where the units are drawn: up to three columns as they are, and more on three principal axes. */
  points: Grid;
  /** Null beyond 40,000 weights; the view `weights` has them then. */
  weights: Grid | null;
  uMatrix: Float64Array;
  rowsPerEpoch: number;
  stop: SomStop | null;
  event: SomEvent;
  tour?: Float64Array;
  length?: number;
}

export interface SomModel {
  network: "som";
  rows: number;
  columns: number;
  lattice: "rectangular" | "hexagonal";
  toroidal: boolean;
  names: string[];
  classes: string[];
  /** The winner minimizes the sum of ((x - w) factor)^2 over the cells that are not blank. */
  scaling: { mean: number[]; factor: number[] };
  weights: number[][];
  uMatrix: number[];
  quantizationError: number;
  topographicError: number;
  hits: number[];
  clusters: number[];
  stop: SomStop | null;

  // With labels. A label is a position in `classes`.
  labels?: (number | null)[];
  /** The share of rows whose winner has their label. */
  purity?: number | null;
  clusterClasses?: (number | null)[];
  clusterAgreement?: number | null;
  testAccuracy?: number | null;

  // With cities.
  tour?: number[];
  length?: number;

  // With a picture in blocks. A perfect copy has no PSNR.
  psnr?: number | null;
  bitsPerPixel?: number;
  codebookBitsPerPixel?: number;
}

export interface SomPose {
  angles: Float64Array;
  elbow: Float64Array;
  hand: Float64Array;
  miss: number;
}

/** What `run.view({ name, ... })` returns. NaN stands for no label or no value. */
export interface SomViews {
  /** All that stays the same through a run. `rows`, `points` and `labels` cover the drawn rows. */
  data: {
    count: number;
    testCount: number;
    rows: Float64Array;
    points: Grid;
    labels: Float64Array;
    classes: string[];
    names: string[];
    low: Float64Array;
    high: Float64Array;
    factor: Float64Array;
    /** The share of the variance on each principal axis, where `points` are projected. */
    explained?: Float64Array;
    /** Each unit's (x, y) on the lattice, and the two ends of each link in turn. */
    places: Grid;
    edges: Float64Array;
    inputs?: Grid;
    pixels?: Grid;
    channels?: number;
    twoOptLength?: number;
    optimalLength?: number;
  };
  /** On `counted` rows: a sample where there are many, unless `all` is asked for. */
  analysis: {
    counted: number;
    /** Each row's winner, where `all` rows were asked for. */
    winners?: Float64Array;
    quantizationError: number;
    topographicError: number;
    hits: Float64Array;
    clusters: Float64Array;
    labels?: Float64Array;
    purity?: number;
    clusterClasses?: Float64Array;
    clusterAgreement?: number;
    testAccuracy?: number;
  };
  /** Every row that the map learns from. */
  inputs: Grid;
  weights: Grid;
  /** The rows that `unit` wins among the `searched` ones, with the cells of the first 50. */
  unit: {
    unit: number;
    weights: Float64Array;
    searched: number;
    rows: Float64Array;
    /** The place in `rows` at which `inputs` and `labels` begin. */
    first: number;
    inputs: Grid;
    labels: Float64Array;
  };
  /** The winner of each square of `side` pixels, `across` to a line. */
  picture: {
    side: number;
    across: number;
    winners: Float64Array;
    codebook?: Grid;
    psnr?: number;
    bitsPerPixel?: number;
    codebookBitsPerPixel?: number;
  };
  /** The arm's pose for a target `x`, `y`: the winner's own, and corrected by its neighbors. */
  reach: { unit: number; coarse: SomPose; corrected: SomPose };
}

export interface Som {
  data: SomTable | SomCities | SomPicture;
  frame: SomFrame;
  model: SomModel;
  /** The winner, or null for a row that has only blanks. */
  prediction: number | null;
}
