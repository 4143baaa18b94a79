import { labs } from "../../../web/labs/catalog.ts";
import { momentOf, targetOf } from "../../../web/lessons/format.ts";
import { Service, withArrays } from "../../../web/worker/service.ts";
import { trefoil, withRun } from "../../wasm/library.ts";

/** Opens a stop on the shipped module, and hands `use` its run and the means to vary and to ask. */
export async function atStop(stop, use) {
  const entry = labs.find(({ id }) => id === stop.lab);
  const [{ lab }, { questions }] = await Promise.all([entry.load(), entry.questions()]);
  const moment = momentOf(lab, stop, {});
  const recipe = withArrays(moment.recipe, await lab.sets[moment.recipe.data.set]?.());
  const service = new Service(trefoil);
  const run = trefoil.open(recipe);
  try {
    run.seek(targetOf(stop.at));
    const now = run.frame();
    const peek = async (job) => service.job({ recipe }, { target: now.step + 1, ...job });
    const kind = questions[stop.question?.kind];
    const prediction = await kind?.generate(peek, { recipe, step: now.step });
    run.seek(now.step + 1);
    const next = run.frame();
    run.seek(now.step);
    /** The end of the same run with other parameters. */
    const varied = (params, read, data = {}) =>
      withRun(
        { ...recipe, data: { ...recipe.data, ...data }, params: { ...recipe.params, ...params } },
        (other) => {
          other.finish();
          return read(other);
        },
      );
    const { params } = run.settings;
    return await use({ lab, recipe, run, params, now, next, prediction, varied });
  } finally {
    run.close();
  }
}
