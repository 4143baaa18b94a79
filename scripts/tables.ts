// Writes the engine's parameter tables into the docs.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { load } from "../wasm/library/trefoil.ts";
import { withParameterTables } from "./parameter-tables.ts";

const description = (await load()).describe();
for (const path of globSync("docs/*.md")) {
  writeFileSync(path, withParameterTables(readFileSync(path, "utf8"), description));
}
