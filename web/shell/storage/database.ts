import { signal } from "@preact/signals";
import { createStore, promisifyRequest, type UseStore } from "idb-keyval";
import type { Values } from "../../worker/protocol.ts";

/** The databases whose latest changes the browser has refused to store. */
export const unsaved = signal<Database[]>([]);

/** Gives an entry's next value, or undefined to delete it. It may run more than once. */
type Update = (old: never) => unknown;

/** After a refusal, a change tries again at most this often: the refused entry may be huge. */
const retryMilliseconds = 5000;
/** WebKit's storage sometimes never answers. The page does not wait for it longer than this. */
const patience = 4000;

/**
 * Entries in the browser's storage, mirrored in memory and in every tab. A change is a function of
 * the stored value, so two tabs add to each other's work. Changes are stored in order, all or none.
 * One that is refused waits, and stays in memory.
 */
export class Database {
  /** A bulky entry is null here until `get` has fetched it. */
  readonly entries = signal<Values>({});

  readonly #names: [database: string, store: string];
  readonly #isBulky: (key: string) => boolean;
  #store: UseStore | undefined;
  #channel: BroadcastChannel | undefined;
  #waiting: [string, Update][] = [];
  #refusedAt = -Infinity;
  /** Reads and writes take turns. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(names: [string, string], isBulky: (key: string) => boolean) {
    this.#names = names;
    this.#isBulky = isBulky;
  }

  /** What to do when another tab has stored something. */
  onChange = (): Promise<void> => this.load();

  /** Brings in what is stored, and from then on what other tabs store. */
  async load(): Promise<void> {
    this.#channel ??= Object.assign(new BroadcastChannel(this.#names[0]), {
      onmessage: () => this.onChange(),
    });
    const loading = this.#inTurn("readonly", async (store) => {
      const known = this.entries.peek();
      const read = async (key: string): Promise<[string, unknown]> => [
        key,
        this.#isBulky(key) ? (known[key] ?? null) : await promisifyRequest(store.get(key)),
      ];
      const keys = (await promisifyRequest(store.getAllKeys())) as string[];
      const stored = Object.fromEntries(await Promise.all(keys.map(read)));
      this.entries.value = this.#waiting.reduce(updated, stored);
    }).catch(() => {});
    await Promise.race([loading, new Promise((resolve) => setTimeout(resolve, patience))]);
  }

  /** An entry, fetched if it is bulky. Those never change. */
  async get<T>(key: string): Promise<T | undefined> {
    if (this.entries.peek()[key] === null) {
      const value = await this.#inTurn("readonly", (store) =>
        promisifyRequest(store.get(key)),
      ).catch(() => null);
      if (key in this.entries.peek()) this.entries.value = { ...this.entries.peek(), [key]: value };
    }
    return (this.entries.peek()[key] ?? undefined) as T | undefined;
  }

  change<T>(key: string, update: (old: T | undefined) => T | undefined): void {
    this.entries.value = updated(this.entries.peek(), [key, update]);
    this.#waiting.push([key, update]);
    if (performance.now() - this.#refusedAt > retryMilliseconds) void this.save();
  }

  /** Also drops what waits to be written under these keys, which may be what was refused. */
  delete(keys: string[]): void {
    this.#waiting = this.#waiting.filter(([key]) => !keys.includes(key));
    this.#refusedAt = -Infinity;
    for (const key of keys) this.change(key, () => undefined);
  }

  async save(): Promise<void> {
    let saved: [string, Update][] = [];
    const write = async (store: IDBObjectStore): Promise<void> => {
      const changes = [...this.#waiting];
      for (const [key, ofKey] of Map.groupBy(changes, ([key]) => key)) {
        const old = this.#isBulky(key) ? undefined : await promisifyRequest(store.get(key));
        const value = ofKey.reduce(updated, { [key]: old })[key];
        if (value === undefined) store.delete(key);
        else store.put(value, key);
      }
      await promisifyRequest(store.transaction);
      this.#waiting = this.#waiting.filter((change) => !changes.includes(change));
      saved = changes;
    };
    const overdue = setTimeout(() => this.#report(true), 5 * patience);
    const refused = await this.#inTurn("readwrite", write).then(
      () => false,
      () => true,
    );
    clearTimeout(overdue);
    this.#report(refused);
    if (saved.length > 0) this.#channel?.postMessage(null);
  }

  #report(refused: boolean): void {
    const others = unsaved.peek().filter((other) => other !== this);
    if (refused) this.#refusedAt = performance.now();
    if (refused || unsaved.peek().includes(this))
      unsaved.value = refused ? [...others, this] : others;
  }

  #inTurn<T>(mode: IDBTransactionMode, action: (store: IDBObjectStore) => Promise<T>): Promise<T> {
    const run = (): Promise<T> => {
      this.#store ??= createStore(...this.#names);
      return this.#store(mode, (store) =>
        action(store).catch((error) => {
          if (!store.transaction.error) store.transaction.abort();
          throw error;
        }),
      );
    };
    const turn = this.#turn.then(run);
    this.#turn = turn.catch(() => {});
    return turn;
  }
}

function updated(entries: Values, [key, update]: [string, Update]): Values {
  const { [key]: old, ...others } = entries;
  const value = update(old as never);
  return value === undefined ? others : { ...others, [key]: value };
}

let asked = false;

/** Otherwise a browser may clear the storage when it is short of room, or Safari after a week. */
export function askToPersist(): void {
  if (!asked) void navigator.storage?.persist().catch(() => {});
  asked = true;
}
