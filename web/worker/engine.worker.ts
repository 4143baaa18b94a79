import { expose, transfer } from "comlink";
import { startEngine, type Trefoil } from "../../wasm/library/engine.ts";
import { carryRefusals } from "./errors.ts";
import { type Description, TrefoilError } from "./protocol.ts";
import { Service } from "./service.ts";

/** By network. The connection starts a recipe's engine before it sends the recipe. */
const engines = new Map<string, Trefoil>();
const service = new Service({
  open(recipe) {
    const engine = engines.get(recipe.network);
    if (engine) return engine.open(recipe);
    throw new TrefoilError("range", "network", `There is no network "${recipe.network}".`);
  },
});

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === "object" && value ? Object.values(value).flatMap(buffersIn) : [];
}

/** Holds a lock for as long as the worker lives, so that the page can tell when it is gone. */
function holdLock(name: string): Promise<boolean> {
  return new Promise<boolean>((held, refused) => {
    navigator.locks.request(name, () => new Promise(() => held(true))).catch(refused);
  }).catch(() => false);
}

const api = {
  holdLock,

  async start(wasm: ArrayBuffer): Promise<Description> {
    const trefoil = await startEngine(await WebAssembly.compile(wasm));
    const description = trefoil.describe();
    for (const network of Object.keys(description.networks)) engines.set(network, trefoil);
    return description;
  },

  call(method: keyof Service, parameters: unknown[]): unknown {
    const answer = Reflect.apply(service[method], service, parameters);
    // A frame is a fresh copy, so its arrays can be handed over. A view may be kept.
    const drawn = method === "open" || method === "show";
    return drawn ? transfer(answer, buffersIn(answer.frame)) : answer;
  },
};

export type WorkerApi = typeof api;

carryRefusals();
expose(api);
