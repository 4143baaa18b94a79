import { signal } from "@preact/signals";
import { createStore, del, entries, type UseStore, update } from "idb-keyval";
import type { Moment } from "../shell/lab.ts";
import type { Lesson, Stop } from "../shell/lesson.ts";
import { findOwnSet, isOwnSet } from "../shell/run/store.ts";

// A person's own lessons. Each change is written to this browser's storage at once.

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

/** Also brings in what other tabs have changed. */
export async function loadShelf(): Promise<void> {
  const before = writes;
  const all = await stored((store) => entries<string, Kept>(store));
  if (all && before === writes && !unkept.peek()) shelf.value = Object.fromEntries(all);
}

/** The lessons with their ids, the latest first. */
export function byRecency(): [string, Kept][] {
  return Object.entries(shelf.value).sort(([, a], [, b]) => b.time - a.time);
}

export function keepLesson(lesson: Lesson): string {
  const id = `mine-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
  shelf.value = { ...shelf.peek(), [id]: { lesson, time: 0 } };
  changeLesson(id, (same) => same);
  return id;
}

/** The stored lesson is changed too, rather than replaced: another tab may have added to it. */
export function changeLesson(id: string, change: (lesson: Lesson) => Lesson): void {
  const known = shelf.peek()[id];
  const time = Date.now();
  const changed = ({ lesson }: Kept = known): Kept => ({ lesson: pruned(change(lesson)), time });
  writes++;
  shelf.value = { ...shelf.peek(), [id]: changed() };
  void stored((store) => update(id, changed, store));
}

export function dropLesson(id: string): void {
  const { [id]: _dropped, ...rest } = shelf.peek();
  writes++;
  shelf.value = rest;
  void stored((store) => del(id, store));
}

/** A person's data leaves the lesson with the last stop that uses it. */
function pruned({ sets = {}, ...lesson }: Lesson): Lesson {
  const used = Object.entries(sets).filter(([name]) =>
    lesson.stops.some(({ recipe, change }) => (change?.data?.set ?? recipe?.data.set) === name),
  );
  return used.length > 0 ? { ...lesson, sets: Object.fromEntries(used) } : lesson;
}

export function changeStop(id: string, index: number, change: Partial<Stop>): void {
  changeLesson(id, (lesson) => ({
    ...lesson,
    stops: lesson.stops.map((stop, i) => (i === index ? { ...stop, ...change } : stop)),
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
