import { signal } from "@preact/signals";
import { clear, createStore, delMany, get, keys, set, type UseStore, update } from "idb-keyval";
import type { PageRecipe, Values } from "../../worker/protocol.ts";
import type { Moment } from "../lab.ts";

// What a person has loaded or drawn. It is kept in memory, and in this browser's storage where
// there is any: an embedded or private page may have none.

/** A person's own file, as a data set. */
export interface OwnSet {
  title: string;
  data: Values;
  origin?: Origin;
}

/** What a recipe does not say of the file that it came from, for matching results and new rows to it. */
export interface Origin {
  rowNumbers: number[];
  inputNames: string[];
  columnNames?: string[];
  labelName?: string | null;
}

const ownPrefix = "own:";
const ownSets = new Map<string, OwnSet>();
let database: UseStore | undefined;

async function stored<T>(action: (store: UseStore) => Promise<T>): Promise<T | undefined> {
  try {
    database ??= createStore("trefoil", "work");
    return await action(database);
  } catch {
    return undefined;
  }
}

export function isOwnSet(name: string | undefined): name is string {
  return typeof name === "string" && name.startsWith(ownPrefix);
}

/** A set is named "own:FILE-VERSION", so that the edited versions of a file are known as one. */
const fileOfSet = (name: string): string => name.split("-")[0];

/** Keeps a person's data, and gives the name by which a recipe's `data.set` refers to it. */
export function keepOwnSet(own: OwnSet, editOf?: string): string {
  const [file, version] = crypto.getRandomValues(new Uint32Array(2));
  const name = `${isOwnSet(editOf) ? fileOfSet(editOf) : ownPrefix + file}-${version}`;
  ownSets.set(name, own);
  void stored((store) => set(name, own, store));
  return name;
}

export async function findOwnSet(name: string): Promise<OwnSet | undefined> {
  const own = ownSets.get(name) ?? (await stored((store) => get<OwnSet>(name, store)));
  if (own) ownSets.set(name, own);
  return own;
}

/** Where the data of a recipe that is open came from, unless its rows have been replaced. */
export function originOf({ data: { set, inputs } }: PageRecipe): Origin | undefined {
  return isOwnSet(set) && !inputs ? ownSets.get(set)?.origin : undefined;
}

type Drafts = Record<string, Moment | undefined>;

/** The last moment of each scene in which a person drew or loaded something, by "lab/scene". */
export const drafts = signal<Drafts>({});

/** What a person has typed into forms, such as an exercise, by the form's name. */
export const notes = signal<Values>({});

export function keepNote(key: string, note: unknown): void {
  notes.value = { ...notes.peek(), [key]: note };
  void stored((store) => update<Values>("notes", (all) => ({ ...all, [key]: note }), store));
}

/** Something that a person brought, as they last changed it. */
export interface OwnFile {
  moment: Moment;
  time: number;
}
type OwnFiles = Record<string, OwnFile | undefined>;

export const ownFiles = signal<OwnFiles>({});

/** Data that came in a link has no set, and goes by its title. */
export function fileKey({ lab, title, recipe: { data } }: Moment): string {
  return isOwnSet(data.set) ? fileOfSet(data.set) : `${lab}/${title}`;
}

function setFile(key: string, file: OwnFile | undefined): Promise<unknown> {
  ownFiles.value = { ...ownFiles.peek(), [key]: file };
  return stored((store) => update<OwnFiles>("files", (all) => ({ ...all, [key]: file }), store));
}

export function keepFile(moment: Moment): void {
  void setFile(fileKey(moment), { moment, time: Date.now() });
}

export async function forgetFile(key: string): Promise<void> {
  for (const [name, draft] of Object.entries(drafts.peek())) {
    if (draft && fileKey(draft) === key) keepDraft(name, undefined);
  }
  await setFile(key, undefined);
  const isVersion = (name: string): boolean => fileOfSet(name) === key;
  for (const name of [...ownSets.keys()].filter(isVersion)) ownSets.delete(name);
  await stored(async (store) => delMany((await keys<string>(store)).filter(isVersion), store));
}

export async function loadDrafts(): Promise<void> {
  ownFiles.value = (await stored((store) => get<OwnFiles>("files", store))) ?? {};
  notes.value = (await stored((store) => get<Values>("notes", store))) ?? {};
  drafts.value = { ...(await stored((store) => get<Drafts>("drafts", store))), ...drafts.value };
}

export function keepDraft(key: string, moment: Moment | undefined): void {
  if (!moment && !drafts.peek()[key]) return;
  drafts.value = { ...drafts.peek(), [key]: moment };
  void stored((store) => update<Drafts>("drafts", (all) => ({ ...all, [key]: moment }), store));
}

export async function forgetEverything(): Promise<void> {
  ownSets.clear();
  ownFiles.value = {};
  drafts.value = {};
  notes.value = {};
  await stored(clear);
}
