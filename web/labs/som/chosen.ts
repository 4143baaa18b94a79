import type { PageRecipe, Values } from "../../worker/protocol.ts";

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
