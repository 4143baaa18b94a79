import { accept, dialog, drop, title } from "./files.ts";
import { button, expect, test, visit } from "./page.ts";

const places = Array.from({ length: 200 }, (_, i) => [(i * 37) % 89, (i * 53) % 173]);

for (const [name, use, text] of [
  [
    "many.tsp",
    "Tour by annealing",
    `EDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n${places.map((at, i) => `${i + 1} ${at.join(" ")}`).join("\n")}`,
  ],
  ["many.csv", "Use this data", `latitude,longitude\n${places.join("\n")}`],
]) {
  test(`${name} has too many cities for annealing, and is offered the ring`, async ({ page }) => {
    await visit(page, "#hopfield/letters");
    await drop(page, { [name]: text });
    await button(page, use).click();
    await expect(dialog(page).getByRole("alert")).toContainText("100");
    await accept(page, "Tour with a ring in the Kohonen map");
    await expect(page).toHaveURL(/#som\?.*scene=tour/);
    await expect(title(page)).toHaveText(name);
  });
}

test("data that every lab refuses is offered to none", async ({ page }) => {
  await visit(page, "#hopfield/letters");
  await drop(page, { "two.tsp": "EDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 4\n" });
  // The other lab's trial starts with the download of its engine.
  const trial = page
    .context()
    .waitForEvent("requestfinished", (request) => request.url().includes("engine-som"));
  await button(page, "Tour by annealing").click();
  await trial;
  await page.waitForTimeout(1000);
  await expect(dialog(page).getByRole("alert")).toContainText("at least 3 cities");
  await expect(dialog(page).getByRole("button", { name: /ring in the/ })).toHaveCount(0);
});

async function typeExercise(page, lab, texts) {
  await visit(page, lab);
  await button(page, "Use my own data ›").click();
  await button(page, "Type an exercise").click();
  for (const [label, text] of Object.entries(texts))
    await dialog(page).getByLabel(label, { exact: true }).fill(text);
}

for (const [what, lab, texts, leftOut] of [
  [
    "three neurons",
    "#hopfield/letters",
    { "Patterns to store": "1 -1 1", "Starting state": "1 1 1" },
    0,
  ],
  [
    "three neurons' weights",
    "#hopfield/letters",
    { Weights: "0 1 -1; 1 0 2; -1 2 0", "Starting state": "1 1 1" },
    1,
  ],
  ["three inputs", "#rbf/moons", { "Input vectors": "0 0 0; 0 1 1; 1 0 1; 1 1 0" }, 1],
  ["a width", "#rbf/moons", { "Width σ": "2" }, 1],
]) {
  test(`an exercise with ${what} is not refused for what is left of the example`, async ({
    page,
  }) => {
    await typeExercise(page, lab, texts);
    await expect(page.getByText("so it is left out")).toHaveCount(leftOut);
    await accept(page, "Step through it");
    await expect(title(page)).toHaveText("My exercise");
  });
}

test("a field that cannot be left out is named as the example's, and a typed one is refused", async ({
  page,
}) => {
  await typeExercise(page, "#hopfield/letters", { "Patterns to store": "1 -1 1" });
  await expect(dialog(page).getByRole("alert")).toContainText("still the example");
  await page.getByLabel("Patterns to store", { exact: true }).fill("(1, 1, 1, -1)");
  await page.getByLabel("Starting state", { exact: true }).fill("1 1 1");
  await expect(dialog(page).getByRole("alert")).toContainText(/needs 4 .* has 3/);
  await expect(page.getByText("so it is left out")).toHaveCount(0);
  await page.getByLabel("Patterns to store", { exact: true }).fill("1 -1 1");
  await page.getByLabel("Order of the neurons", { exact: true }).fill("4 1 2");
  await expect(dialog(page).getByRole("alert")).toHaveText(
    "Name the neurons by whole numbers from 1 to 3.",
  );
});
