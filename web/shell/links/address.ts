import type { Values } from "../../worker/protocol.ts";
import { writeFields } from "./fields.ts";

/** Safari refuses more than 100 changes of the address in 30 seconds. */
const interval = 330;

/** Keeps the address on what the screen shows, without adding to the browser's history. */
export class AddressKeeper {
  #next: (() => [route: string, fields: Values]) | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #era = 0;
  /** The fragment as last visited or written. Any other is a visit that has yet to be announced. */
  #known = "";

  /** Writes soon. Of several calls in quick succession, the last one counts. */
  follow(describe: () => [route: string, fields: Values]): void {
    this.#next = describe;
    if (this.#timer === undefined) void this.#write();
  }

  /** Drops what is waiting, because the person has gone elsewhere. */
  forget(): void {
    this.#era++;
    this.#known = location.hash;
    this.#next = null;
  }

  async #write(): Promise<void> {
    const [describe, era] = [this.#next, this.#era];
    this.#next = null;
    this.#timer = describe ? setTimeout(() => this.#write(), interval) : undefined;
    if (!describe) return;
    const fragment = await writeFields(...describe());
    // A link that was just followed or pasted must not be overwritten.
    if (era !== this.#era || this.#known !== location.hash) return;
    history.replaceState(null, "", fragment);
    this.#known = location.hash;
  }
}

export const address = new AddressKeeper();
