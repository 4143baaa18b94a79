import { readdirSync, rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { button, expect, seek, settled, stage, test, thisStep, timeline, visit } from "./page.ts";
import { releaseNext, serveCopy, served } from "./release.ts";
import { labs, workbenchOf } from "./scenes.ts";

const step = async (page) => Number(await timeline(page).inputValue());

async function violations(page) {
  const found = (await new AxeBuilder({ page }).analyze()).violations;
  return found.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}

test("the start page shows the networks alive, and its gallery can be searched", async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto("./");
  const pictures = () =>
    page
      .locator(".live-preview")
      .evaluateAll((cards) =>
        cards.map((card) =>
          [...card.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL()).join(),
        ),
      );
  await expect(page.locator(".live-preview:has(canvas)")).toHaveCount(labs.length);
  const before = await pictures();
  await expect
    .poll(async () => (await pictures()).filter((now, i) => now !== before[i]).length)
    .toBe(labs.length);

  await page.getByLabel("Search the scenes").fill("kohonen penguins");
  await page.locator(".lab-scenes a").first().click();
  await expect(stage(page)).toContainText("Palmer Station");
});

test("Compare plays two runs on one timeline and marks what differs", async ({ page, context }) => {
  await visit(page, "#som/ring");
  await seek(page, 300);
  await button(page, "Compare").click();
  await page.getByLabel("Learning rate, exact value").fill("0.05");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("table", { name: "Settings that differ" })).toContainText("0.05");
  await seek(page, 900);
  await expect(page).toHaveURL(/&step=900&.*&b\.step=900&/);
  const both = (where) => where.locator(".this-step").allTextContents();
  const [a, b] = await both(page);
  expect(a).not.toBe(b);
  expect(await violations(page)).toEqual([]);
  const elsewhere = await context.newPage();
  await visit(elsewhere, page.url());
  expect(await both(elsewhere)).toEqual([a, b]);
});

test("presenter mode has large type, and follows a clicker", async ({ page }) => {
  await visit(page, "#hopfield/letters");
  await button(page, "Present").click();
  expect(
    await thisStep(page).evaluate((card) => Number.parseFloat(getComputedStyle(card).fontSize)),
  ).toBeGreaterThan(17);
  expect(await page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
  for (const key of ["PageDown", "PageDown", "PageDown", "PageUp"]) await page.keyboard.press(key);
  await expect(timeline(page)).toHaveValue("2");
});

test("an embedded lab fits, needs no storage, leaves its host alone and rests out of sight", async ({
  page,
  context,
  site,
}) => {
  await visit(page, "#som/ring");
  await button(page, "Share").click();
  await button(page, "QR code").click();
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  await button(page, "Embed").click();
  await page.getByLabel("Play when opened").check();
  await expect(page.getByLabel("Embed code")).toHaveValue(/autoplay/);
  expect(await violations(page)).toEqual([]);
  const snippet = await page.getByLabel("Embed code").inputValue();
  expect(snippet).toContain(' data-external="1" ');

  await context.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get: () => {
          throw new DOMException("Denied", "SecurityError");
        },
      });
    }
  });
  const host = await context.newPage();
  const body = `<link rel="icon" href="data:,"><input autofocus>${snippet}<div style="height:4000px"></div>`;
  await host.route(`${site}host`, (route) => route.fulfill({ contentType: "text/html", body }));
  await host.goto(`${site}host`);
  const frame = host.frameLocator("iframe");
  await expect.poll(() => step(frame)).toBeGreaterThan(3);
  await expect(button(frame, "Pause")).toBeInViewport({ ratio: 1 });
  expect(
    await frame.locator("html").evaluate((root) => [root.scrollWidth, root.scrollHeight]),
  ).toEqual([640, 400]);
  expect(await host.evaluate(() => [document.activeElement.tagName, scrollY])).toEqual([
    "INPUT",
    0,
  ]);

  await host.mouse.move(300, 200);
  await host.mouse.wheel(0, 2000);
  await expect.poll(() => host.evaluate(() => scrollY)).toBe(2000);
  await host.waitForTimeout(500);
  const resting = await step(frame);
  await host.waitForTimeout(500);
  expect(await step(frame)).toBe(resting);
  await host.evaluate(() => scrollTo(0, 0));
  await expect.poll(() => step(frame)).toBeGreaterThan(resting);
});

