// Nothing that a person makes is lost, and Undo takes back the last thing done.
import { randomLcg } from "d3-random";
import { accept, dialog, drop, exported, saved, title } from "./files.ts";
import { button, expect, seek, settled, stage, test, thisStep, visit } from "./page.ts";
import { thorough } from "./scenes.ts";

const table = `x,y\n${Array.from({ length: 40 }, (_, i) => [i, (i * i) % 17]).join("\n")}`;
const canvas = (page, name) => stage(page).locator(`canvas[aria-label^="${name}"]`);

async function stroke(page, name, ...shares) {
  const { x, y, width, height } = await canvas(page, name).boundingBox();
  await page.mouse.move(x + width * shares[0], y + height * shares[1]);
  await page.mouse.down();
  await page.mouse.move(x + width * shares[2], y + height * shares[3], { steps: 3 });
  await page.mouse.up();
  await settled(page);
}

async function press(page, name) {
  await button(page, name).click();
  await settled(page);
}

async function type(page, name, value) {
  const box = page.getByRole("textbox", { name });
  await box.fill(String(value));
  await box.press("Enter");
  await settled(page);
}

/** The address once it has caught up with the screen. */
async function link(page) {
  await page.waitForTimeout(700);
  return page.url();
}

/** What has been made in the Draw tab. */
function drawings(page) {
  return page.evaluate(() => ({
    patterns: [...document.querySelector('[aria-label="Stored pattern"]').options].map(
      ({ text }) => text,
    ),
    sketch: document.querySelector('canvas[aria-label^="Sketch"]').ariaLabel.split(".")[1],
    noise: document.querySelector('[aria-label="Noise, exact value"]').value,
  }));
}

async function openDraw(page, address = "#hopfield/letters") {
  await visit(page, address);
  await press(page, "Draw");
  await canvas(page, "Sketch").waitFor();
}

/** The drawings of every work that the browser keeps, read from the file of all work. */
async function kept(page) {
  await button(page, "My work").click();
  const { works } = JSON.parse(await saved(page, "Save my work to a file"));
  await button(page, "Close").click();
  return works.map(({ moment: { recipe, view } }) => ({
    patterns: recipe.data.names ?? ["A", "C", "T", "X"],
    inked: (view.sketch ?? "").replaceAll("0", "").length,
  }));
}

