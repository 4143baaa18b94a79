import createModule from "./generated/engine.js";
import { instantiate, unwrap } from "./module.ts";
import { Run } from "./run.ts";
import type { Description, Network, Recipe } from "./types.ts";

export interface Trefoil {
  /** Starts a run, or throws a TrefoilError that says what is wrong with the recipe. */
  open<N extends Network>(recipe: Recipe<N>): Run<N>;
  /** The parameter tables, generators and limits. */
  describe(): Description;
}

export async function startEngine(code: WebAssembly.Module): Promise<Trefoil> {
  const module = await instantiate(createModule, code);
  return {
    open: (recipe) => new Run(module, recipe),
    describe: () => unwrap(module.describe()),
  };
}
