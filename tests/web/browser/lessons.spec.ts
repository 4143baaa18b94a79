import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { closingLesson, labs } from "../../../web/labs/catalog.ts";
import { loadCourse, stopRoute } from "../../../web/lessons/course.ts";
import { drop } from "./files.ts";
import { button, expect, seek, settled, stage, test, thisStep, timeline, visit } from "./page.ts";

const link = (page, name) => page.getByRole("link", { name, exact: true });
const field = (page, name) => page.getByLabel(name, { exact: true });
const stop = (page) => page.getByRole("region", { name: "Lesson" });
const title = (page) => stop(page).getByRole("heading", { level: 2 }).first();
const question = (page) => page.getByRole("region", { name: "Question" });
const outcome = (page) => question(page).getByRole("status");

async function expectSound(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
}

const course = await loadCourse(labs, closingLesson);

for (const [k, { id, lesson }] of course.entries()) {
  const onward = course[k + 1]
    ? `#${stopRoute(course[k + 1].id, course[k + 1].lesson, 0)}`
    : "#lessons";
  test(`the lesson ${id} can be walked to its end, answering on the stage`, async ({ page }) => {
    await page.goto(`#lessons/${id}`);
    const stops = page.getByRole("navigation", { name: "Stops" });
    const count = Number(/of (\d+)/.exec(await stops.innerText())[1]);
    let predictions = 0;
    for (let number = 1; number <= count; number++) {
      await page.waitForFunction(
        (route) =>
          location.hash === route &&
          document.querySelector(".lesson[aria-busy=false] .stage :is(canvas, table)"),
        `#${stopRoute(id, lesson, number - 1)}`,
      );
      expect(await page.locator("[role=alert], .temml-error").count()).toBe(0);
      if (await question(page).count()) {
        const predicting = await page.locator(".options").count();
        predictions += predicting;
        const mark = stage(page).locator(".ring, .chips button, .pick").last();
        await (predicting ? mark : button(page, "Show the answer")).click({ force: true });
        await expect(outcome(page)).toContainText(predicting ? /^(Right|Not quite)\./ : /\w/);
      }
      if (number === count)
        await expect(stop(page)).toContainText(new RegExp(`first try: \\d of ${predictions}`));
      await stops.getByRole("button").last().dispatchEvent("click");
    }
    await expect(page).toHaveURL(new RegExp(`${onward}$`));
  });
}

