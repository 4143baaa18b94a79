// Takes the picture of each scene, or of those named as LAB or LAB/SCENE, at the end of its run.
// A lab's `start` is its picture on the start page, and `readme` is the README's.
import { writeFileSync } from "node:fs";
import { chromium, type Locator, type Page } from "playwright-core";
import { serveSite } from "./serve-site.ts";

const size = { width: 360, height: 270 };
const wanted = process.argv.slice(2);
const isWanted = (route: string): boolean =>
  wanted.length === 0 || wanted.includes(route) || wanted.includes(route.split("/")[0]);

async function settle(page: Page): Promise<void> {
  await page.waitForTimeout(150);
  await page.locator(".stage[aria-busy=false]").waitFor({ timeout: 120_000 });
  await page.waitForTimeout(150);
}

/**
 * A canvas as WebP, on the color of its card. With a size, what is drawn on it is cut out and
 * fitted to that size. Runs in the page.
 */
async function encode(source: HTMLCanvasElement, fitted?: typeof size): Promise<number[]> {
  const { width, height } = fitted ?? source;
  const context = new OffscreenCanvas(width, height).getContext(
    "2d",
  ) as OffscreenCanvasRenderingContext2D;
  context.fillStyle = getComputedStyle(source).getPropertyValue("--card");
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  if (fitted) {
    const pixels =
      source.getContext("2d")?.getImageData(0, 0, source.width, source.height).data ?? [];
    let [left, top, right, bottom] = [source.width, source.height, 0, 0];
    for (let i = 0; 4 * i < pixels.length; i++) {
      if (pixels[4 * i + 3] < 8) continue;
      const [x, y] = [i % source.width, Math.floor(i / source.width)];
      [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
      [top, bottom] = [Math.min(top, y), Math.max(bottom, y + 1)];
    }
    const scale = 0.94 * Math.min(width / (right - left), height / (bottom - top));
    context.translate(width / 2, height / 2);
    context.scale(scale, scale);
    context.translate(-(left + right) / 2, -(top + bottom) / 2);
  }
  context.drawImage(source, 0, 0);
  const webp = await context.canvas.convertToBlob({ type: "image/webp", quality: 0.55 });
  return [...(await webp.bytes())];
}

async function save(route: string, canvas: Locator, fitted?: typeof size): Promise<void> {
  const [lab, name] = route.split("/");
  const bytes = await canvas.evaluate(encode, fitted);
  writeFileSync(`web/labs/${lab}/scenes/pictures/${name}.webp`, Uint8Array.from(bytes));
}

const addresses = (links: Locator): Promise<string[]> =>
  links.evaluateAll((all) => all.map((link) => (link as HTMLAnchorElement).hash.slice(1)));

async function takeStartPage(page: Page): Promise<void> {
  await page.goto(site.address);
  await page.locator(".entrance").first().waitFor();
  for (const lab of await addresses(page.locator(".entrance"))) {
    if (!isWanted(`${lab}/start`)) continue;
    const canvas = page.locator(`.entrance[href="#${lab}"] canvas[width]`);
    for (const [name, colorScheme] of [
      ["start-dark", "dark"],
      ["start", "light"],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await canvas.waitFor();
      await page.waitForTimeout(1000);
      await save(`${lab}/${name}`, canvas);
    }
  }
}

/** The subject of a scene is the largest figure on its stage, or its network where it has only tables. */
async function takeScene(page: Page, route: string): Promise<void> {
  await page.goto(`${site.address}#${route}`);
  await settle(page);
  await page.getByRole("slider", { name: "Timeline" }).press("End");
  await settle(page);
  const frames = page.locator(".stage > .pane .figure-frame");
  if ((await frames.count()) === 0) {
    await page.locator(".view-tabs").getByText("Network", { exact: true }).click();
    await settle(page);
  }
  const areas = await frames.evaluateAll((all) =>
    all.map((box) => box.clientWidth * box.clientHeight),
  );
  const subject = frames.nth(areas.findIndex((area) => area >= 0.95 * Math.max(...areas)));
  await subject.evaluate((box) => box.classList.add("bare"));
  await settle(page);
  await save(route, subject.locator("canvas"), size);
  await subject.evaluate((box) => box.classList.remove("bare"));
}

const site = await serveSite();
const browser = await chromium.launch({ executablePath: process.env.TREFOIL_CHROMIUM });
const page = await browser.newPage({
  viewport: { width: 1366, height: 768 },
  deviceScaleFactor: 2,
  reducedMotion: "reduce",
  serviceWorkers: "block",
  bypassCSP: true,
});
await takeStartPage(page);
if (isWanted("readme")) {
  await page.goto(`${site.address}#rbf`);
  await settle(page);
  await page.getByRole("slider", { name: "Timeline" }).press("End");
  await settle(page);
  await page.getByRole("slider", { name: "Timeline" }).blur();
  await page.screenshot({ path: "docs/screenshot.png", scale: "css" });
}
await page.goto(`${site.address}#scenes`);
await page.locator(".lab-scenes").first().waitFor();
await page.addStyleTag({
  content: ".figure-frame.bare { position: fixed; width: 420px; height: 315px !important }",
});
for (const route of await addresses(page.locator(".lab-scenes a")))
  if (isWanted(route)) await takeScene(page, route);
await browser.close();
site.close();
