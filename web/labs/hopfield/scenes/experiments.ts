import { type Job, laidOver, type PageRecipe, type Values } from "../../../worker/protocol.ts";

/** The rules that the experiments compare, each as the parameters that choose it. */
export const comparedRules: { label: string; params: Values }[] = [
  { label: "Hebb", params: { rule: "hebb" } },
  { label: "Storkey", params: { rule: "storkey" } },
  { label: "Pseudo-inverse", params: { rule: "pseudoinverse" } },
  { label: "Dense, cubic", params: { rule: "dense", interaction: "polynomial", power: 3 } },
  { label: "Dense, exponential", params: { rule: "dense", interaction: "exponential" } },
  { label: "Modern", params: { rule: "modern", beta: "auto" } },
];

/** The dense and modern rules have no connections to cut. */
export function takesPart({ params }: PageRecipe, curve: number): boolean {
  return !params.cut || !["dense", "modern"].includes(String(comparedRules[curve].params.rule));
}

/** One point of a curve: a change to the scene's recipe, and how many cues to recall under it. */
export interface Trial {
  curve: number;
  x: number;
  params: Values;
  data: Values;
  count: number;
}

const hebbLoads = [0.06, 0.08, 0.1, 0.12, 0.14, 0.16, 0.18, 0.2, 0.25, 0.3];

/** The other rules' loads are staggered, since their points would otherwise hide each other at 1. */
function loadsOf(curve: number): number[] {
  if (curve === 0) return hebbLoads;
  if (curve === 1) return [0.07, 0.11, 0.2, 0.3, 0.4, 0.45, 0.5];
  return [0.066, 0.127, 0.224, 0.43].map((load) => load + load * 0.14 * (curve - 1));
}

export function capacityTrials({ data }: PageRecipe): Trial[] {
  const neurons = Number(data.neurons);
  return comparedRules.flatMap(({ params }, curve) =>
    loadsOf(curve).map((load) => {
      const count = Math.max(1, Math.round(load * neurons));
      return { curve, x: count / neurons, params, data: { count }, count: curve === 0 ? 60 : 12 };
    }),
  );
}

export function noiseTrials(): Trial[] {
  return comparedRules.flatMap(({ params }, curve) =>
    [0, 0.1, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5].map((noise) => ({
      curve,
      x: noise,
      params: { ...params, noise },
      data: {},
      count: 40,
    })),
  );
}

/** The job that stores the patterns and recalls from the first `count` cues. */
export function trialJob(
  recipe: PageRecipe,
  { params, data, count }: Pick<Trial, "params" | "data" | "count">,
): Job {
  return {
    recipe: { ...laidOver(recipe, { data, params: { cue: 0, ...params } }), edits: [], auto: [] },
    target: 0,
    views: [{ name: "trials", count }],
  };
}

/** What a set of trials depends on: the recipe, without the settings that the trials make. */
export function conditions({ seed, data, params }: PageRecipe, varied: string[]): string {
  const ignored = ["rule", "interaction", "power", "beta", "cue", ...varied];
  return JSON.stringify([seed, data, params], (key, value) =>
    ignored.includes(key) ? undefined : value,
  );
}
