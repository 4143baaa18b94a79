import { type Scene, worded } from "../../../shell/lab.ts";
import { lazy } from "../../../ui/Lazy.tsx";
import { memory, tour } from "./recipe.ts";

const group = "uses" as const;
const touring = {
  group,
  Tools: lazy(() => import("../views/scenes/Tour.tsx"), "TourTools"),
  units: { event: "step", round: "100 steps" },
  pace: { undecided: 6, deciding: 7, settling: 10 },
};

export const salesman: Scene = {
  ...touring,
  id: "salesman",
  name: "Salesman",
  title: "A short tour is a low energy",
  caption:
    "A neuron for each city and position, over synthetic cities. As the network anneals, a haze of possible legs sharpens into one tour, close to the shortest.",
  recipe: tour(14, {}, 4),
};

export const optimization: Scene[] = [
  {
    ...touring,
    id: "salesman-1985",
    name: "1985",
    ...worded(tour(10, { method: "classic" }), ({ data }) => ({
      title: "The 1985 network mostly fails",
      caption: `With Hopfield and Tank's settings, most runs on ${data.count ?? "these"} synthetic cities end with a city left out or a position shared. Try New seed, then the annealed network.`,
    })),
  },
  {
    id: "queens",
    name: "Queens",
    group,
    ...worded(
      memory(
        { generator: "queens", size: 8 },
        {
          encoding: "binary",
          thresholds: [-1],
          update: "random",
          temperature: 0.3,
          cooling: 0.33,
          warmSweeps: 1000,
        },
      ),
      ({ data }) => ({
        title: `${data.size} queens: constraints become weights`,
        caption: `Squares that attack each other are joined by a weight of −1, and a threshold of −1 rewards each queen. Slow cooling finds the lowest energy: ${data.size} queens at peace.`,
      }),
    ),
    Stage: lazy(() => import("../views/scenes/Queens.tsx"), "Board"),
    Side: lazy(() => import("../views/scenes/Queens.tsx"), "QueensSide"),
    controls: [
      { title: "Board", keys: ["data.size"] },
      { title: "Annealing", keys: [{ key: "temperature", max: 1 }, "warmSweeps"] },
    ],
    pace: { recall: 16 },
  },
];
