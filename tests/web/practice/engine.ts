import { kinds as hopfield } from "../../../web/labs/hopfield/exercises/kinds.ts";
import { kinds as rbf } from "../../../web/labs/rbf/exercises/kinds.ts";
import { kinds as som } from "../../../web/labs/som/exercises/kinds.ts";
import { blanksOf, drawExercise } from "../../../web/practice/exercise.ts";
import { Service } from "../../../web/worker/service.ts";
import { trefoil } from "../../wasm/library.ts";

const service = new Service(trefoil);

/** Does a worker's jobs on the shipped module. */
export const engine = async ({ recipe, ...job }) => service.job({ recipe }, job);

export const kinds = Object.fromEntries(
  [...rbf, ...som, ...hopfield].map((kind) => [kind.id, kind]),
);

export const exerciseOf = (id, seed) => drawExercise(kinds[id], seed, engine);

export const allBlanks = ({ steps }) => steps.flatMap(blanksOf);

/** Values in the order of the blanks, as a student would enter them. */
export function answersFrom(exercise, values) {
  const names = allBlanks(exercise).map(({ name }) => name);
  return Object.fromEntries(values.map((value, i) => [names[i], String(value)]));
}
