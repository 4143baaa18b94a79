import type { PageRecipe, Values } from "../../worker/protocol.ts";
import type { MapParams } from "./run.ts";

/** The settings that no automatic value depends on. */
const unrelated = [
  "rate",
  "rateSchedule",
  "rateFactor",
  "finalRate",
  "finalRadius",
  "radiusSchedule",
  "start",
  "order",
  "steadyChange",
  "tolerance",
  "clusters",
];

/** Spares a slider the trial runs that choose the final radius, where they would choose the same. */
export function keepsChosen({ params: before }: PageRecipe, params: Values): boolean {
  return Object.entries(params).every(([key, value]) => {
    const least = Math.min(Number(value), Number(before[key]));
    // The first radius matters only as a limit, and the epochs only if there are none.
    if (key === "radius") return least > Number(before.finalRadius);
    return key === "epochs" ? least > 0 : unrelated.includes(key);
  });
}

/** A hexagonal torus needs an even number of rows, and a radius that was lowered must not grow back. */
export function knockOn({ params, auto = [] }: PageRecipe, changed: Values): Values {
  const { rows, radius, finalRadius, lattice, toroidal } = params as MapParams;
  const wraps =
    toroidal && lattice === "hexagonal" && !("rows" in changed) && !auto.includes("rows");
  return {
    ...(wraps &&
      rows > 1 &&
      rows % 2 === 1 && {
        rows: rows + 1,
        columns: params.columns === rows ? rows + 1 : params.columns,
      }),
    ...("radius" in changed && radius < finalRadius && { finalRadius: "auto" }),
  };
}
