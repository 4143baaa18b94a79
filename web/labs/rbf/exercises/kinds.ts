import type { ExerciseKind } from "../../../practice/exercise.ts";
import { generateForward } from "./forward.ts";
import { generateKmeans } from "./kmeans.ts";
import { generateSolve } from "./solve.ts";

export const kinds: ExerciseKind[] = [
  {
    id: "kmeans",
    name: "A k-means round",
    summary: "Assign points and move centers",
    generate: generateKmeans,
  },
  {
    id: "forward",
    name: "An RBF forward pass",
    summary: "From an input to the output",
    generate: generateForward,
  },
  {
    id: "solve",
    name: "A small solve",
    summary: "Two equations for two weights",
    generate: generateSolve,
  },
];
