// A picture that is dropped on the built site, in each browser engine.
import { beforeEach, describe, expect, test, vi } from "vitest";
import { serveSite } from "../../scripts/serve-site.ts";
import { engines } from "./drivers.ts";

/** Runs in the page: thin upright lines, one in 20 pixels in the upper half and one in 4 below. */
async function dropDrawing(width, height, paper) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  context.fillStyle = paper;
  context.fillRect(0, 0, width, height);
  context.fillStyle = "black";
  for (let x = 0; x < width; x += 4) context.fillRect(x, x % 20 ? height / 2 : 0, 1, height);
  const blob = await new Promise((done) => canvas.toBlob(done));
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([blob], "lines.png"));
  const event = new Event("drop", { bubbles: true, cancelable: true });
  document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
}

/** Runs in the page: the share of ink in each of the preview's pixels, by row. */
function inkInPreview() {
  const canvas = document.querySelector(".thumbnails canvas");
  if (!canvas) return null;
  const row = (y) => [...canvas.getContext("2d").getImageData(0, y, canvas.width, 1).data];
  return Array.from({ length: canvas.height }, (_, y) =>
    row(y).flatMap((value, k) => (k % 4 ? [] : 1 - value / 255)),
  );
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

describe.each(Object.keys(engines))("%s", (name) => {
  let browser, site;
  beforeEach(async () => {
    [browser, site] = await Promise.all([engines[name](), serveSite()]);
    return () => browser.close().finally(site.close);
  });
  const until = (source) => vi.waitUntil(() => browser.evaluate(source), { timeout: 60_000 });

  test.each([
    [1920, 1920, "white", 96, 0.003],
    [3001, 2250, "transparent", 72, 0.025],
  ])(
    "a thin drawing of %i x %i on %s keeps its ink",
    async (width, height, paper, rows, spread) => {
      await browser.open(`${site.address}#hopfield`);
      await until(`!!document.querySelector(".stage[aria-busy=false]")`);
      await browser.evaluate(`(${dropDrawing})(${width}, ${height}, "${paper}")`);
      const ink = await until(`(${inkInPreview})()`);
      expect([ink[0].length, ink.length]).toEqual([96, rows]);
      for (const [half, share] of [
        [ink.slice(0, rows / 2).flat(), 1 / 20],
        [ink.slice(rows / 2).flat(), 1 / 4],
      ]) {
        expect(mean(half)).toBeCloseTo(share, 2);
        expect(Math.max(...half.map((value) => Math.abs(value - share)))).toBeLessThan(spread);
      }
      await browser.evaluate(`document.querySelector(".finish .primary").click()`);
      await until(`document.querySelector(".stage h1")?.textContent === "lines.png"`);
    },
  );
});