for (let seed = 1; seed <= (thorough ? 20 : 1); seed++) {
  test(`random actions in two tabs lose nothing, and Undo and Redo are exact (${seed})`, async ({
    context,
  }) => {
    test.slow();
    const random = randomLcg(seed / 101);
    const pick = (items) => items[Math.floor(random() * items.length)];
    // The model: each tab has the states before and after the one on screen.
    const tabs = [];
    for (const _ of [1, 2]) {
      const page = await context.newPage();
      await openDraw(page);
      tabs.push({ page, past: [], future: [] });
    }
    const links = [await link(tabs[0].page)];
    /** Work that a tab has moved away from, which must stay kept. */
    const left = [];
    const made = ({ patterns, sketch }) => ({
      patterns,
      inked: Number(/(\d+) cells? inked/.exec(sketch)[1]),
    });
    const isWork = ({ patterns, inked }) => inked > 0 || patterns.join() !== "A,C,T,X";
    let serial = 0;

    const change = (act) => async (tab, before) => {
      await act(tab.page, before);
      if (JSON.stringify(await drawings(tab.page)) === JSON.stringify(before)) return;
      tab.past.push(before);
      tab.future = [];
    };
    const undoOrRedo = (name, from, to) => async (tab, before) => {
      if (tab[from].length === 0) return;
      await (random() < 0.5
        ? button(tab.page, name).click()
        : tab.page.keyboard.press(name === "Undo" ? "Control+z" : "Control+y"));
      await settled(tab.page);
      expect(await drawings(tab.page), name).toEqual(tab[from].pop());
      tab[to].push(before);
    };
    const actions = [
      change((page) =>
        stroke(page, "Sketch", 0.5, 0.1 + 0.8 * random(), 0.3 + 0.4 * random(), random()),
      ),
      change(async (page, before) => made(before).inked && press(page, "Store this pattern")),
      change(async (page, before) => made(before).inked && press(page, "Clear the sketch")),
      change((page) => type(page, "Name of the pattern", `name ${++serial}`)),
      change((page) => type(page, "Noise, exact value", ++serial / 1000)),
      change((page, { sketch }) =>
        type(page, "Rows, exact value", sketch.includes("of 14 by") ? 9 : 14),
      ),
      undoOrRedo("Undo", "past", "future"),
      undoOrRedo("Undo", "past", "future"),
      undoOrRedo("Redo", "future", "past"),
      async (tab, before) => {
        links.push(await link(tab.page));
        await tab.page.reload();
        await canvas(tab.page, "Sketch").waitFor();
        expect(await drawings(tab.page), "reload").toEqual(before);
        Object.assign(tab, { past: [], future: [] });
      },
      async (tab) => {
        // A mark of its own makes it work that no later action starts from.
        await type(tab.page, "Name of the pattern", `left ${++serial}`);
        left.push(made(await drawings(tab.page)));
        await link(tab.page);
        await visit(tab.page, pick(links));
        await canvas(tab.page, "Sketch").waitFor();
        Object.assign(tab, { past: [], future: [] });
      },
    ];
    for (let i = 0; i < (thorough ? 80 : 36); i++) {
      const tab = pick(tabs);
      await tab.page.bringToFront();
      await pick(actions)(tab, await drawings(tab.page));
    }
    for (const { page } of tabs) {
      await page.bringToFront();
      await type(page, "Name of the pattern", `last ${++serial}`);
      left.push(made(await drawings(page)));
    }
    expect(await kept(tabs[1].page)).toEqual(expect.arrayContaining(left.filter(isWork)));
  });
}

test("a brush on a link to a scene leaves the drawings in that scene alone", async ({ page }) => {
  await visit(page, "#hopfield/letters");
  const teachers = await link(page);
  await press(page, "Draw");
  await stroke(page, "Sketch", 0.5, 0.2, 0.5, 0.8);
  await press(page, "Store this pattern");
  await expect(button(page, "Store this pattern")).toBeFocused();
  const spilled = (lines) => lines.filter((line) => line.scrollWidth > line.clientWidth).length;
  expect(await thisStep(page).locator(".line").evaluateAll(spilled)).toBe(0);
  await visit(page, teachers);
  await stroke(page, "Probe and state", 0.5, 0.5, 0.5, 0.6);
  await openDraw(page);
  expect((await drawings(page)).patterns).toEqual(["A", "C", "T", "X", "pattern 5"]);
  expect(await kept(page)).toHaveLength(2);
});

test("Reset scene sets a drawing aside, and Undo gives it its place back", async ({ page }) => {
  await openDraw(page);
  await type(page, "Name of the pattern", "mine");
  await expect(page.locator(".caption em")).toBeHidden();
  await type(page, "Noise, exact value", 0.4);
  await expect(page.getByText("Your settings differ")).toBeVisible();
  await press(page, "Reset scene");
  expect(await kept(page)).toHaveLength(1);
  await press(page, "Undo");
  await visit(page, "#som/ring");
  await openDraw(page);
  expect((await drawings(page)).patterns[0]).toBe("mine");
  await press(page, "Reset scene");
  await visit(page, "#som/ring");
  await openDraw(page);
  expect((await drawings(page)).patterns[0]).toBe("A");
});

