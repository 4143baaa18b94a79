import { readdirSync } from "node:fs";
import { shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import { labs as catalog } from "../../../web/labs/catalog.ts";

/** TREFOIL_THOROUGH=1 makes the tests that sample try everything. */
export const thorough = Boolean(process.env.TREFOIL_THOROUGH);

export const labs = catalog.map(({ id }) => id);

/** Every scene has a picture, as scenes.spec.ts checks. */
export const scenesOf = (lab) =>
  readdirSync(`web/labs/${lab}/scenes/pictures`)
    .map((name) => name.replace(".webp", ""))
    .filter((name) => !name.startsWith("start"));

/** The address of a lab's workbench, on its first scene. */
export const workbenchOf = (lab) =>
  `#${lab}/${{ rbf: "moons", som: "ring", hopfield: "letters" }[lab]}`;

/** A share of the items, the same for the same seed. The thorough form takes them all. */
export function sample(items, share, seed) {
  if (thorough) return items;
  return shuffler(randomLcg(seed / 101))([...items]).slice(0, Math.ceil(share * items.length));
}
