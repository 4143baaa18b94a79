import { expect, seek, test, visit } from "./page.ts";

/** What the page holds on to after a collection. */
async function held(devtools) {
  const objectGroup = "counted";
  const expression = "Worker.prototype";
  const prototype = await devtools.send("Runtime.evaluate", { expression, objectGroup });
  const { objects } = await devtools.send("Runtime.queryObjects", {
    prototypeObjectId: prototype.result.objectId,
    objectGroup,
  });
  await devtools.send("Runtime.releaseObjectGroup", { objectGroup });
  await devtools.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  return { nodes, listeners: jsEventListeners, workers: Number(objects.description.match(/\d+/)) };
}

test("labs, experiments and files that have been left leave nothing behind", async ({ page }) => {
  const devtools = await page.context().newCDPSession(page);
  const tour = async () => {
    for (const route of ["#rbf/moons", "#hopfield/noise", "#som/ring"]) {
      await visit(page, route);
      await seek(page);
    }
    // Playwright would itself keep a file input that it had filled.
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "a,b\n1,2\n3,5\n4,4");
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    });
    await expect(page.getByRole("dialog").getByRole("table").first()).toBeVisible();
    await page.keyboard.press("Escape");
    await visit(page, "#hopfield/letters");
    // Only the lab's own worker is left, once those of the pool have retired.
    await expect.poll(() => page.workers().length).toBe(1);
  };
  await tour();
  // A worker that has just ended keeps its two listeners until it is collected.
  await expect.poll(async () => (await held(devtools)).workers).toBe(1);
  const first = await held(devtools);
  await tour();
  await expect.poll(() => held(devtools)).toEqual(first);
});
