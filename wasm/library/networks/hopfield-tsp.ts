import type { Grid, Rows } from "../values.ts";

/** The neuron whose output moved most: `after` is `before` plus `rate` times the five terms. */
export interface TourUpdate {
  city: number;
  position: number;
  /** Its output, clipped to 0 and 1 afterwards; in the 1985 network, its potential. */
  before: number;
  after: number;
  output: number;
  rate: number;
  row: number;
  column: number;
  distance: number;
  own: number;
  bias: number;
}

export interface HopfieldTsp {
  data: {
    cities: Rows;
    metric?: "euclidean" | "globe" | "EUC_2D" | "ATT" | "GEO";
    names?: readonly string[];
  };
  frame: {
    /** A row for each city and a column for each position. */
    outputs: Grid;
    /** How strongly each pair of cities is put side by side. */
    links: Grid;
    /** How many outputs are above one half in each row, and in each column. */
    perCity: Float64Array;
    perPosition: Float64Array;
    tour: Float64Array | null;
    /** NaN without a valid tour. */
    length: number;
    energy: number;
    /** The self-coupling g; NaN in the 1985 network. */
    coupling: number;
    event: TourUpdate | null;
  };
  model: {
    /** City indices from 0, or null when the outputs are no valid tour. */
    tour: number[] | null;
    length: number | null;
    outputs: number[][];
    energy: number;
    cities: number[][];
    params: Record<string, number | string>;
  };
  prediction: never;
}

export interface MeasuredTour {
  tour: Float64Array;
  length: number;
}

/** What `run.view({ name })` returns, by name. */
export interface TourViews {
  map: { cities: Grid; plane: Grid };
  /** The optimum is known up to 16 cities. */
  baselines: { twoOpt: MeasuredTour; optimum: MeasuredTour | null };
}
