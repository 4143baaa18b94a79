// Recipes whose answers come from independent implementations; each case names its source.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { finished } from "./library.ts";

const folder = "tests/fixtures/reference";

function expectNear(actual, expected, tolerance, path) {
  if (typeof expected === "number") {
    expect(actual, path).toBeTypeOf("number");
    const error = Math.abs(actual - expected) / Math.max(1, Math.abs(expected));
    expect(error, path).toBeLessThanOrEqual(tolerance);
  } else if (typeof expected === "object" && expected !== null) {
    if (Array.isArray(expected)) expect(actual, path).toHaveLength(expected.length);
    for (const key in expected) expectNear(actual[key], expected[key], tolerance, `${path}.${key}`);
  } else {
    expect(actual, path).toBe(expected);
  }
}

describe.each(readdirSync(folder))("%s", (file) => {
  const cases = JSON.parse(readFileSync(`${folder}/${file}`, "utf8"));
  test.each(cases)("$name", ({ recipe, tolerance, model, predict }) =>
    finished(recipe, (run) => {
      if (model) expectNear(run.model(), model, tolerance, "model");
      if (predict) expectNear(run.predict(predict.inputs), predict.outputs, tolerance, "predict");
    }),
  );
});
