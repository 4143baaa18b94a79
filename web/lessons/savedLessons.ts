import { computed } from "@preact/signals";
import type { Moment } from "../shell/lab.ts";
import { askToPersist, Database } from "../shell/storage/database.ts";
import { findOwnSet, isOwnSet, randomName } from "../shell/storage/store.ts";
import type { Lesson, Stop } from "./types.ts";

// A person's own lessons. Each change is written to this browser's storage at once. A lesson's data
// sets lie under keys of their own, so that a keystroke does not copy them.

export interface SavedLesson {
  lesson: Lesson;
  /** A name for each stop, which stays with it when another tab moves it. */
  keys: string[];
  /** When it was last changed. */
  time: number;
}

const setKey = (id: string, name: string): string => `${id} ${name}`;
const isSetKey = (key: string): boolean => key.includes(" ");
const database = new Database(["trefoil-lessons", "lessons"], isSetKey);

/** Release 0.1.0 kept no keys. */
function withKeys(kept: Omit<SavedLesson, "keys">): SavedLesson {
  return { keys: kept.lesson.stops.map((_, i) => String(i)), ...kept };
}

/** The names of the sets that a lesson's stops run on. */
function setNames({ stops }: Lesson): string[] {
  return [
    ...new Set(stops.map(({ recipe, change }) => change?.data?.set ?? recipe?.data.set)),
  ].filter((name) => name !== undefined);
}

export const savedLessons = computed((): Record<string, SavedLesson> => {
  const entries = database.entries.value;
  const whole = (id: string): [string, SavedLesson] => {
    const kept = withKeys(entries[id] as SavedLesson);
    const sets = setNames(kept.lesson).flatMap((name) =>
      entries[setKey(id, name)] ? [[name, entries[setKey(id, name)]]] : [],
    );
    return [
      id,
      {
        ...kept,
        lesson: { ...kept.lesson, sets: sets.length > 0 ? Object.fromEntries(sets) : undefined },
      },
    ];
  };
  return Object.fromEntries(
    Object.keys(entries)
      .filter((key) => !isSetKey(key))
      .map(whole),
  );
});

export async function loadSavedLessons(): Promise<void> {
  await database.load();
  await Promise.all(
    Object.keys(database.entries.peek())
      .filter(isSetKey)
      .map((key) => database.get(key)),
  );
}

database.onChange = loadSavedLessons;

/** The lessons with their ids, the latest first. */
export function byRecency(): [string, SavedLesson][] {
  return Object.entries(savedLessons.value).sort(([, a], [, b]) => b.time - a.time);
}

/** Holds those of `sets` that the lesson's stops use. So a person's data leaves with its last stop. */
function keepSets(id: string, sets: Lesson["sets"] = {}): void {
  const lesson = savedLessons.peek()[id]?.lesson;
  const used = lesson ? setNames(lesson) : [];
  const held = Object.keys(database.entries.peek()).filter((key) => key.startsWith(setKey(id, "")));
  for (const name of used.filter(
    (name) => Object.hasOwn(sets, name) && !held.includes(setKey(id, name)),
  ))
    database.change(setKey(id, name), () => sets[name]);
  const unused = held.filter((key) => !used.some((name) => key === setKey(id, name)));
  if (unused.length > 0) database.delete(unused);
}

export function keepLesson({ sets, ...lesson }: Lesson): string {
  const id = `mine-${Number(randomName()).toString(36)}`;
  const kept: SavedLesson = { lesson, keys: lesson.stops.map(randomName), time: Date.now() };
  askToPersist();
  database.change(id, () => kept);
  keepSets(id, sets);
  return id;
}

export function dropLesson(id: string): void {
  database.delete([id]);
  keepSets(id);
}

type Stops = [key: string, stop: Stop][];

function change(
  id: string,
  next: (stops: Stops) => Stops,
  words: Partial<Lesson>,
  sets?: Lesson["sets"],
): void {
  const time = Date.now();
  database.change<SavedLesson>(id, (old) => {
    if (!old) return undefined;
    const { lesson, keys } = withKeys(old);
    const stops = next(lesson.stops.map((stop, i) => [keys[i], stop]));
    return {
      lesson: { ...lesson, ...words, stops: stops.map(([, stop]) => stop) },
      keys: stops.map(([key]) => key),
      time,
    };
  });
  keepSets(id, sets);
}

export function renameLesson(id: string, words: Partial<Pick<Lesson, "title">>): void {
  change(id, (stops) => stops, words);
}

export function changeStop(
  id: string,
  key: string,
  parts: Partial<Stop>,
  sets?: Lesson["sets"],
): void {
  change(
    id,
    (stops) => stops.map(([own, stop]) => [own, own === key ? { ...stop, ...parts } : stop]),
    {},
    sets,
  );
}

/** Gives the new stop's key. */
export function insertStop(id: string, index: number, stop: Stop, sets: Lesson["sets"]): string {
  const key = randomName();
  change(id, (stops) => stops.toSpliced(index, 0, [key, stop]), {}, sets);
  return key;
}

export function removeStop(id: string, key: string): void {
  change(id, (stops) => stops.filter(([own]) => own !== key), {});
}

export function moveStop(id: string, key: string, to: number): void {
  const moved = (stops: Stops): Stops =>
    stops.filter(([own]) => own !== key).toSpliced(to, 0, ...stops.filter(([own]) => own === key));
  change(id, moved, {});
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
