import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { serveSite } from "../../../scripts/serve-site.ts";

/** Serves a copy of the built site, which the test may change. */
export async function serveCopy(info) {
  const folder = info.outputPath("site");
  cpSync("dist/site", folder, { recursive: true });
  return { folder, ...(await serveSite(folder)) };
}

/** Waits until a release is kept for use offline. */
export const served = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

/** Turns a copy into the next release, whose page says `data-release=next`. */
export function releaseNext(folder) {
  const edit = (name, from, to) =>
    writeFileSync(`${folder}/${name}`, readFileSync(`${folder}/${name}`, "utf8").replace(from, to));
  edit("index.html", "<html", "<html data-release=next");
  edit("sw.js", /(url:.index\.html.,revision:.)/, "$1next");
}
