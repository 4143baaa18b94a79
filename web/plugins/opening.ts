// Runs during the build, and finds the formulas that each lab shows before its first step.
import { load, type Recipe } from "../../wasm/library/trefoil.ts";
import { markup } from "../draw/typeset.tsx";
import { labs } from "../labs/catalog.ts";
import { type Lab, presentationOf, type Shown } from "../shell/lab.ts";
import { withArrays } from "../worker/service.ts";

const trefoil = await load();

async function formulasOf(lab: Lab): Promise<string[]> {
  const [scene] = lab.scenes;
  const recipe = withArrays(scene.recipe, await lab.sets[String(scene.recipe.data.set)]?.());
  const run = trefoil.open(recipe as Recipe);
  const shown = {
    scene,
    recipe: { ...recipe, ...run.settings },
    data: recipe.data,
    frame: run.frame(),
  };
  run.close();
  const { formula = [], numbers = [] } = presentationOf(lab, scene).explain(shown as Shown);
  const symbols = trefoil.describe().networks[recipe.network].params.map(({ symbol }) => symbol);
  return [formula, numbers, symbols].flat().filter(Boolean);
}

const all = await Promise.all(labs.map(async (entry) => formulasOf((await entry.load()).lab)));

/** Each formula's markup, by its TeX. */
export const opening = new Map(all.flat().map((tex) => [tex, markup(tex)]));
