import temml from "temml";
import { expect } from "vitest";
import { presentationOf } from "../../../web/shell/lab.ts";
import { withArrays } from "../../../web/worker/service.ts";
import { withRun } from "../../wasm/library.ts";

/** A scene's recipe as the library takes it, with `change.params`, `.data` or `.seed` laid over it. */
export async function sceneRecipe(lab, id, change = {}) {
  const { recipe } = lab.scenes.find((scene) => scene.id === id);
  const data = { ...recipe.data, ...change.data };
  const changed = { ...recipe, ...change, data, params: { ...recipe.params, ...change.params } };
  return withArrays(changed, await lab.sets[data.set]?.());
}

/** Plays a scene to its end on the shipped module, and hands the run to `use`. */
export async function playScene(lab, id, use, change = {}) {
  return withRun(await sceneRecipe(lab, id, change), (run) => {
    run.finish();
    return use(run);
  });
}

/** What "This step" says at a step of a scene, as one string. Its TeX must be valid. */
export async function explanationAt(lab, id, step, change = {}) {
  const scene = lab.scenes.find((candidate) => candidate.id === id);
  const recipe = await sceneRecipe(lab, id, change);
  return withRun(recipe, (run) => {
    run.seek(step);
    const { params, auto, generator, data: chosen } = run.settings;
    const data = { ...recipe.data, ...generator, ...chosen };
    const shown = { scene, recipe: { ...recipe, params, auto, data }, data, frame: run.frame() };
    const {
      sentence,
      formula,
      numbers,
      result,
      note = [],
    } = presentationOf(lab, scene).explain(shown);
    const lines = [formula, numbers, result].flat().filter(Boolean);
    for (const line of lines) {
      expect(() => temml.renderToString(line, { throwOnError: true, trust: true })).not.toThrow();
    }
    const words = (parts) => parts.map((part) => part.text ?? part.tex ?? part).join("");
    return [words(sentence), ...lines, words(note)].join("\n");
  });
}
