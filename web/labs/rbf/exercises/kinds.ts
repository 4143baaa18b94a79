import type { Kind } from "../../../practice/exercise.ts";
import { poseForward } from "./forward.ts";
import { poseKmeans } from "./kmeans.ts";
import { poseSolve } from "./solve.ts";

export const kinds: Kind[] = [
  {
    id: "kmeans",
    name: "A k-means round",
    summary: "Assign points and move centers",
    pose: poseKmeans,
  },
  {
    id: "forward",
    name: "An RBF forward pass",
    summary: "From an input to the output",
    pose: poseForward,
  },
  { id: "solve", name: "A small solve", summary: "Two equations for two weights", pose: poseSolve },
];
