import type { Scene } from "../../../shell/lab.ts";
import { memory } from "./recipe.ts";

const fromJ = { patterns: [[1, 1, 1, -1]], names: ["B"], probe: [-1, -1, 1, -1] };

const small = {
  group: "hand" as const,
  controls: [
    { title: "Recall", keys: ["update", "temperature"] },
    { title: "Network", keys: ["encoding", "normalize"] },
  ],
  pace: { storage: 2, recall: 12 },
};

export const four: Scene = {
  ...small,
  id: "four",
  name: "By hand",
  title: "Four neurons, sixteen states",
  caption:
    "One pattern, B = (1, 1, 1, −1), is stored. From J the state steps down through G to B. The complement of B lies just as low.",
  recipe: memory(fromJ, { normalize: false }),
};

export const byHand: Scene[] = [
  {
    ...small,
    id: "four-order",
    name: "Other order",
    title: "The same start, in another order",
    caption:
      "From J again, but neurons 3 and 4 go first. Now the state ends in the complement of B, as it does for half of the 24 orders.",
    recipe: memory(fromJ, { normalize: false, update: "given", order: [2, 3, 0, 1] }),
  },
  {
    ...small,
    id: "four-synchronous",
    name: "All at once",
    title: "Updating all at once can cycle",
    caption:
      "From J every neuron flips together, and then flips back. Only one neuron at a time is sure to go downhill.",
    recipe: memory(fromJ, { normalize: false, update: "synchronous" }),
    pace: { storage: 2, recall: 4 },
  },
  {
    ...small,
    id: "thresholds",
    name: "Thresholds",
    title: "Outputs of 0 and 1, with thresholds",
    caption:
      "Three neurons with typed weights. A neuron turns on when its input passes its threshold θ, and the thresholds join the energy.",
    recipe: memory(
      {
        weights: [
          [0, 2, -3],
          [2, 0, -2],
          [-3, -2, 0],
        ],
        probe: [1, 1, 1],
      },
      { encoding: "binary", thresholds: [0.5, 0.5, -1.5] },
    ),
  },
];
