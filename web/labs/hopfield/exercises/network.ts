import type {
  Types as Hopfield,
  NeuronUpdate,
} from "../../../../wasm/library/generated/networks/hopfield.ts";
import { indices, times } from "../../../data/arrays.ts";
import type { Choice, Diagram, Engine } from "../../../practice/exercise.ts";
import type { SeededRandom } from "../../../practice/random.ts";
import { number } from "../../../ui/format.ts";
import {
  type Frame,
  type JobResult,
  makeRecipe,
  type PageRecipe,
  type Values,
} from "../../../worker/protocol.ts";

export type Result = JobResult<Frame & Hopfield["frame"], Hopfield["model"]>;
export type Update = Required<NeuronUpdate>;

export const outputChoices: Choice[] = [
  { value: -1, label: "−1" },
  { value: 1, label: "+1" },
];

export function recipeOf(data: Values, params: Values): PageRecipe {
  return makeRecipe("hopfield", data, { encoding: "bipolar", ...params });
}

export function randomState(random: SeededRandom, neurons: number): number[] {
  return times(neurons, () => random.pick([-1, 1]));
}

/** Patterns of which none is another, or another's complement. */
export function randomPatterns(random: SeededRandom, count: number, neurons: number): number[][] {
  const codes = random.sample(indices(1 << (neurons - 1)), count);
  return codes.map((code) => {
    const sign = random.pick([-1, 1]);
    return times(neurons, (i) => ((code >> i) & 1 ? sign : -sign));
  });
}

/** The weighted sum that each neuron receives while the state is held. */
export async function sumsAt(
  engine: Engine,
  weights: number[][],
  probe: number[],
): Promise<number[]> {
  const recipe = recipeOf({ weights, probe }, { update: "synchronous" });
  const { event } = ((await engine({ recipe, target: 1 })) as Result).frame;
  return Array.from((event as { fields: Float64Array }).fields);
}

/** Corners of a square or a pentagon, clockwise from the top left or the top. */
const places: Record<number, number[][]> = {
  4: [
    [0, 1],
    [1, 1],
    [1, 0],
    [0, 0],
  ],
  5: [
    [0.5, 1],
    [1, 0.62],
    [0.81, 0],
    [0.19, 0],
    [0, 0.62],
  ],
};

/** Every pair of neurons, with its weight where those are given. */
export function diagramOf(neurons: number, weights?: number[][]): Diagram {
  const pairs = times(neurons, (to) => times(to, (from) => ({ from, to }))).flat();
  return {
    description: `${neurons} neurons, each linked to all the others${weights ? " by the weights of W. Negative links are dashed" : ""}.`,
    spots: places[neurons].map((at, i) => ({ at, label: `o${i + 1}`, paint: "unit" })),
    links: pairs.map(({ from, to }) => ({
      from,
      to,
      label: weights && number(weights[from][to]),
      dashed: weights && weights[from][to] < 0,
    })),
  };
}
