import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { serveSite } from "../../../scripts/serve-site.ts";
import { button, expect, seek, settled, test, timeline, visit } from "./page.ts";
import { releaseNext, serveCopy, served } from "./release.ts";

test.use({ serviceWorkers: "allow" });

const html = (page) => page.locator("html");

test("offline, an address with a query opens", async ({ page }) => {
  const host = await serveSite();
  await visit(page, `${host.address}#rbf`);
  await served(page);
  host.close();
  await visit(page, `${host.address}?authuser=1#som/penguins`);
  await expect(page).toHaveTitle(/penguins/);
});

test("a new release is announced, and Update takes every tab to it at the same moment", async ({
  page,
  context,
}, info) => {
  const host = await serveCopy(info);
  await visit(page, `${host.address}#som`);
  await page.evaluate("window.firstLoad = true");
  await served(page);
  await seek(page, 40);
  await expect(page).toHaveURL(/&step=40&/);
  expect(await page.evaluate("window.firstLoad")).toBe(true);
  await expect(button(page, "Update now")).toBeHidden();

  releaseNext(host.folder);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(button(page, "Update now")).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await button(page, "Not now").click();
  await expect(button(page, "Update now")).toBeHidden();

  const other = await context.newPage();
  await visit(other, `${host.address}#hopfield`);
  await expect(html(other)).not.toHaveAttribute("data-release");
  await button(other, "Update now").click();
  for (const tab of [other, page]) await expect(html(tab)).toHaveAttribute("data-release", "next");
  await expect(timeline(page)).toHaveValue("40");
  host.close();
});

test("the command serves a new build at the next reload", async ({ page }, info) => {
  for (const part of ["site", "bin"])
    cpSync(`dist/${part}`, info.outputPath(part), { recursive: true });
  const server = spawn(process.execPath, [info.outputPath("bin/trefoil.js"), "--port", "0"]);
  try {
    const [address] = String(await once(server.stdout, "data")).match(/http:\S+/);
    await visit(page, `${address}#rbf`);
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    releaseNext(info.outputPath("site"));
    await page.reload();
    await settled(page);
    await expect(html(page)).toHaveAttribute("data-release", "next");
  } finally {
    server.kill();
  }
});