test("what is made in Compare is kept beside the work that it began from", async ({ page }) => {
  await openDraw(page);
  await type(page, "Name of the pattern", "in the lab");
  await button(page, "Compare").click();
  const name = page
    .getByRole("region", { name: "Run B", exact: true })
    .getByRole("textbox", { name: "Name of the pattern" });
  for (const text of ["in B", "again in B"]) {
    await name.fill(text);
    await name.press("Enter");
    await settled(page);
  }
  await openDraw(page);
  expect((await drawings(page)).patterns[0]).toBe("in the lab");
  expect((await kept(page)).map(({ patterns }) => patterns[0]).sort()).toEqual([
    "again in B",
    "in the lab",
  ]);
});

test("a thin pattern outlives a coarse grid, and a double click removes one pattern", async ({
  page,
}) => {
  await openDraw(page);
  await stroke(page, "Sketch", 0.4, 0.03, 0.6, 0.03);
  await press(page, "Store this pattern");
  const patterns = async () => JSON.parse(await exported(page, "Model as JSON")).patterns;
  const before = await patterns();
  await type(page, "Rows, exact value", 7);
  expect((await patterns())[4]).toContain(1);
  await press(page, "Recall");
  await press(page, "Draw");
  await type(page, "Rows, exact value", 14);
  expect(await patterns()).toEqual(before);
  await page.getByRole("combobox", { name: "Stored pattern" }).selectOption("C");
  await button(page, "Remove C").dblclick({ delay: 100 });
  await settled(page);
  expect((await drawings(page)).patterns).toEqual(["A", "T", "X", "pattern 5"]);
});

for (const lab of ["rbf", "som"]) {
  test(`${lab}: Clear empties the run too, outlives a reload, and is undone alone`, async ({
    page,
  }) => {
    const points = async () =>
      /(\d+) painted/.exec(await canvas(page, "Painted").getAttribute("aria-label"))[1];
    await visit(page, `#${lab}/paint`);
    await stroke(page, "Painted", 0.4, 0.4, 0.6, 0.5);
    const painted = await points();
    await press(page, "Clear");
    await expect(thisStep(page)).toBeHidden();
    await press(page, "Undo");
    expect(await points()).toBe(painted);
    await press(page, "Redo");
    await link(page);
    await page.reload();
    expect(await points()).toBe("0");
  });
}

test("Ctrl+Z takes back a drag while a box or a menu has the focus", async ({ page }) => {
  await visit(page, "#rbf/xor");
  await type(page, "Width, exact value", 0.9);
  await page.getByRole("combobox", { name: "Kernel" }).selectOption("logistic");
  for (const focused of [
    page.getByRole("combobox", { name: "Kernel" }),
    page.getByRole("textbox", { name: "Width, exact value" }),
  ]) {
    await focused.press("Control+z");
    await settled(page);
  }
  await expect(page.getByRole("combobox", { name: "Kernel" })).toHaveValue("gaussian");
  await expect(page.getByRole("textbox", { name: "Width, exact value" })).toHaveValue("0.7071");
});

test("a refused save is said at once, and the file that is offered restores all in another browser", async ({
  page,
  browser,
  site,
}) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await visit(page, "#rbf/moons");
  await drop(page, { "mine.csv": table });
  await accept(page);
  await expect(page.getByRole("alert")).toContainText("could not keep your work");
  const model = await exported(page, "Model as JSON");
  await button(page, "Add to lesson").click();
  await button(page, "Done").click();
  const file = await saved(page, "Save my work to a file");

  const other = await browser.newPage({ baseURL: site });
  await visit(other, "#som/ring");
  await drop(other, { "work.json": file.subarray(0, 200) });
  await expect(dialog(other)).toContainText("cut off");
  for (const _ of ["first", "again"]) {
    await button(other, "Close").click();
    await drop(other, { "work.json": file });
    await expect(dialog(other)).toContainText("1 lesson");
  }
  await other.reload();
  await button(other, "My work").click();
  await accept(other, "Open mine.csv");
  expect(String(await exported(other, "Model as JSON"))).toBe(String(model));
  await other.close();
});