test("the single file works from disk, links included", async ({ page }) => {
  const file = pathToFileURL("dist/trefoil.html").href;
  for (const route of ["#rbf", "#som/penguins", "#hopfield/letters"]) {
    await visit(page, route);
    await seek(page, 4);
    await expect(page).toHaveURL(/&step=4&/);
    const expected = await thisStep(page).textContent();
    await visit(page, file + new URL(page.url()).hash);
    expect(await thisStep(page).textContent()).toBe(expected);
  }
});

test("a link that is shared from disk says that it opens only here", async ({ page }) => {
  const caution = page.getByText("points at a file on this computer").filter({ visible: true });
  for (const route of ["#som", "#practice/hebb", "#lessons/som/1"]) {
    for (const [base, count] of [
      ["./", 0],
      [pathToFileURL("dist/trefoil.html").href, 1],
    ]) {
      await visit(page, base + route);
      await button(page, "Share").click();
      await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#/);
      await expect(caution).toHaveCount(count);
    }
  }
});

test("links to a lab, a comparison and a lesson open after mail has spoiled them", async ({
  page,
  context,
}) => {
  await visit(page, "#som/ring");
  await seek(page, 30);
  await expect(page).toHaveURL(/&step=30&/);
  const lab = page.url();
  await button(page, "Compare").click();
  await expect(page).toHaveURL(/&b\.step=30&/);
  const comparison = page.url();
  await visit(page, lab);
  await button(page, "Add to lesson").click();
  await page.getByRole("link", { name: "See the lesson" }).click();
  await button(page, "Share").click();
  const box = page.getByLabel("Link", { exact: true });
  await expect(box).toHaveValue(/&end$/);
  for (const link of [lab, comparison, await box.inputValue()]) {
    const reader = await context.newPage();
    await reader.goto(`${link.replaceAll("&", "&amp;").replace(/.{30}$/, " $&")}?fbclid=a).`);
    await expect(timeline(reader)).toHaveValue("30");
  }
});

for (const route of ["#scenes", "#start"]) {
  test(`Back returns to ${route} with its search and its scroll`, async ({ page }) => {
    await page.goto(route);
    await page.getByLabel("Search the scenes").fill("radial");
    await button(page, "RBF network").click();
    const last = page.locator(".lab-scenes a").last();
    await last.scrollIntoViewIfNeeded();
    const scrolled = await page.evaluate(() => scrollY);
    expect(scrolled).toBeGreaterThan(200);
    await last.click();
    await expect(stage(page)).toBeVisible();
    await page.goBack();
    await expect(page.getByLabel("Search the scenes")).toHaveValue("radial");
    await expect(button(page, "RBF network")).toHaveAttribute("aria-pressed", "true");
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(scrolled);
  });
}

test("lessons and practice work from disk, where storage throws", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "indexedDB", { get: () => JSON.parse("") }),
  );
  const file = pathToFileURL("dist/trefoil.html").href;
  await visit(page, `${file}#practice/energy?v=1&seed=4711&end`);
  await page.getByRole("textbox", { name: "Weighted sum of neuron 1" }).fill("99");
  await button(page, "Check").click();
  await expect(page.getByRole("status")).toContainText("first mistake is in step 1");

  await visit(page, `${file}#rbf/moons`);
  await button(page, "Add to lesson").click();
  await page
    .getByRole("combobox", { name: "Question" })
    .selectOption({ label: "Which center takes this point?" });
  await page.getByRole("link", { name: "See the lesson" }).click();
  await expect(page.getByRole("alert")).toContainText("could not keep your work");
  await button(page, "Share").click();
  await visit(page, await page.getByLabel("Link", { exact: true }).inputValue());
  await button(page, "Show the answer").click();
  await expect(page.getByRole("region", { name: "Question" })).toContainText("takes it");
});

