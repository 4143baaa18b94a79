// All that the browser keeps for a person, as one file.
import { pack } from "../../../wasm/library/values.ts";
import type { Values } from "../../worker/protocol.ts";
import { type BackupPart, features } from "../features.tsx";
import { damaged } from "../links/fields.ts";
import { fieldsMoment, momentFields } from "../links/moment.ts";
import { gatherBlob, jsonChunks } from "../results/chunks.ts";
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
  /** Each feature's part. */
  [key: string]: unknown;
}

/** A browser reads no longer text. */
const mostBytes = 500e6;

export const loadBackupParts = (): Promise<BackupPart[]> =>
  Promise.all(features.flatMap(({ backup }) => backup?.() ?? []));

export async function saveBackup(): Promise<void> {
  const parts = await loadBackupParts();
  // A scene's own work goes first, so that it takes that place again.
  const all = listed(works.peek())
    .toSorted(([a], [b]) => Number(b.includes("/")) - Number(a.includes("/")))
    .map(([, work]) => work);
  const names = all.map(({ moment }) => moment.recipe.data.set).filter(isOwnSet);
  // Without its source, which holds the columns that were left out.
  const sets = await Promise.all(
    names.map(async (name) => [name, { ...(await findOwnSet(name)), source: undefined }]),
  );
  const backup: Backup = {
    trefoil: "work",
    version: 1,
    works: all,
    sets: Object.fromEntries(sets),
    notes: notes.peek(),
    ...Object.fromEntries(parts.map(({ key, items }) => [key, items()])),
  };
  const file = await gatherBlob(jsonChunks(backup));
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
function checked(backup: Backup, parts: BackupPart[], labs: string[]): Backup {
  const { version, works, sets } = backup;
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
  for (const { key, check } of parts) check(backup[key] as unknown[], labs);
  return backup;
}

async function read(file: File, parts: BackupPart[], labs: string[]): Promise<Backup> {
  if (!(await isBackup(file))) throw damaged("It was not saved with “Save my work to a file”.");
  if (file.size > mostBytes) throw damaged(`It is larger than ${mostBytes / 1e6} MB.`);
  try {
    return checked(JSON.parse(await file.text()), parts, labs);
  } catch (error) {
    throw error instanceof SyntaxError || error instanceof TypeError
      ? damaged("It is broken, or was cut off.")
      : error;
  }
}

/** Adds a file's work to what is here. Nothing is replaced, and nothing comes twice. */
export async function restoreBackup(file: File, labs: string[]): Promise<void> {
  const parts = await loadBackupParts();
  const backup = await read(file, parts, labs);
  askToPersist();
  // A set that is kept here has its source too, which no file holds.
  for (const [name, own] of Object.entries(backup.sets))
    if (!(name in database.entries.peek()))
      database.change(name, () => ({ ...own, source: undefined }));
  for (const work of backup.works) addWork(work);
  database.change<Values>("notes", (all) => ({ ...backup.notes, ...all }));
  for (const { key, restore } of parts) restore(backup[key] as unknown[]);
}
