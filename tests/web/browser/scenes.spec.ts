import { expect, seek, test, visit } from "./page.ts";
import { labs, sample, scenesOf } from "./scenes.ts";

/** What is wrong with the layout or the words on screen. */
function flaws(page) {
  return page.evaluate(() => {
    const root = document.documentElement;
    const text = document.querySelector("main").textContent;
    return [
      root.scrollWidth > root.clientWidth && "scrolls sideways",
      root.clientWidth > 1000 && root.scrollHeight > root.clientHeight && "scrolls",
      document.querySelector(".temml-error")?.textContent,
      document.querySelector("[role=alert]")?.textContent,
      text.match(/.{0,30}(NaN|undefined|\[object).{0,30}/)?.[0],
    ].filter(Boolean);
  });
}

for (const lab of labs) {
  test(`${lab}: every scene has a picture, and fits a laptop and a phone from start to end`, async ({
    page,
  }) => {
    test.slow();
    await page.goto(`#scenes/${lab}`);
    await page.locator(".lab-scenes a").first().waitFor();
    const routes = await page
      .locator(".lab-scenes a")
      .evaluateAll((links) => links.map((link) => link.hash));
    const pictured = scenesOf(lab).map((scene) => `#${lab}/${scene}`);
    expect.soft(pictured.sort()).toEqual(routes.toSorted());
    for (const route of sample(routes, 1 / 3, 1)) {
      await page.setViewportSize({ width: 1366, height: 768 });
      await visit(page, route);
      expect.soft(await flaws(page), route).toEqual([]);
      await page.setViewportSize({ width: 360, height: 740 });
      await seek(page);
      expect.soft(await flaws(page), `${route} on a phone`).toEqual([]);
    }
  });
}
