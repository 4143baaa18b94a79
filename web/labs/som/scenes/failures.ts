import type { Scene } from "../../../shell/lab.ts";
import { mapOf, squareMap, unitsPerSide } from "./recipe.ts";

const group = "wrong";
const radiusControls = [
  { title: "Learning", keys: [{ key: "radius", min: 0, max: 8 }, "rate"] },
  { title: "Map", keys: [unitsPerSide] },
];

export const failures: Scene[] = [
  {
    id: "twist",
    name: "Twist",
    group,
    title: "Too small a radius leaves a twist",
    caption:
      "Distant parts of the sheet find their order separately, and disagree. No small step can undo that. Raise the radius to 6.",
    recipe: mapOf(
      { generator: "square", count: 2000 },
      squareMap(14, { epochs: 5, radius: 1, finalRadius: 0.7, rate: 0.3 }),
      3,
    ),
    display: { curve: "topographicError" },
    controls: radiusControls,
  },
  {
    id: "dead-units",
    name: "Dead units",
    group,
    title: "With no neighborhood, most units die",
    caption:
      "The first winners leave for the synthetic clusters and go on winning. The rest never win, so they never move. Raise the radius to 3.",
    recipe: mapOf({ generator: "clusters", noise: 0.05 }, squareMap(8, { epochs: 4, radius: 0 })),
    display: { lattice: "hits" },
    controls: radiusControls,
  },
  {
    id: "frozen",
    name: "Frozen",
    group,
    title: "A rate that decays too fast freezes the map",
    caption:
      "The rate is all but gone while the radius is still wide, so the sheet never reaches the edges. Raise the rate factor to 0.8.",
    recipe: mapOf(
      { generator: "square", count: 500 },
      squareMap(10, { epochs: 12, rateSchedule: "geometric", rateFactor: 0.05, finalRadius: 0.6 }),
    ),
    display: { lattice: "hits", curve: "rate" },
    controls: [{ title: "Learning", keys: ["rateFactor", "rate", "rateSchedule", "radius"] }],
  },
  {
    id: "unscaled",
    name: "Unscaled",
    group,
    title: "Unscaled columns: one number rules the map",
    caption:
      "Proline runs to 1,680 and no other column to 200, so the map sorts the wines by proline and mixes the cultivars. Set the scaling to Standard.",
    recipe: mapOf(
      { set: "wine" },
      squareMap(7, { lattice: "hexagonal", epochs: 30, scaling: "none", finalRadius: 0.8 }),
    ),
    display: { stage: "map", lattice: "labels" },
    controls: [{ title: "Data", keys: ["scaling"] }, ...radiusControls],
    credits: ["wine"],
  },
];
