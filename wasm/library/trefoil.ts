import { fromBase64 } from "@exodus/bytes/base64.js";
import { startEngine, type Trefoil } from "./engine.ts";
import { base64 } from "./generated/bytes.js";

export type { Trefoil } from "./engine.ts";
export { TrefoilError } from "./error.ts";
export type { Networks } from "./generated/catalog.ts";
export type { Run } from "./run.ts";
export { readTable } from "./table/read.ts";
export { ChoiceError } from "./table/refusals.ts";
export type { Column, ReadOptions, Table } from "./table/types.ts";
export type * from "./types.ts";
export type { Grid, Row, Rows } from "./values.ts";

/** Starts the engine. The WebAssembly is inside this file, so nothing is fetched. */
export async function load(): Promise<Trefoil> {
  return startEngine(await WebAssembly.compile(fromBase64(base64)));
}
