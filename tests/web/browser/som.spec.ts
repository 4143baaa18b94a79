import { saved } from "./files.ts";
import { button, expect, seek, settled, stage, test, thisStep, timeline, visit } from "./page.ts";

/** A place on the stage's figure, by shares of its width and height. */
async function place(page, across, down) {
  const { x, y, width, height } = await stage(page).locator("canvas").boundingBox();
  return [x + across * width, y + down * height];
}

const pixels = (page, name) =>
  page.getByRole("application", { name }).evaluate((canvas) => canvas.toDataURL());

test("the worked example shows every number", async ({ page }) => {
  await visit(page, "#som/by-hand");
  const steps = [
    ["=1.39", "=1.5", "=1.71", "(0.44,0.51,0.65,0.07)"],
    ["=1.7411", "=1.1", "=1.11", "(0.28,0.14,0.21,0.37)"],
    ["=0.9811", "=1.439", "=1.71", "(0.608,0.657,0.455,0.049)"],
    ["=2.002739", "=1.119", "=1.11", "(0.07,0.14,0.65,0.37)"],
  ];
  const lines = stage(page).locator(".som-line");
  for (const endings of steps) {
    await button(page, "Step forward").click();
    await settled(page);
    const written = (await lines.allTextContents()).map((line) => line.replace(/\s/g, ""));
    for (const ending of endings)
      expect(
        written.some((line) => line.endsWith(ending)),
        ending,
      ).toBe(true);
  }
});

test("a click presents an input and a drag moves a unit, and the link holds both", async ({
  page,
  context,
}) => {
  await visit(page, "#som/ring");
  await page.mouse.click(...(await place(page, 0.2, 0.2)));
  await expect(thisStep(page)).toContainText("is closest to your input");

  // The units start in a heap at the middle of the data.
  await button(page, "Undo").click();
  await settled(page);
  await page.mouse.move(...(await place(page, 0.53, 0.47)));
  await page.mouse.down();
  await page.mouse.move(...(await place(page, 0.8, 0.3)), { steps: 3 });
  await page.mouse.up();
  await expect(thisStep(page)).toContainText("You moved unit");
  await settled(page);
  await page.mouse.click(...(await place(page, 0.2, 0.2)));
  await expect(timeline(page)).toHaveValue("2");
  await expect(page).toHaveURL(/&step=2&/);

  const elsewhere = await context.newPage();
  await visit(elsewhere, page.url());
  expect(await thisStep(elsewhere).textContent()).toBe(await thisStep(page).textContent());
  await seek(elsewhere, 1);
  await expect(thisStep(elsewhere)).toContainText("You moved unit");
});

test("a setting keeps an edit on screen, or says that it no longer fits", async ({ page }) => {
  const type = async (name, value) => {
    await page.getByLabel(`${name}, exact value`).fill(value);
    await page.keyboard.press("Enter");
    await settled(page);
  };
  await visit(page, "#som/square");
  await seek(page, 9000);
  await page.mouse.click(...(await place(page, 0.1, 0.2)));
  await settled(page);
  await type("Learning rate", "0.4");
  await expect(timeline(page)).toHaveValue("9001");
  await expect(thisStep(page)).toContainText("your input");

  await visit(page, "#som/ring");
  await page.mouse.move(...(await place(page, 0.53, 0.47)));
  await page.mouse.down();
  await page.mouse.move(...(await place(page, 0.8, 0.3)));
  await page.mouse.up();
  await settled(page);
  await type("Units per side", "1");
  await expect(page.getByRole("alert")).toContainText("Undo brings them back");
  await button(page, "Undo").click();
  await expect(thisStep(page)).toContainText("You moved unit");
});

test("on a phone, the player stays in sight under a tall stage", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await visit(page, "#som/wine");
  await expect(button(page, "Play")).toBeInViewport({ ratio: 1 });
});

