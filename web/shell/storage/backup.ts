// All that the browser keeps for a person, as one file.
import { pack } from "../../../wasm/library/values.ts";
import { checkLesson } from "../../lessons/format.ts";
import { keepLesson, loadShelf, shelf } from "../../lessons/savedLessons.ts";
import type { Lesson } from "../../lessons/types.ts";
import type { Values } from "../../worker/protocol.ts";
import { damaged, toJson } from "../links/fields.ts";
import { fieldsMoment, momentFields } from "../links/moment.ts";
import { gathered, jsonPieces } from "../results/chunks.ts";
import { download } from "../results/save.ts";
import { askToPersist } from "./database.ts";
import { database, findOwnSet, isOwnSet, notes, type OwnSet } from "./store.ts";
import { addWork, listed, type Work, works } from "./works.ts";

interface Backup {
  trefoil: "work";
  version: 1;
  works: Work[];
  sets: Record<string, OwnSet>;
  notes: Values;
  lessons: Lesson[];
}

/** A browser reads no longer text. */
const mostBytes = 500e6;

export async function saveBackup(): Promise<void> {
  await loadShelf();
  // A scene's own work goes first, so that it takes that place again.
  const all = listed(works.peek())
    .toSorted(([a], [b]) => Number(b.includes("/")) - Number(a.includes("/")))
    .map(([, work]) => work);
  const names = all.map(({ moment }) => moment.recipe.data.set).filter(isOwnSet);
  const sets = await Promise.all(names.map(async (name) => [name, await findOwnSet(name)]));
  const lessons = Object.values(shelf.peek()).map(({ lesson }) => lesson);
  const backup: Backup = {
    trefoil: "work",
    version: 1,
    works: all,
    sets: Object.fromEntries(sets),
    notes: notes.peek(),
    lessons,
  };
  const file = await gathered(jsonPieces(backup));
  if (file.size > mostBytes)
    throw damaged(
      `Your work is over ${mostBytes / 1e6} MB, too much for one file. Export a large table's recipe, and forget it here.`,
    );
  download("trefoil work", "json", file);
}

export async function isBackup(file: File): Promise<boolean> {
  return /^\s*\{\s*"trefoil"\s*:\s*"work"/.test(await file.slice(0, 100).text());
}

/** Checks all of it, so that a damaged file changes nothing. */
function checked(
  { version, works, sets, notes, lessons }: Backup,
  labs: string[],
): Omit<Backup, "trefoil" | "version"> {
  if (version !== 1) throw damaged("It is not in format 1, which this release reads.");
  for (const [name, { title, data }] of Object.entries(sets)) {
    if (!isOwnSet(name) || typeof title !== "string" || !pack(data))
      throw damaged("One of its files cannot be read.");
  }
  for (const { moment, time } of works) {
    const { set } = fieldsMoment(moment.lab, momentFields(moment)).recipe.data;
    const whole =
      labs.includes(moment.lab) && Number.isFinite(time) && (!isOwnSet(set) || set in sets);
    if (!whole) throw damaged("One of its files or drawings cannot be read.");
  }
  for (const lesson of lessons) if (lesson.stops.length > 0) checkLesson(lesson, labs);
  return { works, sets, notes: { ...notes }, lessons };
}

async function read(file: File, labs: string[]): Promise<ReturnType<typeof checked>> {
  if (!(await isBackup(file))) throw damaged("It was not saved with “Save my work to a file”.");
  if (file.size > mostBytes) throw damaged(`It is larger than ${mostBytes / 1e6} MB.`);
  try {
    return checked(JSON.parse(await file.text()), labs);
  } catch (error) {
    throw error instanceof SyntaxError || error instanceof TypeError
      ? damaged("It is broken, or was cut off.")
      : error;
  }
}

/** Adds a file's work to what is here. Nothing is replaced, and nothing comes twice. */
export async function restoreBackup(file: File, labs: string[]): Promise<void> {
  const backup = await read(file, labs);
  askToPersist();
  for (const [name, own] of Object.entries(backup.sets)) database.change(name, () => own);
  for (const work of backup.works) addWork(work);
  database.change<Values>("notes", (all) => ({ ...backup.notes, ...all }));
  await loadShelf();
  const kept = new Set(Object.values(shelf.peek()).map(({ lesson }) => toJson(lesson)));
  for (const lesson of backup.lessons) if (!kept.has(toJson(lesson))) keepLesson(lesson);
}
