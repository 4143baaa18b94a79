// Takes the gallery's picture of each scene, or of those named as LAB or LAB/SCENE, at its end.
import { mkdirSync, writeFileSync } from "node:fs";
import { chromium, type Page } from "playwright-core";
import { serveSite } from "./serve-site.ts";

const size = { width: 184, height: 138 };

async function settle(page: Page): Promise<void> {
  await page.waitForTimeout(150);
  await page.locator(".stage[aria-busy=false]").waitFor({ timeout: 120_000 });
  await page.waitForTimeout(150);
}

/** Shrinks a screenshot to the gallery's size, as WebP. Runs in the page. */
async function shrink([png, { width, height }]: [number[], typeof size]): Promise<number[]> {
  const shot = await createImageBitmap(new Blob([Uint8Array.from(png)]));
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  const scale = Math.min(width / shot.width, height / shot.height);
  const [across, down] = [shot.width * scale, shot.height * scale];
  context.imageSmoothingQuality = "high";
  context.drawImage(shot, (width - across) / 2, (height - down) / 2, across, down);
  return [...(await (await canvas.convertToBlob({ type: "image/webp", quality: 0.4 })).bytes())];
}

const site = await serveSite();
const browser = await chromium.launch({ executablePath: process.env.TREFOIL_CHROMIUM });
const page = await browser.newPage({
  reducedMotion: "reduce",
  serviceWorkers: "block",
  bypassCSP: true,
});
await page.goto(`${site.address}#scenes`);
await page.locator(".lab-scenes").first().waitFor();
await page.addStyleTag({
  content: `.stage > .pane { flex: none; width: 520px; height: 390px; overflow: hidden }
    .stage :is(.legend, .segmented, .row, .hint, .stats, .button) { display: none }`,
});
const routes = await page
  .locator(".lab-scenes a")
  .evaluateAll((links) => links.map((link) => (link as HTMLAnchorElement).hash.slice(1)));
const wanted = process.argv.slice(2);
for (const route of routes) {
  const [lab, scene] = route.split("/");
  if (wanted.length > 0 && !wanted.includes(lab) && !wanted.includes(route)) continue;
  await page.goto(`${site.address}#${route}`);
  await settle(page);
  await page.getByRole("slider", { name: "Timeline" }).press("End");
  await settle(page);
  const png = await page.locator(".stage > .pane").screenshot();
  mkdirSync(`web/labs/${lab}/scenes/pictures`, { recursive: true });
  writeFileSync(
    `web/labs/${lab}/scenes/pictures/${scene}.webp`,
    Uint8Array.from(await page.evaluate(shrink, [[...png], size] as Parameters<typeof shrink>[0])),
  );
}
await browser.close();
site.close();
