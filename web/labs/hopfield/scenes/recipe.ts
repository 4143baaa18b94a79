import type { PageRecipe, Values } from "../../../worker/protocol.ts";

/** The control for the number of generated patterns or cities. The cue's pattern may go. */
export const patternCount = { key: "data.count", resets: ["cue"] };

export function memory(data: PageRecipe["data"], params: Values, seed = 1): PageRecipe {
  return { version: 1, network: "hopfield", seed, data, params };
}

export function tour(count: number, params: Values, seed = 1): PageRecipe {
  return {
    version: 1,
    network: "hopfield-tsp",
    seed,
    data: { generator: "cities", count },
    params,
  };
}
