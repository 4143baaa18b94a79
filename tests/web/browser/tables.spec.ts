import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { accept, dialog, drop, exported, saved, title } from "./files.ts";
import { button, expect, test, visit } from "./page.ts";

const cars = `car,owner,mass,power,origin\n${Array.from({ length: 30 }, (_, i) =>
  [
    `Model ${i}`,
    `SECRET${i % 15}`,
    900 + ((i * 37) % 50),
    50 + ((i * 11) % 40),
    "ab"[i % 2],
  ].join(),
).join("\n")}`;

test("a table keeps its identity in a link, what is left out stays here, and roles can change later", async ({
  page,
}) => {
  await visit(page, "#som/ring");
  await drop(page, {
    "cars.csv": cars,
    "paint.txt": Array.from({ length: 30 }, (_, i) => 1 + (i % 3)).join("\n"),
  });
  await expect(page.getByLabel("Role of paint")).toHaveValue("describes");
  await page.getByLabel("Role of owner").selectOption("unused");
  await accept(page);

  await button(page, "Share").click();
  await expect(dialog(page)).toContainText("but nothing of “owner”");
  const field = page.getByRole("textbox", { name: "Link" });
  await expect(field).toHaveValue(/&z=/);
  const link = await field.inputValue();
  const bulk = String(inflateSync(Buffer.from(/&z=([\w-]+)/.exec(link)[1], "base64url")));
  await button(page, "Close").click();
  await button(page, "Export").click();
  const files = [];
  for (const name of ["Recipe as JSON", "Winners as CSV"])
    files.push(String(await saved(page, name)));
  await button(page, "Close").click();
  await button(page, "My work").click();
  files.push(String(await saved(page, "Save my work to a file")));
  for (const text of [link + bulk, ...files]) {
    expect(text).toContain("Model 29");
    expect(text).not.toContain("SECRET");
  }

  await page.reload();
  await button(page, "Change roles ›").click();
  await expect(page.getByLabel("Role of paint")).toHaveValue("describes");
  await page.getByLabel("Role of owner").selectOption("describes");
  await accept(page);
  expect(String(await exported(page, "Winners as CSV"))).toContain("31,Model 29,SECRET14,3,");

  await page.goto(link);
  await expect(title(page)).toHaveText("cars.csv");
  await button(page, "Change roles ›").click();
  await expect(dialog(page)).toContainText("no values of “owner”");
  await page.getByLabel("Role of power").selectOption("unused");
  await accept(page);
  expect(String(await exported(page, "Winners as CSV"))).toMatch(/,mass\r\n2,Model 0,1,a,.*,900\r/);
});

test("a workbook's second sheet can be predicted", async ({ page }) => {
  const book = { "book.xlsx": readFileSync("tests/fixtures/inputs/workbooks/train-and-test.xlsx") };
  await visit(page, "#rbf/xor");
  await drop(page, book);
  await accept(page);
  await button(page, "Use my own data ›").click();
  await button(page, "Predict new rows").click();
  await drop(page, book);
  await expect(page.getByRole("group", { name: "Baselines" })).toContainText("linear regression");
  await page.getByLabel("Sheet").selectOption("test");
  await expect(page.getByRole("group", { name: "Answers" }).getByRole("row")).toHaveCount(3);
});