test("a prediction gives nothing away, and the engine settles it", async ({ page }) => {
  await visit(page, "#lessons/som/12");
  await expect(page.locator("main")).not.toContainText("0.9811");
  await expect(page.locator(".side canvas:visible")).toHaveCount(0);
  await stage(page).getByRole("button", { name: "unit 2" }).click();
  await expect(outcome(page)).toContainText(/Not quite\. Unit 1 wins.*0\.9811.*unit 2 is 1\.439/);
  await expect(thisStep(page)).toContainText("Unit 1 is closest to the input");

  await button(page, "Predict the next step too ›").click();
  await question(page)
    .getByRole("button", { name: /^Unit 3, at \(0\.1, 0\.2/ })
    .press("Enter");
  await expect(outcome(page)).toContainText("Right. Unit 3 wins");
  await expect(question(page)).toBeFocused();

  await visit(page, "#lessons/rbf/11");
  await expect(
    stage(page)
      .getByRole("listitem")
      .filter({ hasText: /solved|boundary/ }),
  ).toHaveCount(0);
  await question(page).getByRole("button", { name: "A", exact: true }).click();
  await expect(stage(page).getByRole("listitem").filter({ hasText: "boundary" })).toHaveCount(1);

  await visit(page, "#lessons/hopfield/10");
  await expect(page.getByLabel("Every state by its energy. ")).toHaveCount(0);
  await button(page, "Step back").click();
  await button(page, "Back to the question").click();
  await settled(page);
  await button(page, "Step forward").click();
  await expect(outcome(page)).toContainText(/^The field of neuron 1 is \+1/);
  await expect(page.getByLabel("Every state by its energy. ")).toHaveCount(1);
});

test("a clicker goes through the stops and their answers", async ({ page }) => {
  await visit(page, "#lessons/hopfield/9");
  await button(page, "Present").click();
  await page.keyboard.press("PageDown");
  await expect(question(page)).toContainText("Neuron 1 is next");
  await expect(timeline(page)).toHaveValue("1");
  await page.keyboard.press("PageDown");
  await expect(outcome(page)).toContainText("it flips");
  await page.keyboard.press("PageDown");
  await expect(title(page)).toHaveText("By hand: from G");
  await page.keyboard.press("PageUp");
  await expect(page).toHaveURL(/#lessons\/hopfield\/10$/);
  await page.reload();
  await expect(title(page)).toHaveText("By hand: from J");
});

test("a teacher builds a lesson, and a student opens its link and its file", async ({
  page,
  browser,
  site,
}) => {
  const note = '<img src=x onerror="alert(1)"> costs $5 & **more**';
  const add = async (name) => {
    await button(page, "Add to lesson").click();
    await field(page, "Title").fill(name);
  };
  await visit(page, "#hopfield/four");
  await seek(page, 2);
  await add("Flip");
  await field(page, "Note").fill(note);
  await field(page, "Formula in TeX, if any").fill(String.raw`\class{notice}{x} \href{/}{y}`);
  await page
    .getByRole("combobox", { name: "Question" })
    .selectOption({ label: "Will this neuron flip?" });
  await expectSound(page);
  await page.reload();
  await settled(page);
  await add("Spare");
  await button(page, "Done").click();

  const inputs = Array.from({ length: 12 }, (_, i) => [i, (i * i) % 7]);
  const recipe = {
    version: 1,
    network: "som",
    seed: 1,
    data: { inputs },
    params: { rows: 2, columns: 3 },
  };
  await drop(page, { "marks.json": JSON.stringify(recipe) });
  await expect(stage(page)).toContainText("marks.json");
  await settled(page);
  await add("Marks");
  await page.getByRole("checkbox", { name: "Learning rate" }).check();
  await link(page, "See the lesson").click();

  await field(page, "Lesson title").fill("Week 3");
  await button(page, "Move stop 3 up").click();
  await page.keyboard.press("Enter");
  await button(page, "Delete stop 1").click();
  await button(page, "Undo").click();
  await button(page, "Delete stop 3").click();
  await expectSound(page);
  await page.reload();
  await expect(page.getByRole("listitem").getByRole("heading")).toHaveText(["Marks", "Flip"]);
  await link(page, "Edit stop 1").click();
  await settled(page);
  await seek(page, 5);
  await button(page, "Open this stop at the moment on screen").click();
  await link(page, "Done").click();

  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("contain your data, marks.json");
  const address = await field(page, "Link").inputValue();
  await button(page, "QR code").click();
  await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save as a file").click(),
  ]);
  const saved = readFileSync(await download.path(), "utf8");

  const student = await browser.newPage();
  const expectLesson = async () => {
    await expect(title(student)).toHaveText("Marks");
    await expect(timeline(student)).toHaveValue("5");
    await expect(stop(student).getByRole("slider")).toHaveCount(1);
    await button(student, "Next").click();
    await expect(stop(student)).toContainText(note);
    await expect(stop(student).locator("img, .notice, [href='/']")).toHaveCount(0);
    await question(student).getByRole("button", { name: "It flips" }).click();
    await expect(outcome(student)).toContainText("Right. The field of neuron 2 is +3");
  };
  await student.goto(address);
  await expectLesson();
  await student.reload();
  await expect(title(student)).toHaveText("Flip");
  await student.goto(`${site}#lessons`);
  await field(student, "Lesson file").setInputFiles(await download.path());
  await expectLesson();
  await visit(student, `${site}#som`);
  await drop(student, { [download.suggestedFilename()]: saved });
  await expectLesson();
  await button(student, "Finish").click();
  await expect(student.getByRole("heading", { name: "Week 3" })).toHaveCount(1);

  await drop(student, { [download.suggestedFilename()]: saved.slice(0, -40) });
  await expect(student.getByRole("alert")).toContainText("cut off");
  await button(student, "Close").click();
  await student.goto(address.slice(0, -30));
  await expect(student.getByRole("alert")).toContainText("cut off");
  await student.close();
});

test("a stop that the engine refuses says why, and the lesson goes on", async ({ page }) => {
  const good = { title: "Good", text: "", lab: "som", scene: "by-hand" };
  const stops = [{ ...good, title: "Bad", change: { params: { rows: -4 } } }, good];
  await page.goto("#lessons");
  const buffer = Buffer.from(JSON.stringify({ version: 1, title: "T", stops }));
  await field(page, "Lesson file").setInputFiles({
    name: "t.json",
    mimeType: "application/json",
    buffer,
  });
  await expect(page.getByRole("alert")).toContainText(/This stop cannot be shown.*rows/);
  await button(page, "Next").click();
  await expect(stage(page)).toContainText("Four vectors");
});

test.describe("on a phone, in the dark", () => {
  test.use({ viewport: { width: 360, height: 740 }, colorScheme: "dark", hasTouch: true });

  test("the text comes first, and a tap answers", async ({ page }) => {
    await page.goto("#lessons");
    await expect(page.getByRole("heading", { name: "The Kohonen map" })).toBeVisible();
    await expectSound(page);
    await visit(page, "#lessons/som/3");
    expect((await stop(page).boundingBox()).y).toBeLessThan((await stage(page).boundingBox()).y);
    await expect(button(page, "Next")).toBeInViewport();
    await expectSound(page);
    const ring = stage(page).locator(".ring").first();
    await ring.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await ring.tap({ force: true });
    await expect(stage(page).locator(".ring.right")).toBeInViewport();
    await expect(outcome(page)).toContainText("That of unit (1, 1)");
    await expectSound(page);
  });
});
