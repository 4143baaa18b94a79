import type { Grid, Row, Rows } from "../values.ts";

/** What a run has ended on. Patterns count from 0. */
export interface Verdict<Numbers = Float64Array> {
  /** `blend`: gray levels between patterns. `stable`: a network that has no patterns. */
  kind:
    | "pattern"
    | "complement"
    | "mixture"
    | "spurious"
    | "blend"
    | "stable"
    | "cycle"
    | "unsettled";
  /** The pattern that the state equals or is nearest to, or the three that it mixes. */
  patterns: Numbers;
  /** -1 where it is that pattern's complement. */
  signs: Numbers;
  /** How many neurons differ from the nearest pattern. */
  differences: number;
  /** Of a cycle, in sweeps. */
  period: number;
}

/** What each stored pattern adds to the weight between neurons `i` and `j`. */
export interface WeightSum {
  i: number;
  j: number;
  /** A row for each pattern: its bipolar values at `i` and `j`. */
  bits: Grid;
  terms: Float64Array;
  weight: number;
}

/** One neuron's update. `field` is `input` minus `threshold`. */
export interface NeuronUpdate {
  kind: "neuron";
  neuron: number;
  byHand: boolean;
  before: number;
  after: number;
  input: number;
  threshold: number;
  field: number;
  /** Of turning on; NaN at temperature 0. */
  probability: number;
  energyBefore: number;
  outputChange: number;
  energyChange: number;
  /** Whether `energyChange` is `-outputChange * field`, which needs symmetric weights. */
  formulaHolds: boolean;
  /** Every output before the update, up to 16 neurons. */
  inputs?: Float64Array;
  /** Under the dense rule: the energy, without thresholds, with this neuron off and on. */
  energyOff?: number;
  energyOn?: number;
  /** Under Hebb's rule: the target pattern's part of the input, and the other patterns'. */
  signal?: number;
  crosstalk?: number;
}

export type HopfieldEvent =
  | { kind: "start" }
  | { kind: "store"; pattern: number; example?: WeightSum }
  | NeuronUpdate
  | {
      kind: "all";
      energyBefore: number;
      energyChange: number;
      inputs?: Float64Array;
      fields?: Float64Array;
    }
  | {
      kind: "blend";
      squaredDistances: Float64Array;
      shares: Float64Array;
      energyBefore: number;
      energyChange: number;
    }
  | { kind: "set"; count: number };

export interface Hopfield {
  data: {
    /** Rows of -1 and 1, or of 0 and 1; gray levels with `binarize` or the modern rule. */
    patterns?: Rows;
    /** Where recall starts; null is unknown. Left out, it is chosen by `start` and `cue`. */
    probe?: Row;
    /** A typed weight matrix, in place of a storage rule. */
    weights?: Rows;
    names?: readonly string[];
    /** Such as the columns of a table whose rows are the patterns. */
    neuronNames?: readonly string[];
    /** The rows and columns in which to draw the neurons. */
    shape?: readonly number[];
    /** Probes that were never stored, and the pattern that each should recall. */
    tests?: Rows;
    answers?: Row;
  };
  frame: {
    /** The outputs, in the shape of the grid. An unknown one is halfway, or NaN for gray levels. */
    state: Grid;
    /** How many patterns have been stored. */
    stored: number;
    /** The pattern that the probe came from, or lies nearest to. */
    target: number;
    /** With each pattern, from -1 to 1; for gray levels, each pattern's share of the next blend. */
    overlaps: Float64Array;
    /** NaN until every pattern is stored, and while a gray level is unknown. */
    energy: number;
    weightEnergy?: number;
    thresholdEnergy?: number;
    /** Where the state lies in the landscape view. */
    place: Float64Array;
    /** Up to 10 neurons: its place in Gray-code order; NaN while an output is unknown. */
    stateNumber?: number;
    temperature: number;
    /** Updates and changes so far in this sweep. */
    visited: number;
    changes: number;
    event: HopfieldEvent;
    verdict: Verdict | null;
    /** Up to 16 neurons. */
    weights?: Grid;
    thresholds?: Float64Array;
  };
  model: {
    state: number[];
    energy: number | null;
    /** Up to 256 neurons, and at any size where they were typed or cut. */
    weights: number[][] | null;
    thresholds: number[] | null;
    verdict: Verdict<number[]> | null;
    overlaps: number[];
    /** After the noise and the mask. */
    probe: (number | null)[];
    patterns: number[][];
    stored: number;
    names: string[];
    /** Empty where none were given. */
    neuronNames: string[];
    shape: number[];
    seed: number;
    params: Record<string, number | string | boolean | number[]>;
    /** The neurons of a sweep, before any shuffle. */
    order: number[];
    /** Whether a 0 in a probe means off. Otherwise it is unknown. */
    zeroIsOff?: boolean;
    /** Under the modern rule, what each neuron's differences are multiplied by. */
    factors?: number[];
  };
  prediction: number[];
}

/** What `run.view({ name })` returns, by name. */
export interface HopfieldViews {
  setup: {
    /** A row for each of the first patterns, up to two million cells. */
    patterns: Grid;
    names: string[];
    probe: Grid;
    low: number;
    high: number;
    cues: number;
    target: number;
    rival: number;
  };
  /** Takes `count`. Trial k is this recipe with `cue: k`. */
  trials: {
    /** At the end of each trial, with the pattern that it should recall. */
    overlaps: Float64Array;
    mean: number;
    /** The standard error of that mean. */
    error: number;
    /** The trial that is nearest to it. */
    typical: number;
    /** The share of trials that end exactly on their pattern. */
    accuracy: number;
    /** The share whose damaged cue is nearest to its pattern. */
    baseline: number;
  };
  landscape: {
    /** Row by row from the lowest `y`. */
    energies: Grid;
    x: Float64Array;
    y: Float64Array;
    marks: { pattern: number; sign: number; x: number; y: number }[];
  };
  /** Takes `first` and `count`: for each of those stored patterns, how many neurons would flip. */
  stability: Float64Array;
  /** Up to 10 neurons: every state in Gray-code order, and the numbers of those it leads to. */
  states: {
    outputs: Grid;
    energies: Float64Array;
    next: Grid;
    together: Float64Array;
    ends: Float64Array;
  };
  /** Takes `side`: the matrix among at most that many evenly spaced neurons. With `added`, also
   * the last stored pattern's part of it. */
  weights: { neurons: Float64Array; weights: Grid; largest: number; added?: Grid };
  /** Takes `neuron`: its incoming weights, in the shape of the grid. */
  neuron: { neuron: number; weights: Grid; largest: number };
  /** Takes `i` and `j`. */
  weight: WeightSum;
  /** A histogram from `-reach` to `reach` of the crosstalk toward the target pattern. */
  crosstalk: { counts: Float64Array; reach: number; signal: number; wrong: number };
}