test("a browser without WebAssembly SIMD is told so", async ({ page }) => {
  await page.addInitScript(() => {
    WebAssembly.validate = (bytes) => !bytes.includes(0xfd);
  });
  await page.goto("#som");
  await expect(page.getByRole("main")).toContainText("Trefoil needs WebAssembly SIMD");
});

for (const [need, script] of [
  ["current JavaScript", "delete Map.groupBy"],
  ["current CSS", `CSS.supports = (rule) => !rule.includes(":has(")`],
]) {
  test(`a browser without ${need} is told so`, async ({ page }) => {
    await page.addInitScript(script);
    await page.goto("#som");
    await expect(page.getByRole("main")).toContainText(`Trefoil needs ${need}`);
  });
}

test.describe("after one visit", () => {
  test.use({ serviceWorkers: "allow" });

  test("the site works offline, and a new release takes over whole", async ({
    page,
    context,
  }, info) => {
    const { folder, ...host } = await serveCopy(info);
    await visit(page, `${host.address}#rbf`);
    await served(page);

    // The next release has another page, and no longer has the files of this one's other labs.
    releaseNext(folder);
    for (const name of readdirSync(`${folder}/assets`)) rmSync(`${folder}/assets/${name}`);
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => {}));
    await expect
      .poll(() => page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)))
      .toBe(true);
    host.close();

    await page.reload();
    await visit(page, `${host.address}#som/penguins`);
    await seek(page);
    await expect(page.locator("html")).not.toHaveAttribute("data-release");
    await page.close();
    await expect(async () => {
      const later = await context.newPage();
      await later.goto(`${host.address}#hopfield`);
      await settled(later);
      const release = await later.locator("html").getAttribute("data-release");
      await later.close();
      expect(release).toBe("next");
    }).toPass();
  });
});

for (const colorScheme of ["light", "dark"]) {
  test(`the labs and pages have no axe violations in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    for (const lab of labs) {
      await visit(page, `#${lab}`);
      await button(page, "Show everything").waitFor();
      expect(await violations(page), `${lab}, first view`).toEqual([]);
      await visit(page, workbenchOf(lab));
      await seek(page);
      await page.getByText("More settings").click();
      expect(await violations(page), lab).toEqual([]);
    }
    for (const route of ["start", "credits"]) {
      await page.goto(`#${route}`);
      await page.locator(".page li").first().waitFor();
      expect(await violations(page), route).toEqual([]);
    }
  });
}

for (const lab of labs) {
  test(`${lab} opens with its formulas set, and sets the next ones`, async ({ page }) => {
    await visit(page, workbenchOf(lab));
    const formulas = () =>
      page.locator(".formula").evaluateAll((all) => all.map((one) => one.textContent));
    const opening = await formulas();
    expect(opening.length).toBeGreaterThan(0);
    expect(opening).not.toContain("");

    await button(page, "Step forward").click();
    await expect(thisStep(page).locator(".result math").first()).toBeVisible();
    await button(page, "Step back").click();
    await expect.poll(formulas).toEqual(opening);
  });
}

test.describe("where Temml cannot be fetched", () => {
  test.use({ serviceWorkers: "block" });

  test("a lab still runs, and says what is missing", async ({ page }) => {
    await page.route("**/typeset-*", (route) =>
      route.fulfill({ contentType: "text/javascript", body: "throw new Error()" }),
    );
    await visit(page, "#som/ring");
    await seek(page, 4);
    await expect(thisStep(page)).toContainText("The formula could not be loaded");
    expect(await step(page)).toBe(4);
  });
});

test.describe("where an engine cannot be fetched", () => {
  test.use({ serviceWorkers: "block" });

  test("the link is not called damaged, and opens on another try", async ({ page }) => {
    // In the page, since a refused request would also be logged as an error.
    await page.addInitScript(() => {
      const { fetch } = window;
      window.fetch = (address) =>
        sessionStorage.online ? fetch(address) : Promise.reject(new TypeError("offline"));
    });
    await page.goto("#hopfield/salesman");
    await expect(page.getByRole("alert")).toContainText("This link could not be opened");
    await page.evaluate(() => sessionStorage.setItem("online", "yes"));
    await button(page, "Try again").click();
    await expect(stage(page)).toBeVisible();
  });
});
