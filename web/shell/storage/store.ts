import { computed } from "@preact/signals";
import type { Values } from "../../worker/protocol.ts";
import { type Origin, plainIdentity } from "../results/columns.ts";
import { Database } from "./database.ts";

// A person's files and typed forms. `works.ts` keeps what they have made of them.

/** A person's own file, as a data set. */
export interface OwnSet {
  title: string;
  /** With the table's identity as `table`. */
  data: Values;
  /** What it was made from, left-out columns included. It never leaves this browser. */
  source?: unknown;
}

const ownPrefix = "own:";

export function isOwnSet(name: string | undefined): name is string {
  return typeof name === "string" && name.startsWith(ownPrefix);
}

/** Holds "files", "notes", and each own set under its name. */
export const database = new Database(["trefoil", "work"], isOwnSet);

/** The sets that this page has used. One that another tab forgets lasts until the page is closed. */
const inUse = new Map<string, OwnSet>();

/** A set is named "own:FILE-VERSION", so that the edited versions of a file are known as one. */
export const fileOfSet = (name: string): string => name.split("-")[0];

export const randomName = (): string => String(crypto.getRandomValues(new Uint32Array(1))[0]);

/** Keeps a person's data, and gives the name by which a recipe's `data.set` refers to it. */
export function keepOwnSet(own: OwnSet, editOf?: string): string {
  const name = `${isOwnSet(editOf) ? fileOfSet(editOf) : ownPrefix + randomName()}-${randomName()}`;
  inUse.set(name, own);
  database.change(name, () => own);
  return name;
}

/** Earlier releases kept an `origin` beside the data, in place of an identity. */
function upgraded({ origin, ...own }: OwnSet & { origin?: Origin }): OwnSet {
  return origin ? { ...own, data: { ...own.data, table: plainIdentity(own.data, origin) } } : own;
}

export async function findOwnSet(name: string): Promise<OwnSet | undefined> {
  const stored = inUse.has(name) ? undefined : await database.get<OwnSet>(name);
  if (stored && !inUse.has(name)) inUse.set(name, upgraded(stored));
  return inUse.get(name);
}

export function forgetOwnSets(which: (name: string) => boolean): void {
  const names = Object.keys(database.entries.peek()).filter(isOwnSet).filter(which);
  for (const name of names) inUse.delete(name);
  database.delete(names);
}

/** What a person has typed into forms, such as an exercise, by the form's name. */
export const notes = computed(() => (database.entries.value.notes ?? {}) as Values);

export function keepNote(key: string, note: unknown): void {
  database.change<Values>("notes", (all) => ({ ...all, [key]: note }));
}
