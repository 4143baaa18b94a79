import { cell } from "../../../../data/arrays.ts";
import type { Paint } from "../../../../draw/palette.ts";
import type { Point } from "../../../../draw/pen.ts";
import type { Interval } from "../../../../draw/plot.ts";
import type { Angles } from "../../../../draw/terrain/camera.ts";
import { fixed, number, percent } from "../../../../ui/format.ts";
import type { Grid } from "../../../../worker/protocol.ts";
import type { Data, Landscape } from "../../run.ts";
import { boundsOf } from "../points.ts";

/** The part of the data's plane that is drawn. `depth` is its height over its width. */
export interface Floor {
  x: Interval;
  y: Interval;
  depth: number;
}

export interface Neuron {
  unit: number;
  /** 0 for the most active. */
  rank: number;
  activation: number;
  weight?: number;
  /** Its activation all over the floor, on the grid of the surface. */
  bump: Float32Array;
}

/** All that the picture of the network is drawn from. */
export interface NetworkState {
  data: Data;
  floor: Floor;
  view: Landscape;
  /** The surface, by `levelsOf`. */
  levels: Grid;
  /** From left to right by their centers. */
  neurons: Neuron[];
  /** Every unit's center on the data's plane, as x, y, x, y ... or with one input as x, x ... */
  centers: ArrayLike<number>;
  /** Where rows are pictures: their height and width, and the centers in full. */
  pictures?: { shape: [number, number]; centers: Grid };
  output: number;
  /** Whether the kernel falls with distance, and whether the inputs also reach the sum directly. */
  local: boolean;
  linear: boolean;
  angles: Angles;
  /** The unit under the pointer. */
  pointed?: number;
  /** In seconds, while signals move. */
  time?: number;
}

/** The data's range with a margin, widened within reason so that a bump is round. */
export function floorOf(data: Data): Floor {
  const padding = data.total <= 12 ? 0.4 : 0.1;
  if (data.names.length === 1)
    return { x: boundsOf(data.planeBounds, 0, padding / 4), y: [-1, 1], depth: 0.36 };
  const spans = [0, 1].map((j) => boundsOf(data.planeBounds, j, padding));
  const [across, down] = spans.map(
    ([low, high], j) => (high - low) * (data.variances ? 1 : data.factors[j] || 1),
  );
  const depth = Math.max(0.68, Math.min(0.9, down / across));
  const [x, y] = [down / depth / across, (across * depth) / down].map((wider, j): Interval => {
    const [low, high] = spans[j];
    const half = (Math.max(1, Math.min(1.5, wider)) * (high - low)) / 2;
    return [(low + high) / 2 - half, (low + high) / 2 + half];
  });
  return { x, y, depth };
}

/** A point of the data's plane as shares of the floor's sides, from its near left corner. */
export function onFloor({ x, y }: Floor, across: number, down?: number): Point {
  return {
    x: (across - x[0]) / (x[1] - x[0]),
    y: down === undefined ? 0.5 : (down - y[0]) / (y[1] - y[0]),
  };
}

export function rowOnFloor({ data: { plane }, floor }: NetworkState, i: number): Point {
  return onFloor(floor, cell(plane, i, 0), plane.columns > 1 ? cell(plane, i, 1) : undefined);
}

export const unitCountOf = ({ centers, data }: NetworkState): number =>
  centers.length / data.plane.columns;

export function centerOnFloor({ data, floor, centers }: NetworkState, j: number): Point {
  const flat = data.plane.columns === 1;
  return flat ? onFloor(floor, centers[j]) : onFloor(floor, centers[2 * j], centers[2 * j + 1]);
}

/** No surface goes beyond this level. */
export const highestLevel = 1.5;

/** How tall a bump stands before it has a weight. */
export const draftLevel = 0.9;

/** A value of a numeric output on a scale where its targets run from -1 to 1. */
export function targetLevel(data: Data, output: number): (value: number) => number {
  const [low, high] = boundsOf(data.targetBounds, output);
  return (value) => (2 * value - low - high) / (high - low);
}

/** The engine's heights on one scale for every kind of data, where a right answer is about 1 or -1. */
export function levelsOf(
  { heights, weights }: Landscape,
  data: Data,
  output: number,
): Float32Array {
  const values = Float32Array.from(heights.values);
  const tallest = (least: number, of: Float32Array): number =>
    of.reduce((most, value) => Math.max(most, Math.abs(value)), least);
  const shrunk = (of: Float32Array, least: number, to: number): Float32Array => {
    const factor = to / tallest(least, of);
    return of.map((value) => factor * value || 0);
  };
  if (!weights) return shrunk(values, 1, draftLevel);
  const levels = data.classOf ? values : values.map(targetLevel(data, output));
  if (!data.classOf && data.names.length > 1) return shrunk(levels, highestLevel, highestLevel);
  // Heights beyond any target are eased off, so that a wild corner cannot flatten the rest.
  const spare = highestLevel - 1;
  return levels.map((level) => {
    const beyond = Math.abs(level) - 1;
    return beyond > 0 ? Math.sign(level) * (1 + spare * Math.tanh(beyond / spare)) : level || 0;
  });
}

/** The colors of what raises the sum and of what lowers it. */
export function signPaints({ data, view }: Pick<NetworkState, "data" | "view">): [Paint, Paint] {
  if (data.classes.length === 2) return [0, 1];
  return [view.answer ?? "output", "muted"];
}

export const signed = (value: number): string =>
  (value >= 0 ? "+" : "") + (Math.abs(value) < 10 ? fixed(value) : number(value));

/** A kernel that grows with distance has no full activation to be a share of. */
export const firing = (activation: number): string =>
  activation >= 0 && activation <= 1 ? percent(activation) : number(activation);

/** A letter or a number is no name by itself. */
export const className = ({ classes }: Data, k: number): string =>
  classes[k].length <= 2 ? `class ${classes[k]}` : classes[k];

export function sumText({ data, view }: Pick<NetworkState, "data" | "view">): string {
  return data.classOf
    ? signed(view.sum)
    : Math.abs(view.sum) < 10
      ? fixed(view.sum)
      : number(view.sum);
}

export function inputNames({ names }: Data): string[] {
  return String(names) === "x1,x2" ? ["across", "up"] : names;
}

/** The neuron under the pointer, or else the most active. */
export const isFocus = (
  { pointed }: NetworkState,
  tile: { rank: number; unit: number },
): boolean => (pointed === undefined ? tile.rank === 0 : tile.unit === pointed);
