import { signal } from "@preact/signals";
import { createStore, del, entries, set, type UseStore, update } from "idb-keyval";
import type { Moment } from "../shell/lab.ts";
import type { Lesson, Stop } from "../shell/lesson.ts";
import { findOwnSet, isOwnSet } from "../shell/run/store.ts";

// A person's own lessons. Each change is written to this browser's storage at once. A lesson's data
// sets lie under keys of their own, so that a keystroke does not copy them.

export interface Kept {
  lesson: Lesson;
  /** When it was last changed. */
  time: number;
}

export const shelf = signal<Record<string, Kept>>({});
/** Set when storage has refused, so that the lessons last only as long as the page. */
export const unkept = signal(false);

let database: UseStore | undefined;
let writes = 0;

async function stored<T>(action: (store: UseStore) => Promise<T>): Promise<T | undefined> {
  try {
    database ??= createStore("trefoil-lessons", "lessons");
    return await action(database);
  } catch {
    unkept.value = true;
  }
}

function setKey(id: string, name: string): string {
  return `${id} ${name}`;
}

/** The names of the sets that a lesson's stops run on. */
function setNames({ stops }: Lesson): string[] {
  return [
    ...new Set(stops.map(({ recipe, change }) => change?.data?.set ?? recipe?.data.set)),
  ].filter((name) => name !== undefined);
}

/** The lesson with those sets that its stops use. So a person's data leaves with its last stop. */
function withSets({ sets: _all, ...lesson }: Lesson, find: (name: string) => unknown): Lesson {
  const used = setNames(lesson).flatMap((name) => (find(name) ? [[name, find(name)]] : []));
  return used.length > 0 ? { ...lesson, sets: Object.fromEntries(used) } : lesson;
}

/** Also brings in what other tabs have changed. */
export async function loadShelf(): Promise<void> {
  const before = writes;
  const all = new Map(await stored((store) => entries<string, Kept>(store)));
  if (before !== writes || unkept.peek()) return;
  const lessons = [...all].filter(([key]) => !key.includes(" "));
  shelf.value = Object.fromEntries(
    lessons.map(([id, { lesson, time }]) => [
      id,
      { lesson: withSets(lesson, (name) => all.get(setKey(id, name))), time },
    ]),
  );
}

/** Writes the sets that have come, and deletes those that have gone. */
function storeSets(id: string, before: Lesson["sets"] = {}, after: Lesson["sets"] = {}): void {
  for (const name of Object.keys({ ...before, ...after })) {
    if (!after[name]) void stored((store) => del(setKey(id, name), store));
    else if (!before[name]) void stored((store) => set(setKey(id, name), after[name], store));
  }
}

/** The lessons with their ids, the latest first. */
export function byRecency(): [string, Kept][] {
  return Object.entries(shelf.value).sort(([, a], [, b]) => b.time - a.time);
}

export function keepLesson(lesson: Lesson): string {
  const id = `mine-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
  shelf.value = { ...shelf.peek(), [id]: { lesson: { ...lesson, sets: undefined }, time: 0 } };
  changeLesson(id, () => lesson);
  return id;
}

/** The stored lesson is changed too, rather than replaced: another tab may have added to it. */
export function changeLesson(id: string, change: (lesson: Lesson) => Lesson): void {
  const known = shelf.peek()[id];
  const time = Date.now();
  const next = change(known.lesson);
  const held = new Map(Object.entries(next.sets ?? {}));
  const lesson = withSets(next, (name) => held.get(name));
  const changed = (kept: Kept = known): Kept => ({
    lesson: { ...change(kept.lesson), sets: undefined },
    time,
  });
  writes++;
  shelf.value = { ...shelf.peek(), [id]: { lesson, time } };
  storeSets(id, known.lesson.sets, lesson.sets);
  void stored((store) => update(id, changed, store));
}

export function dropLesson(id: string): void {
  const { [id]: dropped, ...rest } = shelf.peek();
  writes++;
  shelf.value = rest;
  storeSets(id, dropped.lesson.sets);
  void stored((store) => del(id, store));
}

export function changeStop(
  id: string,
  index: number,
  change: Partial<Stop>,
  sets?: Lesson["sets"],
): void {
  changeLesson(id, (lesson) => ({
    ...lesson,
    stops: lesson.stops.map((stop, i) => (i === index ? { ...stop, ...change } : stop)),
    sets: { ...lesson.sets, ...sets },
  }));
}

export function insertStop(id: string, index: number, stop: Stop, sets: Lesson["sets"]): void {
  changeLesson(id, (lesson) => ({
    ...lesson,
    stops: lesson.stops.toSpliced(index, 0, stop),
    sets: { ...lesson.sets, ...sets },
  }));
}

export function removeStop(id: string, index: number): void {
  changeLesson(id, (lesson) => ({ ...lesson, stops: lesson.stops.toSpliced(index, 1) }));
}

export function moveStop(id: string, from: number, to: number): void {
  changeLesson(id, (lesson) => ({
    ...lesson,
    stops: lesson.stops.toSpliced(from, 1).toSpliced(to, 0, ...lesson.stops.slice(from, from + 1)),
  }));
}

/** The part of a stop that holds a whole moment. */
export function stopAt({
  lab,
  scene,
  recipe,
  step,
  view,
  title,
}: Moment): Omit<Stop, "title" | "text"> {
  return { lab, scene, recipe, change: undefined, at: step, view, dataTitle: title };
}

/** The person's own file that a moment runs on, for the lesson to hold. */
export async function setsOf({ recipe: { data } }: Moment): Promise<Lesson["sets"]> {
  const own = isOwnSet(data.set) && (await findOwnSet(data.set));
  return own ? { [String(data.set)]: own.data } : undefined;
}
