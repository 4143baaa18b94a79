import { pack } from "../../../wasm/library/values.ts";
import type { PageRecipe, Values } from "../../worker/protocol.ts";
import { withSet } from "../../worker/service.ts";
import type { Display, Moment } from "../lab.ts";
import { findOwnSet, isOwnSet } from "../storage/store.ts";
import { damaged } from "./fields.ts";

export function prefixed(prefix: string, values: Values): Values {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [prefix + key, value]));
}

export function unprefixed(prefix: string, fields: Values): Values {
  const entries = Object.entries(fields).filter(([key]) => key.startsWith(prefix));
  return Object.fromEntries(entries.map(([key, value]) => [key.slice(prefix.length), value]));
}

/** Every value of a moment, so that no later change of a default or a scene can change it. */
export function momentFields({ lab, scene, recipe, title, step, view }: Moment): Values {
  const { network, seed, data, params, edits, auto } = recipe;
  return {
    scene,
    step,
    seed,
    network: network === lab ? undefined : network,
    title: isOwnSet(data.set) ? undefined : title,
    ...prefixed("data.", data),
    ...prefixed("p.", params),
    auto: auto?.length ? auto.join(":") : undefined,
    edits: edits?.length ? edits : undefined,
    ...prefixed("view.", view),
  };
}

/** The fields of a link to two runs side by side. */
export function pairFields(a: Moment, b: Moment): Values {
  return { ...momentFields(a), ...prefixed("b.", momentFields(b)) };
}

/** The keys of a moment, and the prefixes of its own and of what a page may add to it. */
const knownKey = /^(scene|step|seed|network|title|auto|edits)$|^(data|p|view|page|b)\./;

/** Checks the form of the fields. The engine checks the recipe's values when it opens it. */
export function fieldsMoment(lab: string, fields: Values): Moment {
  const { scene, step, seed, network = lab, title, auto = "", edits } = fields;
  const stray = Object.keys(fields).find((key) => !knownKey.test(key));
  if (stray !== undefined) throw damaged(`"${stray}" is not part of a link.`);
  if (typeof scene !== "string") throw damaged("It names no scene.");
  if (typeof step !== "number" || !Number.isInteger(step) || step < 0)
    throw damaged("Its step is no whole number.");
  if (typeof seed !== "number") throw damaged("It has no seed.");
  if (typeof auto !== "string" || (title !== undefined && typeof title !== "string"))
    throw damaged("Its text cannot be read.");
  const view = unprefixed("view.", fields);
  if (Object.values(view).some((value) => typeof value === "object"))
    throw damaged("Its view cannot be read.");
  const [data, params] = [unprefixed("data.", fields), unprefixed("p.", fields)];
  const recipe = {
    version: 1,
    network,
    seed,
    data,
    params,
    edits,
    auto: auto.split(":").filter(Boolean),
  };
  // Refuses deep nesting and oversize before anything tries to copy it to the worker.
  pack(recipe);
  return { lab, scene, step, title, view: view as Display, recipe: recipe as PageRecipe };
}

/** The moment with a person's own file written into it, as Share and saved files need. */
export async function withOwnData(moment: Moment): Promise<Moment> {
  const { set } = moment.recipe.data;
  const own = isOwnSet(set) ? await findOwnSet(set) : undefined;
  return own ? { ...moment, title: own.title, recipe: withSet(moment.recipe, own.data) } : moment;
}

/** The moment of a link. The title of a person's own file is not in it, but kept with the file. */
export async function linkedMoment(lab: string, fields: Values): Promise<Moment> {
  const moment = fieldsMoment(lab, fields);
  const { set } = moment.recipe.data;
  return isOwnSet(set) ? { ...moment, title: (await findOwnSet(set))?.title } : moment;
}
