import type { Values } from "../../worker/protocol.ts";
import { writeFields } from "./fields.ts";

/** Safari refuses more than 100 changes of the address in 30 seconds. */
const interval = 330;

/** Keeps the address on what the screen shows, without adding to the browser's history. */
export class AddressKeeper {
  #next: (() => [route: string, fields: Values]) | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #era = 0;

  /** Writes soon. Of several calls in quick succession, the last one counts. */
  follow(describe: () => [route: string, fields: Values]): void {
    this.#next = describe;
    if (this.#timer === undefined) void this.#write();
  }

  /** Drops what is waiting, because the person has gone elsewhere. */
  forget(): void {
    this.#era++;
    this.#next = null;
  }

  async #write(): Promise<void> {
    const [describe, era, before] = [this.#next, this.#era, location.hash];
    this.#next = null;
    this.#timer = describe ? setTimeout(() => this.#write(), interval) : undefined;
    if (!describe) return;
    const fragment = await writeFields(...describe());
    // A link that was pasted meanwhile must not be overwritten.
    if (era === this.#era && before === location.hash) history.replaceState(null, "", fragment);
  }
}

export const address = new AddressKeeper();
