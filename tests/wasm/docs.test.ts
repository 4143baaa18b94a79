import { globSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withParameterTables } from "../../scripts/parameter-tables.ts";
import { trefoil } from "./library.ts";

const pages = globSync("docs/*.md").map((path) => readFileSync(path, "utf8"));

test("the docs hold every network's parameter table, as `./run tables` writes it", () => {
  const description = trefoil.describe();
  for (const network in description.networks) {
    expect(pages.join()).toContain(`<!-- parameters ${network} -->`);
  }
  for (const page of pages) expect(page).toBe(withParameterTables(page, description));
});
