#!/usr/bin/env node
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sirv from "sirv";
import { exportSite } from "./export.ts";

const usage = `trefoil [--port N]   serve the playground on this machine
trefoil export DIR   write the playground to DIR, for any static host`;

const site = fileURLToPath(new URL("../site", import.meta.url));
const usualPort = 4173;

/** Takes the place of the site's service worker, whose copy of the site would hide a newer build. */
const idleWorker = `addEventListener("install", () => skipWaiting());`;

async function serve(port: number): Promise<void> {
  // `dev` reads the folder at each request, so a rebuild shows without a restart.
  const files = sirv(site, { dev: true });
  const server = createServer((request, response) => {
    if (request.url !== "/sw.js") return files(request, response);
    response.writeHead(200, { "content-type": "text/javascript" }).end(idleWorker);
  }).listen(port, "127.0.0.1");
  await once(server, "listening");
  console.log(`Trefoil is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { port: { type: "string" }, help: { type: "boolean", short: "h" } },
    allowPositionals: true,
  });
  const [command, folder] = positionals;
  if (values.help) {
    console.log(usage);
  } else if (command === "export" && folder && positionals.length === 2) {
    console.log(`Wrote ${exportSite(site, folder)} files to ${folder}`);
  } else if (command !== undefined) {
    throw new Error(`Usage:\n${usage}`);
  } else if (values.port === undefined) {
    // The browser keeps saved work by address, so another port is only the second choice.
    await serve(usualPort).catch(() => serve(0));
  } else if (/^\d+$/.test(values.port) && Number(values.port) < 65536) {
    await serve(Number(values.port));
  } else {
    throw new Error(`--port takes a number from 0 to 65535, not "${values.port}".`);
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