test("pointing at a unit lights it in the other view and lists its rows", async ({ page }) => {
  await visit(page, "#som/penguins");
  await seek(page);
  const before = await pixels(page, "Input space");
  await page.getByRole("application", { name: "Labels" }).click();
  await page.mouse.move(0, 0);
  await expect(page.getByRole("group", { name: /Unit \(\d+, \d+\) wins \d+ rows?/ })).toContainText(
    "weights",
  );
  expect(await pixels(page, "Input space")).not.toBe(before);
  await button(page, "Close").click();
  await settled(page);
  expect(await pixels(page, "Input space")).toBe(before);
});

test("every view opens on labelled data with blanks, online and in batch", async ({ page }) => {
  await visit(page, "#som/penguins");
  await seek(page, 500);
  for (const algorithm of ["Online", "Batch"]) {
    await button(page, algorithm).click();
    await button(page, "By hand").click();
    await expect(stage(page)).toContainText("Weights after");
    await button(page, "Lattice").click();
    for (const view of ["U-matrix", "Hits", "Labels", "Clusters", "Planes", "Weights"]) {
      await button(page, view).click();
      await expect(stage(page).getByRole("application", { name: view })).toBeVisible();
    }
  }
});

test("a 3-D view turns, and the arm follows the pointer", async ({ page }) => {
  await visit(page, "#som/saddle");
  const before = await pixels(page, "Input space");
  await page.mouse.move(...(await place(page, 0.1, 0.1)));
  await page.mouse.down();
  await page.mouse.move(...(await place(page, 0.3, 0.2)));
  await page.mouse.up();
  await settled(page);
  expect(await pixels(page, "Input space")).not.toBe(before);
  await expect(timeline(page)).toHaveValue("0");

  await visit(page, "#som/arm");
  await seek(page);
  const pose = await stage(page).locator(".stats").textContent();
  await page.mouse.move(...(await place(page, 0.7, 0.4)));
  await expect(stage(page).locator(".stats")).not.toHaveText(pose);
});

test("the first view takes an input, needs no formulas, and leads to the same step", async ({
  page,
}) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await visit(page, "#som");
  await page.mouse.click(...(await place(page, 0.8, 0.4)));
  await expect(thisStep(page)).toContainText("closest to your input, so it moves 50%");
  expect(fetched.filter((url) => url.includes("typeset"))).toEqual([]);
  await button(page, "Show everything").click();
  await expect(button(page, "Network")).toHaveAttribute("aria-pressed", "true");
  await expect(timeline(page)).toHaveValue("1");
});

test("a cluster is chosen, named and listed, and the link and Undo know it", async ({ page }) => {
  await visit(page, "#som/penguins");
  await seek(page);
  await button(page, "Profiles").click();
  await page.getByLabel("Clusters of units").selectOption("4");
  const name = page.getByLabel("Name of cluster 4");
  await name.fill("<b>=Large");
  await page.keyboard.press("Enter");
  await button(page, "Undo").click();
  await expect(name).toHaveValue("");
  await button(page, "Redo").click();
  await expect(page).toHaveURL(/Large/);
  await page.reload();
  await expect(name).toHaveValue("<b>=Large");

  const size = stage(page)
    .getByRole("button", { name: /^\d+ rows$/ })
    .nth(3);
  const count = Number.parseInt(await size.textContent(), 10);
  await size.click();
  await button(page, "Body Mass (g)").click();
  const [header, ...rows] = String(await saved(page, "These rows as CSV"))
    .trim()
    .split("\r\n");
  expect(rows).toHaveLength(count);
  expect(header).toMatch(/cluster,.*Body Mass \(g\)$/);
  for (const row of rows) expect(row).toContain(",<b>=Large,");
  const masses = rows.map((row) => Number(row.split(",").at(-1)));
  expect(masses).toEqual(masses.toSorted((a, b) => a - b));

  await button(page, "Select none").click();
  await page.getByRole("application", { name: "Clusters" }).click();
  await expect(page.getByLabel("Rows shown")).toContainText("1 selected unit");
  await button(page, "Lattice").click();
  await page.getByLabel("Find a row").fill("12");
  await expect(stage(page).getByRole("status")).toHaveText(/^row 12 is on unit \(\d+, \d+\)\.$/);
});
