import { computed, effect } from "@preact/signals";
import type { PageRecipe } from "../../worker/protocol.ts";
import { type Lab, type Moment, startOf } from "../lab.ts";
import { toJson } from "../links/fields.ts";
import type { Session } from "../run/session.ts";
import { askToPersist } from "./database.ts";
import { database, fileOfSet, forgetOwnSets, isOwnSet, randomName } from "./store.ts";

/** Something that a person brought or drew, as they last left it. */
export interface Work {
  moment: Moment;
  time: number;
}

/** The work under "LAB/SCENE" is the one that opens with that scene. Other keys mean nothing. */
export type Works = Record<string, Work | undefined>;

export const works = computed(() => (database.entries.value.files ?? {}) as Works);

/** The latest first. */
export function listed(all: Works): [string, Work][] {
  const entries = Object.entries(all).filter((entry): entry is [string, Work] => !!entry[1]);
  return entries.sort(([, a], [, b]) => b.time - a.time);
}

/** The data that a person last brought to a lab. */
export function latestFile(lab: string): Moment | undefined {
  const moments = listed(works.value).map(([, { moment }]) => moment);
  return moments.find((moment) => moment.lab === lab && moment.title !== undefined);
}

const texts = new WeakMap<PageRecipe, string>();

function arraysOf(recipe: PageRecipe): string {
  const known = texts.get(recipe);
  if (known) return known;
  const { data, params, edits = [], auto = [] } = recipe;
  const arrays = Object.entries({ ...data, ...params })
    .filter(([key, value]) => typeof value === "object" && value && !auto.includes(key))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const text = toJson([data.set, arrays, edits]);
  texts.set(recipe, text);
  return text;
}

/** What was made in a moment, as text: its data, edits, sketch and names, but not its sliders. */
function contentKey({ lab, scene, title, recipe, view }: Moment): string {
  return (
    toJson([lab, scene, title, view.sketch || "", view.names || "", view.empty === true]) +
    arraysOf(recipe)
  );
}

/** Whether a person has drawn or loaded something, beyond moving sliders. */
function holdsWork(lab: Lab, moment: Moment): boolean {
  const scene = lab.scenes.find(({ id }) => id === moment.scene);
  return !scene || contentKey(moment) !== contentKey(startOf(lab, scene));
}

export function keyOfSame(all: Works, moment: Moment): string | undefined {
  const wanted = contentKey(moment);
  const alike = ([, work]: [string, Work]): boolean =>
    work.moment.lab === moment.lab &&
    work.moment.title === moment.title &&
    contentKey(work.moment) === wanted;
  return listed(all).find(alike)?.[0];
}

/** Where new work goes: with its scene, unless other work is there already. */
function freeKey(all: Works, { lab, scene, title }: Moment, spare: string): string {
  return title === undefined && !all[`${lab}/${scene}`] ? `${lab}/${scene}` : spare;
}

/**
 * Keeps what a change has made. It replaces only the very work that the change began from. So
 * neither a link nor another tab can overwrite anything: their work is kept beside it. A `copy`
 * does not take its scene's place even where that is free.
 */
export function keepWork(lab: Lab, before: Moment | null, now: Moment | null, copy = false): void {
  const made = now && holdsWork(lab, now) ? now : null;
  const set = now?.recipe.data.set;
  const forgotten = isOwnSet(set) && !(set in database.entries.peek());
  if (forgotten || (!made && !(before && keyOfSame(works.peek(), before)))) return;
  const [time, spare] = [Date.now(), randomName()];
  askToPersist();
  database.change<Works>("files", (all = {}) => {
    const replaced = [before, made].map((moment) => moment && keyOfSame(all, moment));
    const others = Object.fromEntries(listed(all).filter(([key]) => !replaced.includes(key)));
    if (!made) return others;
    const key = copy ? spare : freeKey(others, made, replaced[0] ?? spare);
    return { ...others, [key]: { moment: { ...made, opening: undefined }, time } };
  });
}

/** Keeps a work beside the others, unless the same is kept already. */
export function addWork(work: Work): void {
  const spare = randomName();
  database.change<Works>("files", (all = {}) =>
    keyOfSame(all, work.moment) ? all : { ...all, [freeKey(all, work.moment, spare)]: work },
  );
}

/** Leaves a scene's place free. Its work stays in the list. */
export function setAside({ lab, scene }: Moment): void {
  const spare = randomName();
  database.change<Works>("files", ({ [`${lab}/${scene}`]: work, ...others } = {}) =>
    work ? { ...others, [spare]: work } : others,
  );
}

/**
 * Keeps what is made in a session from now on. Opening something makes nothing new. A lesson and a
 * comparison work on a `copy`, and leave alone what they began from.
 */
export function keepChanges({ lab, moment }: Session, copy = false): () => void {
  let [first, before] = [moment.peek(), moment.peek()];
  const own = (some: Moment): Moment | null =>
    copy && (!first || contentKey(some) === contentKey(first)) ? null : some;
  return effect(() => {
    const [old, now] = [before, moment.value];
    before = now;
    if (!now || (now.recipe === old?.recipe && now.view === old.view)) return;
    if (old && now.opening === old.opening) {
      keepWork(lab, own(old), own(now), copy);
      return;
    }
    first = now;
    // Work that Undo or the list has brought back is the latest again.
    if (!copy && keyOfSame(works.peek(), now)) keepWork(lab, now, now);
  });
}

export function forgetWork(key: string): void {
  const set = works.peek()[key]?.moment.recipe.data.set;
  database.change<Works>("files", ({ [key]: _forgotten, ...others } = {}) => others);
  const file = (name: string | undefined): unknown => isOwnSet(name) && fileOfSet(name);
  const shared = listed(works.peek()).some(
    ([, { moment }]) => file(moment.recipe.data.set) === file(set),
  );
  if (!shared) forgetOwnSets((name) => file(name) === file(set));
}

export function forgetEverything(): void {
  forgetOwnSets(() => true);
  database.delete(["files", "notes"]);
}

/** Release 0.1.0 kept each scene's drawing under "drafts", with a copy of each lab's latest file. */
export async function loadWorks(): Promise<void> {
  await database.load();
  const drafts = database.entries.peek().drafts as Record<string, Moment | undefined> | undefined;
  if (!drafts) return;
  const time = Date.now();
  for (const moment of Object.values(drafts)) if (moment) addWork({ moment, time });
  database.delete(["drafts"]);
}
