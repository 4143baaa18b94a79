// Run by `./run browsers`, since it needs Firefox and WebKit as well.
import { mkdirSync, writeFileSync } from "node:fs";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { serveSite } from "../../scripts/serve-site.ts";
import { labs } from "../../web/labs/catalog.ts";
import { playScene } from "../web/unit/scenes.ts";
import { engines } from "./drivers.ts";
import { fingerprint } from "./fingerprint.ts";

const inNode = {};
const firstScenes = [];
let harness;
let site;

beforeAll(async () => {
  const outDir = `${process.cwd()}/build/engines/harness`;
  await build({
    root: import.meta.dirname,
    base: "./",
    logLevel: "error",
    build: { outDir, emptyOutDir: true },
  });
  [harness, site] = await Promise.all([serveSite(outDir), serveSite()]);
  for (const entry of labs) {
    const { lab } = await entry.load();
    firstScenes.push(...lab.scenes.slice(0, 2).map(({ id }) => `${lab.id}/${id}`));
    for (const { id } of lab.scenes) {
      inNode[`${lab.id}/${id}`] = await playScene(lab, id, (run) =>
        fingerprint({ frame: run.frame(), model: run.model() }),
      );
    }
  }
});

afterAll(() => {
  harness.close();
  site.close();
});

describe.each(Object.keys(engines))("%s", (name) => {
  let browser;
  beforeAll(async () => {
    browser = await engines[name]();
    return () => browser.close();
  });

  test("every scene gives the same bits as in Node", async () => {
    await browser.open(harness.address);
    expect(await browser.evaluate("window.fingerprints")).toEqual(inNode);
  });

  // With TREFOIL_SCREENSHOTS set, every scene, and pictures of them go to build/engines.
  test("scenes draw to their end with no error", async () => {
    const looking = Boolean(process.env.TREFOIL_SCREENSHOTS);
    const until = (condition) =>
      vi.waitUntil(() => browser.evaluate(condition), { timeout: 60_000 });
    const rested = `!!document.querySelector(".stage[aria-busy=false]")`;
    await browser.open(`${site.address}#scenes`);
    await browser.evaluate(
      `void (window.faults = [], onerror = onunhandledrejection = (fault) => faults.push(String(fault.reason ?? fault)))`,
    );
    for (const route of looking ? Object.keys(inNode) : firstScenes) {
      await browser.evaluate(`void (location.hash = "${route}")`);
      await until(`location.hash.includes("scene=${route.split("/")[1]}&") && ${rested}`);
      await browser.evaluate(
        `((line) => void (line.value = line.max, line.dispatchEvent(new Event("input"))))(document.querySelector(".timeline input"))`,
      );
      await until(`!!document.querySelector(".ending") && ${rested}`);
      expect(await browser.evaluate("faults"), route).toEqual([]);
      if (!looking) continue;
      mkdirSync(`build/engines/${name}`, { recursive: true });
      writeFileSync(
        `build/engines/${name}/${route.replace("/", "-")}.png`,
        await browser.screenshot(),
      );
    }
  });
});
