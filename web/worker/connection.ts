import { type Remote, wrap } from "comlink";
import wasmAddress from "../../wasm/library/generated/engine.wasm?url";
import type { WorkerApi } from "./engine.worker.ts";
import EngineWorker from "./engine.worker.ts?worker";
import { carryRefusals } from "./errors.ts";
import type { Description, PageRecipe, Parcel, Values } from "./protocol.ts";
import type { Service } from "./service.ts";

let wasm: Promise<ArrayBuffer> | undefined;

/** Starts the download, which every worker shares. */
export function fetchEngine(): Promise<ArrayBuffer> {
  wasm ??= fetch(wasmAddress).then((response) => response.arrayBuffer());
  return wasm;
}

/** One worker with an engine in it. Once it has died or been closed, every call rejects. */
export class Connection {
  readonly description: Promise<Description>;
  readonly #worker = new EngineWorker();
  readonly #remote: Remote<WorkerApi> = wrap(this.#worker);
  readonly #waiting = new Set<(reason: Error) => void>();
  #sent: Values | undefined;
  #closed = false;

  constructor() {
    carryRefusals();
    this.#worker.addEventListener("error", () => this.close());
    this.description = this.#unlessClosed(fetchEngine().then((bytes) => this.#remote.start(bytes)));
    this.description.catch(() => this.close());
    void this.#closeWhenKilled();
  }

  /** A killed worker sends no event, but it lets go of its lock. */
  async #closeWhenKilled(): Promise<void> {
    const name = `trefoil-${Math.random()}`;
    if (await this.#remote.holdLock(name)) await navigator.locks.request(name, () => this.close());
  }

  #unlessClosed<T>(answer: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      answer.then(resolve, reject).finally(() => this.#waiting.delete(reject));
      if (this.#closed) this.close();
    });
  }

  /** Leaves out a data set that this worker got last time, as it may be large. */
  parcel(recipe: PageRecipe, set: Values | undefined): Parcel {
    if (!set || set === this.#sent) return { recipe };
    this.#sent = set;
    return { recipe, set };
  }

  async call<M extends keyof Service>(
    method: M,
    ...parameters: Parameters<Service[M]>
  ): Promise<ReturnType<Service[M]>> {
    await this.description;
    return this.#unlessClosed(this.#remote.call(method, parameters)) as Promise<
      ReturnType<Service[M]>
    >;
  }

  close(): void {
    this.#closed = true;
    this.#worker.terminate();
    for (const reject of this.#waiting) reject(new Error("The engine stopped."));
    this.#waiting.clear();
  }
}
