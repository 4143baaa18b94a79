// A bad recipe throws an error with a code, a field and a plain message, and the engine lives on.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { finished, trefoil } from "./library.ts";

const { limits, networks } = trefoil.describe();
const square = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];

const types = JSON.parse(readFileSync("wasm/library/generated/types.json", "utf8"));

/** Good data for a network, from the keys that it declares, and the key of its main table. */
function goodData(network) {
  const [form] = types[network].data;
  const [key] = Object.keys(form);
  return [{ [key]: square, ...(form.labels && { labels: ["a", "b", "b", "a"] }) }, key];
}

function expectRefusal(recipe, code, field) {
  let error;
  try {
    trefoil.open(recipe).close();
  } catch (thrown) {
    error = thrown;
  }
  expect(error, `${code} ${field}`).toBeInstanceOf(Error);
  expect(error).toMatchObject({ code, field: expect.stringMatching(field) });
  expect(error.message).toMatch(/^\S+( \S+){2,}\.$/);
  expect(error.message).not.toMatch(/undefined|\[object|std::|Eigen/);
}

const nested = (depth) => JSON.parse(`${"[".repeat(depth)}${"]".repeat(depth)}`);

describe.each(Object.keys(networks))("%s", (network) => {
  const [data, key] = goodData(network);
  const recipe = { version: 1, network, data };
  const withRows = (rows) => ({ ...recipe, data: { ...data, [key]: rows } });
  const withCell = (cell) => withRows([...square.slice(1), [1, cell]]);
  const table = `^data.${key}$`;

  test.each([
    ["no object", "recipe", "type", "^$"],
    ["no version", { network, data }, "missing", "^version$"],
    ["a later version", { ...recipe, version: 2 }, "version", "^version$"],
    ["an unknown network", { ...recipe, network: "perceptron" }, "range", "^network$"],
    ["an unknown key", { ...recipe, sead: 1 }, "unknown", "^sead$"],
    ["an unknown parameter", { ...recipe, params: { speed: 1 } }, "unknown", "^params.speed$"],
    ["unknown data", { ...recipe, data: { ...data, extra: 1 } }, "unknown", "^data.extra$"],
    ["an unknown generator", { ...recipe, data: { generator: "?" } }, "range", "^data.generator$"],
    [
      "an unknown edit",
      { ...recipe, edits: [{ step: 1, kind: "?" }] },
      expect.any(String),
      /^edits\[0\]/,
    ],
    ["a fraction for the seed", { ...recipe, seed: 1.5 }, "type", "^seed$"],
    ["no data", { version: 1, network }, "missing", "^data$"],
    ["empty data", withRows([]), "shape", table],
    ["empty rows", withRows([[], [], [], []]), expect.stringMatching(/shape|type/), table],
    ["ragged rows", withRows([...square.slice(1), [1]]), "shape", table],
    ["a NaN cell", withCell(NaN), "type", table],
    ["an infinite cell", withCell(-Infinity), "type", table],
    ["a text cell", withCell("1"), "type", table],
    ["a function", withRows(() => square), "type", table],
    ["deep nesting", withRows(nested(100_000)), "limit", table],
    [
      "too many cells",
      withRows(Array(limits.cells / 1e3 + 1).fill(Array(1e3).fill(1))),
      "limit",
      table,
    ],
  ])("refuses %s", (_, bad, code, field) => expectRefusal(bad, code, field));

  test.each(networks[network].params)("refuses bad values of $key", ({ key, kind, min, max }) => {
    const refuse = (value, code) =>
      expectRefusal({ ...recipe, params: { [key]: value } }, code, `^params.${key}$`);
    refuse("nonsense", kind === "choice" ? "range" : "type");
    for (const value of [NaN, Infinity, {}]) refuse(value, "type");
    if (kind === "count") refuse(min + 0.5, "type");
    if (kind !== "count" && kind !== "number") return;
    for (const value of [min - 1 - Math.abs(min), 2 * max + 1].filter(Number.isFinite))
      refuse(value, "range");
  });

  test("refusals leave an open run and later ones as they would have been", () => {
    const before = finished(recipe);
    finished(recipe, (run) => {
      for (let i = 0; i < 2000; i++) expect(() => trefoil.open(withCell(NaN))).toThrow();
      expect(() => run.seek(NaN)).toThrow(/finite|number/);
      expect(() => run.predict([[1, 1, 1]])).toThrow(
        expect.objectContaining({ code: expect.any(String) }),
      );
      expect(run.model()).toEqual(before);
    });
    expect(finished(recipe)).toEqual(before);
  });
});

test.each([
  ["rbf", { inputs: square, targets: [[0]] }, {}, "data.targets"],
  ["rbf", { inputs: square, labels: ["a"] }, {}, "data.labels"],
  ["rbf", goodData("rbf")[0], { initialCenters: [[1, 2, 3]] }, "params.initialCenters"],
  ["som", { inputs: square, labels: ["a"] }, {}, "data.labels"],
  [
    "som",
    goodData("som")[0],
    { rows: 2, columns: 2, initialWeights: [[1, 2]] },
    "params.initialWeights",
  ],
  ["hopfield", { patterns: square, probe: [1] }, {}, "data.probe"],
  ["hopfield", goodData("hopfield")[0], { thresholds: [0, 0, 0] }, "params.thresholds"],
])("%s refuses mismatched lengths (%#)", (network, data, params, field) =>
  expectRefusal({ version: 1, network, data, params }, "shape", field),
);
