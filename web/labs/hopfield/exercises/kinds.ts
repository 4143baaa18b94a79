import type { Kind } from "../../../practice/exercise.ts";
import { poseEnergy } from "./energy.ts";
import { poseRecall } from "./recall.ts";
import { poseWeights } from "./weights.ts";

export const kinds: Kind[] = [
  { id: "hebb", name: "Hebbian weights", summary: "Store three patterns", pose: poseWeights },
  { id: "energy", name: "Energy", summary: "Of a state, and after a flip", pose: poseEnergy },
  { id: "recall", name: "A recall", summary: "One neuron at a time", pose: poseRecall },
];
