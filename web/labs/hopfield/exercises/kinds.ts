import type { ExerciseKind } from "../../../practice/exercise.ts";
import { generateEnergy } from "./energy.ts";
import { generateRecall } from "./recall.ts";
import { generateWeights } from "./weights.ts";

export const kinds: ExerciseKind[] = [
  {
    id: "hebb",
    name: "Hebbian weights",
    summary: "Store three patterns",
    generate: generateWeights,
  },
  {
    id: "energy",
    name: "Energy",
    summary: "Of a state, and after a flip",
    generate: generateEnergy,
  },
  { id: "recall", name: "A recall", summary: "One neuron at a time", generate: generateRecall },
];
