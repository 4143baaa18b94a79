// Checks that the includes in the core point one way: run -> networks -> data -> base. Biome does
// the same for TypeScript; see biome.json.
import { globSync, readFileSync } from "node:fs";

const [core] = process.argv.slice(2);
/** The one network that may call another: an RBF network can place its centers with a map. */
const borrowed: Record<string, string> = { rbf: "som" };
/** The core has no I/O, clock or threads, and its random numbers are its own. */
const foreign = /^(emscripten.*|.*stream|format|filesystem|chrono|ctime|thread|random)$/;

function mayInclude(file: string, folder: string): boolean {
  const [own] = file.split("/");
  if (folder === own || folder === "base") return true;
  if (folder === "data") return own !== "base";
  if (folder === "run") return file === "trefoil.hpp";
  return file === "run/catalog.cpp" || borrowed[own] === folder;
}

for (const file of globSync("**/*.[ch]pp", { cwd: core })) {
  const source = readFileSync(`${core}/${file}`, "utf8");
  for (const [, bracket, header] of source.matchAll(/^#include ([<"])(.+?)[>"]/gm)) {
    if (bracket === "<" ? foreign.test(header) : !mayInclude(file, header.split("/")[0])) {
      console.error(`${core}/${file} may not include ${header}`);
      process.exitCode = 1;
    }
  }
}
