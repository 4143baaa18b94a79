// Checks that imports and includes point down through the layers, that no folders form a cycle,
// and that no folder is crowded. It names no lab, feature or network: they are "any other folder".
import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";

/** Source texts by their paths from the project's root. */
export type Sources = Record<string, string>;

const mostModules = 16;
/** From the bottom up. "*" is any other folder: a network in the core, and a feature in the page. */
const layers: Record<string, string[]> = {
  core: ["base", "fast", "data", "*", "run", "."],
  web: ["worker", "data", "ui", "draw", "shell", "*", "labs/*", "labs", "."],
};
/** The core has no I/O, clock or threads, and its random numbers are its own. */
const foreignHeader = /^(emscripten.*|.*stream|format|filesystem|chrono|ctime|thread|random)$/;
const engine = /^wasm\/library\/(engine|trefoil)\.ts$/;

/** The folder that a file counts for, such as "web/ui" or "web/labs/NAME", and its layer. */
function placeOf(path: string): { root: string; folder: string; layer: string } {
  const [root, top = ".", inner] = path.split("/").slice(0, -1);
  if (top === "labs" && inner) return { root, folder: `${root}/labs/${inner}`, layer: "labs/*" };
  return { root, folder: `${root}/${top}`, layer: layers[root]?.includes(top) ? top : "*" };
}

function mayUse(file: string, target: string): boolean {
  const [from, to] = [placeOf(file), placeOf(target)];
  if (from.root === "wasm") return to.root !== "web";
  if (from.root !== to.root) {
    // Only the worker runs the engine, and only a lab names a network.
    if (engine.test(target)) return from.layer === "worker";
    return !target.includes("/networks/") || from.layer === "labs/*";
  }
  if (from.folder === to.folder) return true;
  if (from.root === "core" && to.layer === "*")
    return from.layer === "*" || file === "core/run/catalog.cpp";
  return layers[from.root].indexOf(to.layer) < layers[from.root].indexOf(from.layer);
}

/** The paths that a file imports or includes, and its system headers in angle brackets. */
function usesOf(file: string, source: string): string[] {
  if (/pp$/.test(file)) {
    const includes = file.startsWith("core/") ? source.matchAll(/^#include ([<"])(.+?)[>"]/gm) : [];
    return Array.from(includes, ([, open, name]) => (open === "<" ? `<${name}>` : `core/${name}`));
  }
  const imports = source.matchAll(
    /(?:from|import|module|glob<\w+>)[\s(]+"(\.[^"?]*\.(?:tsx?|css|webp))["?]/g,
  );
  return Array.from(imports, ([, path]) => posix.join(posix.dirname(file), path));
}

function cycleFrom(path: string[], uses: Map<string, Set<string>>): string[] | undefined {
  for (const next of uses.get(path[path.length - 1]) ?? []) {
    if (next === path[0]) return [...path, next];
    // Each cycle is found once, from its first folder.
    const cycle = next > path[0] && !path.includes(next) && cycleFrom([...path, next], uses);
    if (cycle) return cycle;
  }
}

export function faultsIn(sources: Sources): string[] {
  const faults: string[] = [];
  const uses = new Map<string, Set<string>>();
  for (const [file, source] of Object.entries(sources)) {
    const { folder, layer } = placeOf(file);
    for (const target of usesOf(file, source)) {
      const system = target.startsWith("<");
      if (system ? foreignHeader.test(target.slice(1, -1)) : !mayUse(file, target))
        faults.push(`${file} may not use ${target}`);
      // Networks may use each other. All else points down, and can form no cycle.
      else if (
        !system &&
        file.startsWith("core/") &&
        layer === "*" &&
        placeOf(target).folder !== folder
      )
        uses.set(folder, (uses.get(folder) ?? new Set()).add(placeOf(target).folder));
    }
  }
  for (const folder of uses.keys()) {
    const cycle = cycleFrom([folder], uses);
    if (cycle) faults.push(`These folders form a cycle: ${cycle.join(" -> ")}`);
  }
  // A header and its source file are one module.
  const modules = [...new Set(Object.keys(sources).map((file) => file.replace(/\.[ch]pp$/, "")))];
  for (const folder of new Set(modules.map(posix.dirname))) {
    const { length } = modules.filter((module) => posix.dirname(module) === folder);
    if (length > mostModules)
      faults.push(`${folder} holds ${length} modules; the limit is ${mostModules}`);
  }
  return faults;
}

if (process.argv[1] === import.meta.filename) {
  const files = globSync("{core,wasm,web}/**/*.{cpp,hpp,ts,tsx}", { exclude: ["**/generated/**"] });
  const faults = faultsIn(
    Object.fromEntries(files.map((file) => [file, readFileSync(file, "utf8")])),
  );
  for (const fault of faults) console.error(fault);
  process.exitCode = faults.length > 0 ? 1 : 0;
}
