import type { PageRecipe, Values } from "../../../worker/protocol.ts";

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
