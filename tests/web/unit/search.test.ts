import { expect, test } from "vitest";
import { labs } from "../../../web/labs/catalog.ts";
import { loadForSearch, matches } from "../../../web/pages/search.ts";

const loaded = await Promise.all(labs.map(loadForSearch));
const found = (search) =>
  loaded.flatMap((entry) =>
    entry.lab.scenes
      .filter((scene) => matches(entry, scene, search))
      .map(({ id }) => `${entry.id}/${id}`),
  );

test.each([
  ["radial", "rbf/xor", "som/ring"],
  ["kmeans", "rbf/bad-start", "rbf/xor"],
  ["K-Means", "rbf/moons", "rbf/xor"],
  ["overfitting", "rbf/one-per-point", "rbf/wide"],
  ["regularisation", "rbf/interpolation", "rbf/xor"],
  ["self-organising colours", "som/colors", "som/ring"],
  ["travelling salesman", "som/tour", "som/ring"],
  ["spurious", "hopfield/mixture", "hopfield/letters"],
])("%s finds %s, and not %s", (search, wanted, unwanted) => {
  expect(found(search)).toContain(wanted);
  expect(found(search)).not.toContain(unwanted);
});

test("every list of keywords belongs to a lab or a scene", () => {
  for (const { lab, words } of loaded) {
    const known = ["*", ...lab.scenes.map(({ id }) => id)];
    expect(Object.keys(words).filter((key) => !known.includes(key))).toEqual([]);
  }
});
