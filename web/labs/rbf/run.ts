import type { Signal } from "@preact/signals";
import type { RbfScore } from "../../../wasm/library/networks/rbf.ts";
import { indices } from "../../data/arrays.ts";
import { useShared, useShown, useView } from "../../shell/hooks.ts";
import type { Shown } from "../../shell/lab.ts";
import type { Frame, Grid, Networks } from "../../worker/protocol.ts";

// What the engine tells the lab, and the hooks that ask for it.

export type { RbfEvent, RbfFlow, RbfScore } from "../../../wasm/library/networks/rbf.ts";
export type RbfFrame = Frame & Networks["rbf"]["frame"];
export type RbfShown = Shown<RbfFrame>;

/** What a row is used for, as the engine numbers it. */
export const role = { training: 0, heldOut: 1, unlabelled: 2, idle: 3 };

/** The rows that are drawn: all of a small table, and an even sample of a large one. */
export interface Data {
  rows: Float64Array;
  total: number;
  roles: Float64Array;
  /** The inputs, or with over two of them their projection. */
  plane: Grid;
  targets: Grid;
  classOf: Float64Array | null;
  classes: string[];
  names: string[];
  targetNames: string[];
  /** Scaled units for each of a column's own. */
  factors: Float64Array;
  /** The least and the greatest value of each column before any edit, as two rows. */
  planeBounds: Grid;
  targetBounds: Grid;
  /** The share of the variance along each axis of the projection. */
  variances?: Float64Array;
  series?: { firstTime: number; horizon: number };
  truth: Grid | null;
}

/** For the same rows: their centers until there are weights, and from then on their outputs. */
export interface Fit {
  owners?: Float64Array;
  outputs?: Grid;
  answers?: Float64Array | null;
  training?: RbfScore;
  heldOut?: RbfScore | null;
}

export type Baselines = Partial<Record<"linear" | "nearest" | "persistence", RbfScore | null>>;

/** The last rows of the table, in order. */
export interface Stretch {
  first: number;
  roles: Float64Array;
  inputs: Grid;
  targets: Grid;
  outputs: Grid | null;
  linear: Grid | null;
}

/** The input that the network diagram follows. */
export type Probe = { input: number[] } | { row: number };

export function useRbf(): RbfShown {
  return useShown<RbfFrame>();
}

export function useData(): Data | undefined {
  // Only an edit can change the rows in mid-run.
  return useView<Data>({ name: "data" }, useRbf().recipe.edits?.length ? "step" : "run");
}

export function useFit(): Fit | undefined {
  return useView<Fit>({ name: "fit" });
}

export function useProbe(): Signal<Probe | null> {
  return useShared<Probe | null>("probe", null);
}

/** The positions of the `count` values that are largest in size, in their own order. */
export function strongest(values: ArrayLike<number>, count: number): number[] {
  return indices(values.length)
    .sort((a, b) => Math.abs(values[b]) - Math.abs(values[a]))
    .slice(0, count)
    .sort((a, b) => a - b);
}

/** How many hidden units the finished network has. */
export function unitCount({ recipe: { params }, frame }: RbfShown): number {
  return params.centerMethod === "all" ? frame.centers.rows : (params.centers as number);
}

/** The unit that the step is about. */
export function focusOf({ event, centers }: RbfFrame): number | undefined {
  if ("unit" in event) return event.unit;
  if (event.kind === "pick") return centers.rows - 1;
  if (event.kind === "assign") return event.winners[0];
  return event.kind === "moveCenter" || event.kind === "setWidth" ? event.index : undefined;
}
