import { readdirSync } from "node:fs";

/** TREFOIL_THOROUGH=1 makes the tests that sample try everything. */
export const thorough = Boolean(process.env.TREFOIL_THOROUGH);

export const labs = ["rbf", "som", "hopfield"];

/** Every scene has a picture, as scenes.spec.ts checks. */
export const scenesOf = (lab) =>
  readdirSync(`web/labs/${lab}/scenes/pictures`).map((name) => name.replace(".webp", ""));
