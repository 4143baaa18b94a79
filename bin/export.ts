import { createHash } from "node:crypto";
import fs from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";

/** Each export lists its files and their hashes here, so the next one knows what it may replace. */
const recordName = ".trefoil-export.json";

type Hashes = Record<string, string>;

const exists = (path: string): boolean => !!fs.lstatSync(path, { throwIfNoEntry: false });

/** The hash of a regular file; null for anything else. */
function hashOf(path: string): string | null {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isFile()) return null;
  return createHash("sha256").update(fs.readFileSync(path)).digest("hex");
}

function hashesOf(folder: string): Hashes {
  const hashes: Hashes = {};
  for (const entry of fs.readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const hash = hashOf(path);
    if (hash) hashes[relative(folder, path)] = hash;
  }
  return hashes;
}

function lastExport(folder: string): Hashes {
  const path = join(folder, recordName);
  if (!exists(path)) return {};
  const files = hashOf(path) && JSON.parse(fs.readFileSync(path, "utf8"))?.files;
  if (!files) throw new Error(`Nothing was written: ${path} is not a record of an export.`);
  return files;
}

/**
 * Copies the site into `folder` and returns the number of files. It replaces or removes only files
 * that an earlier export wrote and that nobody has changed since.
 */
export function exportSite(site: string, folder: string): number {
  const files = hashesOf(site);
  const before = lastExport(folder);
  const target = (name: string): string => resolve(folder, name);
  const isOurs = (name: string): boolean => {
    const hash = target(name).startsWith(resolve(folder) + sep) && hashOf(target(name));
    return hash === before[name] || hash === files[name];
  };

  const names = Object.keys(files);
  const inTheWay = names.filter((name) => exists(target(name)) && !isOurs(name));
  if (inTheWay.length > 0) {
    throw new Error(
      `Nothing was written, because these files in ${folder} are not Trefoil's or have been ` +
        `changed: ${inTheWay.join(", ")}. Move them, or choose another folder.`,
    );
  }

  for (const name of Object.keys(before).filter(isOurs)) fs.rmSync(target(name));
  for (const name of names) {
    fs.mkdirSync(dirname(target(name)), { recursive: true });
    fs.copyFileSync(join(site, name), target(name));
  }
  fs.writeFileSync(target(recordName), `${JSON.stringify({ files }, null, 2)}\n`);
  return names.length;
}
