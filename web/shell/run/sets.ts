import { runOnPool } from "../../worker/pool.ts";
import {
  type Job,
  type JobResult,
  type PageRecipe,
  TrefoilError,
  type Values,
} from "../../worker/protocol.ts";
import type { Lab } from "../lab.ts";
import { checkIdentity } from "../links/table.ts";
import type { TableIdentity } from "../results/identity.ts";
import { findOwnSet, isOwnSet } from "../storage/store.ts";

const loaded = new WeakMap<() => Promise<Values>, Values>();

/** The arrays of the data set that a recipe names, if it names one. */
export async function loadSet(lab: Lab, { data }: PageRecipe): Promise<Values | undefined> {
  if (data.set === undefined) return undefined;
  if (isOwnSet(data.set)) {
    const own = await findOwnSet(data.set);
    if (own) return own.data;
    const why =
      "It uses a file that is not kept in this browser. A link made with Share carries the file.";
    throw new TrefoilError("unavailable", "data.set", why);
  }
  if (!Object.hasOwn(lab.sets, data.set)) {
    throw new TrefoilError("unknown", "data.set", `There is no data set named "${data.set}".`);
  }
  const load = lab.sets[data.set];
  if (!loaded.has(load)) loaded.set(load, await load());
  return loaded.get(load);
}

/** The identity that a recipe's data came with. A set's lapses when other rows are laid over it. */
export function tableOf({ data }: PageRecipe, set: Values = {}): TableIdentity | undefined {
  const replaced = data.inputs ?? data.patterns ?? data.cities ?? data.generator;
  return checkIdentity(data.table ?? (replaced ? undefined : set.table));
}

/** Runs a recipe of a lab on the pool of workers. */
export async function runJob(lab: Lab, job: Job, signal?: AbortSignal): Promise<JobResult> {
  return runOnPool(job, await loadSet(lab, job.recipe), signal);
}
