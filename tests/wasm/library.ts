import { load } from "../../dist/lib/trefoil.js";

/** The shipped module, as a user of the library gets it. */
export const trefoil = await load();

/** Opens a recipe, hands the run to `use` and closes it again. */
export function withRun(recipe, use) {
  const run = trefoil.open({ version: 1, ...recipe });
  try {
    return use(run);
  } finally {
    run.close();
  }
}

/** The same, with the run at its end. */
export function finished(recipe, use = (run) => run.model()) {
  return withRun(recipe, (run) => {
    run.finish();
    return use(run);
  });
}