test("a file that cannot be saved from the bar is said too", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "indexedDB", { get: () => JSON.parse("") });
    URL.createObjectURL = () => {
      throw new Error("No room for the file.");
    };
  });
  await visit(page, "#practice/hebb");
  await button(page, "Save my work to a file").click();
  await expect(page.getByText("No room for the file.")).toBeVisible();
});

test("what one tab forgets, another does not write back", async ({ page, context }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => (window.askedToPersist = true);
  });
  await visit(page, "#rbf/moons");
  await drop(page, { "mine.csv": table });
  await accept(page);
  expect(await page.evaluate(() => window.askedToPersist)).toBe(true);
  const second = await context.newPage();
  await visit(second, await link(page));
  page.on("dialog", (question) => question.accept());
  await press(page, "Forget my data");
  await expect(button(second, "Forget my data")).toBeHidden();
  await type(second, "Centers, exact value", 3);
  expect(await kept(page)).toEqual([]);
});

test("the tile of data that came in a link leads back to it", async ({
  page,
  browser,
  site,
  context,
}) => {
  await context.grantPermissions(["clipboard-write"]);
  await visit(page, "#rbf/moons");
  await drop(page, { "mine.csv": table });
  await accept(page);
  await button(page, "Share").click();
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(/end$/);
  const other = await browser.newPage({ baseURL: site });
  await visit(other, await page.getByRole("textbox", { name: "Link" }).inputValue());
  await other.getByRole("link", { name: "My data" }).click();
  await settled(other);
  await expect(title(other)).toHaveText("mine.csv");
  await other.close();
});

test("typing stays in its stop when another tab moves it", async ({ page, context }) => {
  await visit(page, "#som/by-hand");
  for (const name of ["First", "Second"]) {
    await button(page, "Add to lesson").click();
    await dialog(page).getByLabel("Title").fill(name);
    await button(page, "Done").click();
  }
  await page.goto("#lessons");
  await page.getByRole("link", { name: "Edit" }).click();
  const second = await context.newPage();
  await second.goto(page.url());
  await page.getByRole("link", { name: "Edit stop 1" }).click();
  await page.getByLabel("Note").fill("of the");
  await button(second, "Move stop 1 down").click();
  await expect(page.getByRole("heading", { name: "Edit stop 2" })).toBeVisible();
  await page.getByLabel("Note").fill("of the first");
  await page.getByLabel("Formula in TeX").fill("$x^2$");
  await expect(page.locator(".stop-formula msup")).toBeVisible();
  await page.getByLabel("Formula in TeX").fill("\\frac{");
  await expect(page.getByRole("alert")).toContainText("cannot be set");
  await expect(second.getByRole("listitem").filter({ hasText: "of the first" })).toContainText(
    "2First",
  );
  await button(second, "Delete stop 2").click();
  await expect(page.getByRole("heading", { name: "Edit your lesson" })).toBeVisible();
});

test("the browser's Back goes to the stop before, and the tally outlives the lab", async ({
  page,
}) => {
  await visit(page, "#lessons/rbf/5");
  await press(page, "Next");
  await page.locator(".question .options select").selectOption({ index: 1 });
  await button(page, "Check").click();
  await button(page, "Open in the lab").click();
  await page.waitForURL(/#rbf/);
  await page.goBack();
  await expect(page).toHaveURL(/rbf\/6$/);
  await page.goBack();
  await expect(page.getByRole("heading", { name: "More dimensions" })).toBeVisible();
  await visit(page, "#lessons/rbf/29");
  await expect(page.locator(".tally")).toContainText("of 1");
});

test("an edit that was made at the end stays at the end under another method", async ({ page }) => {
  await visit(page, "#rbf/moons");
  await seek(page);
  await stage(page).getByRole("combobox").selectOption({ label: "Click adds A" });
  await stage(page).locator("canvas").click();
  await settled(page);
  await page.getByRole("combobox", { name: "Placed by" }).selectOption("som");
  await settled(page);
  await expect(thisStep(page)).toContainText("You added");
  await expect(page.locator(".ending")).toBeVisible();
});
