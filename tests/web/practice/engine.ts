import { labs } from "../../../web/labs/catalog.ts";
import { blanksOf, generateExercise } from "../../../web/practice/exercise.ts";
import { Service } from "../../../web/worker/service.ts";
import { trefoil } from "../../wasm/library.ts";

const service = new Service(trefoil);

/** Does a worker's jobs on the shipped module. */
export const engine = async ({ recipe, ...job }) => service.job({ recipe }, job);

const offered = await Promise.all(labs.map(async (lab) => (await lab.exercises?.())?.kinds ?? []));
export const kinds = Object.fromEntries(offered.flat().map((kind) => [kind.id, kind]));

export const exerciseOf = (id, seed) => generateExercise(kinds[id], seed, engine);

export const allBlanks = ({ steps }) => steps.flatMap(blanksOf);

/** Values in the order of the blanks, as a student would enter them. */
export function answersFrom(exercise, values) {
  const names = allBlanks(exercise).map(({ name }) => name);
  return Object.fromEntries(values.map((value, i) => [names[i], String(value)]));
}
