import type { Flow, Types as Rbf } from "../../../../wasm/library/generated/networks/rbf.ts";
import { times } from "../../../data/arrays.ts";
import { as, tex } from "../../../draw/tex.ts";
import { type Blank, type Engine, numberedBlanks, type Spot } from "../../../practice/exercise.ts";
import { equals, short, tuple } from "../../../practice/notation.ts";
import type { SeededRandom } from "../../../practice/random.ts";
import {
  type Frame,
  type JobResult,
  makeRecipe,
  type PageRecipe,
  type Values,
  viewsOf,
} from "../../../worker/protocol.ts";

export type Result = JobResult<Frame & Rbf["frame"], Rbf["model"]>;

export const gaussian = tex`\varphi = \exp(-d^2 / 2\sigma^2)`;

/** Not 2, where 2σ and σ² are equal and two slips would look alike. */
export const widths = [1, 1.5];

export function recipeOf(inputs: number[][], targets: number[], params: Values): PageRecipe {
  const defaults = { scaling: "none", testFraction: 0, kernel: "gaussian", normalized: false };
  const fixed = { ...defaults, widthRule: "fixed", solver: "svd", ridge: 0, ...params };
  return makeRecipe("rbf", { inputs, targets: targets.map((target) => [target]) }, fixed);
}

/** Different points with whole coordinates from 0 to `most`. */
export function randomPoints(random: SeededRandom, count: number, most: number): number[][] {
  const grid = times(most + 1, (x) => times(most + 1, (y) => [x, y])).flat();
  return random.sample(grid, count);
}

export function spotsOf(points: number[][], letter: string, paint: Spot["paint"]): Spot[] {
  return points.map((at, i) => ({
    at,
    label: points.length > 1 ? letter + (i + 1) : letter,
    paint,
  }));
}

export function centerLines(centers: number[][]): string[] {
  return centers.map((center, j) => `${as("unit", `v_${j + 1}`)} = ${tuple(center)}`);
}

/** The way of one input through the trained network. */
export async function flowOf(
  engine: Engine,
  recipe: PageRecipe,
  input: number[],
): Promise<Required<Flow>> {
  const result = await engine({ recipe, views: [{ name: "flow", input }] });
  return viewsOf("rbf", "flow", result)[0] as Required<Flow>;
}

export function squaredDistances({ distances }: Required<Flow>): number[] {
  return Array.from(distances, (distance) => distance * distance);
}

/** The activations of an input. Each usual mistake in the exponent amounts to another width or distance. */
export async function activationBlanks(
  engine: Engine,
  flow: Required<Flow>,
  width: number,
  name: string,
): Promise<Blank[]> {
  const at = async (distances: ArrayLike<number>, width: number): Promise<Float64Array> => {
    const initialCenters = Array.from(distances, (distance) => [distance]);
    const recipe = recipeOf([[0]], [1], { centerMethod: "fixed", initialCenters, width });
    return (await flowOf(engine, recipe, [0])).activations;
  };
  const withoutTwo = await at(flow.distances, width * Math.SQRT1_2);
  const plainWidth = await at(flow.distances, Math.sqrt(width));
  const plainDistance = await at(flow.distances.map(Math.sqrt), width);
  return numberedBlanks(
    name,
    flow.activations,
    [(_, j) => withoutTwo[j], "The 2 in 2σ² is missing."],
    [(_, j) => plainWidth[j], "The width was not squared. The denominator is 2σ²."],
    [(_, j) => plainDistance[j], "The distance was not squared. The exponent is −d²/2σ²."],
    [(value) => 1 / value, "The exponent's minus sign is missing. A Gaussian is never above 1."],
  );
}

export function activationLine(
  symbol: string,
  flow: Required<Flow>,
  j: number,
  width: number,
): string {
  const exponent = tex`-${short(squaredDistances(flow)[j])} / (2 \cdot ${short(width)}^2)`;
  return tex`${symbol} = \exp(${exponent}) ${equals(flow.activations[j])}`;
}
