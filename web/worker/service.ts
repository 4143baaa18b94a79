import type { Trefoil } from "../../wasm/library/engine.ts";
import type { Run } from "../../wasm/library/run.ts";
import {
  type Exploration,
  type Frame,
  type Grid,
  type Job,
  type JobResult,
  type PageRecipe,
  type Parcel,
  type Recipe,
  type Rows,
  type Settings,
  type Showing,
  type Snapshot,
  TrefoilError,
  type Values,
  type ViewRequest,
} from "./protocol.ts";
import { Viewer } from "./view-cache.ts";

/** Multiply-adds between two looks at the clock. */
const slice = 2e6;

/** Repeats `work` until it says that it is done, or time is up. */
function within(milliseconds: number, work: () => boolean): boolean {
  const deadline = performance.now() + milliseconds;
  while (!work()) if (performance.now() > deadline) return false;
  return true;
}

function timed<T>(work: () => T): [T, number] {
  const start = performance.now();
  return [work(), performance.now() - start];
}

/** The recipe that the library takes: the set's arrays in place of its name. */
export function withArrays(recipe: PageRecipe, set: Values = {}): PageRecipe {
  const { set: _name, ...rest } = recipe.data;
  return { ...recipe, data: { ...set, ...rest } };
}

function completed(recipe: PageRecipe, run: Run): PageRecipe {
  const { seed, params, auto, generator, data } = run.settings;
  return {
    ...recipe,
    seed,
    params: params as unknown as Values,
    auto,
    data: { ...recipe.data, ...generator, ...data },
  };
}

/** What a worker does: it plays one run for a page to watch, and does jobs. */
export class Service {
  readonly #trefoil: Pick<Trefoil, "open">;
  #run: Run | undefined;
  #viewer = new Viewer();
  #set: Values | undefined;

  constructor(trefoil: Pick<Trefoil, "open">) {
    this.#trefoil = trefoil;
  }

  #start({ recipe, set }: Parcel): Run {
    this.#set = set ?? this.#set;
    return this.#trefoil.open(withArrays(recipe, recipe.data.set ? this.#set : {}) as Recipe);
  }

  get #current(): Run {
    if (this.#run) return this.#run;
    throw new TrefoilError("unavailable", "run", "No run is open.");
  }

  /** Replaces the run, unless the recipe is refused. Answers with the settings filled in. */
  open(
    parcel: Parcel,
    showing: Showing,
  ): Snapshot & { recipe: PageRecipe } & Pick<Settings, "bounds"> {
    const run = this.#start(parcel);
    this.#run?.close();
    this.#run = run;
    this.#viewer = new Viewer();
    return {
      ...this.show(showing),
      recipe: completed(parcel.recipe, run),
      bounds: run.settings.bounds,
    };
  }

  show({ target, views, milliseconds }: Showing): Snapshot {
    const run = this.#current;
    const arrived = within(milliseconds, () => run.advance(target, slice));
    const frame = run.frame();
    // On the way, a step may be half done, so its views are not kept.
    const viewer = arrived ? this.#viewer : new Viewer();
    return { arrived, frame, views: viewer.views(run, frame, views), outline: run.outline() };
  }

  explore(milliseconds: number): Exploration {
    const run = this.#current;
    const done = within(milliseconds, () => run.explore(slice));
    return { done, outline: run.outline(), traces: run.traces() };
  }

  model(): unknown {
    return this.#current.model();
  }

  predict(rows: Rows | Grid): unknown[] {
    return this.#current.predict(rows);
  }

  view(request: ViewRequest): unknown {
    return this.#current.view(request);
  }

  job(parcel: Parcel, job: Omit<Job, "recipe">): JobResult {
    const [run, opening] = timed(() => this.#start(parcel));
    try {
      const [, training] = timed(() => run.seek(job.target ?? Infinity));
      const [, predict] = timed(() => job.predict && run.predictPacked(job.predict));
      if (job.traces) run.explore();
      const frame = run.frame();
      return {
        recipe: completed(parcel.recipe, run),
        frame,
        views: (job.views ?? []).map((request) => run.view(request)),
        model: job.model ? run.model() : undefined,
        traces: job.traces ? run.traces() : undefined,
        history: Array.from(
          { length: Math.min(job.history ?? 0, frame.step) },
          (_, step): Frame => {
            run.seek(step);
            return run.frame();
          },
        ),
        milliseconds: { train: opening + training, predict },
      };
    } finally {
      run.close();
    }
  }
}
