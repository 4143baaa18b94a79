// The defaults on seeded families of awkward, synthetic inputs, each against a plain baseline.
import { cumsum, max, mean, range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { describe, expect, test } from "vitest";
import { finished } from "./library.ts";

const seeds = [1, 2, 3, 4, 5];
const normalOf = (seed) => randomNormal.source(randomLcg(seed / 97))();
const table = (rows, columns, cell) =>
  range(rows).map((i) => range(columns).map((j) => cell(i, j)));
const rms = (errors) => Math.sqrt(mean(errors, (error) => error ** 2));
const predicted = (data, rows) => finished({ network: "rbf", data }, (run) => run.predict(rows));

function classesOf(data, rows) {
  return finished({ network: "rbf", data }, (run) => {
    const { classes } = run.model();
    return run.predict(rows).map((outputs) => classes[outputs.indexOf(max(outputs))]);
  });
}

/** The least-squares line through points, as a function. */
function lineThrough(xs, ys) {
  const [x0, y0] = [mean(xs), mean(ys)];
  const slope = mean(xs, (x, i) => (x - x0) * (ys[i] - y0)) / mean(xs, (x) => (x - x0) ** 2);
  return (x) => y0 + slope * (x - x0);
}

describe.each(seeds)("an RBF network, on draw %i", (seed) => {
  test.each([
    ["few rows", 6, (i) => 2 * i],
    ["a dozen rows", 12, (i) => i],
    ["repeated inputs", 40, (i) => 2 * (i % 6)],
    ["pairs of close inputs", 10, (i) => 2.5 * Math.floor(i / 2) + 0.01 * (i % 2)],
  ])(
    "of %s, strays from a line by no more than the noise beyond a fitted line",
    (_, rows, place) => {
      const normal = normalOf(seed);
      const xs = range(rows).map(place);
      const ys = xs.map((x) => 20 + 3 * x + normal());
      const between = range(0, 10, 0.25);
      const outputs = predicted(
        { inputs: xs.map((x) => [x]), targets: ys.map((y) => [y]) },
        between.map((x) => [x]),
      );
      const line = lineThrough(xs, ys);
      const errorOf = (answers) => rms(answers.map((y, i) => y - 20 - 3 * between[i]));
      expect(errorOf(outputs.flat())).toBeLessThan(errorOf(between.map(line)) + 1);
    },
  );

  test("halves the mean's error, in whatever units its columns and target come", () => {
    const normal = normalOf(seed);
    const rows = table(400, 3, normal);
    const truth = rows.map(([a, b, c]) => Math.sin(2 * a) + b * c * 0.5);
    const inputs = rows.map(([a, b, c]) => [1e-9 * a, 1.7e18 + 1e12 * b, 300 + c]);
    const targets = truth.map((y) => [1e7 * y + 1e9]);
    const outputs = predicted(
      { inputs: inputs.slice(100), targets: targets.slice(100) },
      inputs.slice(0, 100),
    );
    const errors = outputs.map(([y], i) => (y - targets[i][0]) / 1e7);
    expect(rms(errors)).toBeLessThan(rms(truth.map((y) => y - mean(truth))) / 2);
  });

  test("finds a class of 10 rows among 10,000, as the nearest class mean does", () => {
    const normal = normalOf(seed);
    const draw = (rows, rare) => table(rows, 4, (i, j) => normal() + (i < rare && j === 0 ? 8 : 0));
    const labels = range(10_000).map((i) => (i < 10 ? "rare" : "usual"));
    const answers = classesOf({ inputs: draw(10_000, 10), labels }, draw(240, 40));
    expect(answers.slice(0, 40).filter((name) => name === "rare").length).toBeGreaterThanOrEqual(
      36,
    );
    expect(answers.slice(40)).not.toContain("rare");
  });

  test("tells 150 far-apart classes of 5 rows", () => {
    const normal = normalOf(seed);
    const means = table(150, 6, normal);
    const draw = (rows) => table(rows, 6, (i, j) => means[i % 150][j] + 0.03 * normal());
    const labels = range(750).map((i) => `c${i % 150}`);
    const answers = classesOf({ inputs: draw(750), labels }, draw(150));
    expect(mean(answers, (name, i) => Number(name === labels[i]))).toBeGreaterThan(0.9);
  });

  test.each([
    [
      "a level that shifts in the held-out end",
      1.25,
      (normal) => range(150).map((t) => (t < 132 ? 10 : 50) + normal()),
    ],
    ["a trend", 1.05, (normal) => range(150).map((t) => t + 2 * normal())],
    [
      "steady growth",
      1,
      (normal) => range(120).map((t) => 100 * 1.02 ** t * (1 + 0.01 * normal())),
    ],
    ["a random walk", 1.15, (normal) => cumsum(range(300).map(() => normal()))],
    [
      "months with a season and a trend",
      0.6,
      (normal) =>
        range(144).map(
          (t) => t + [0, -15, 20, 5, 30, 45, 70, 60, 10, -5, -30, 25][t % 12] + 3 * normal(),
        ),
    ],
  ])("forecasts %s within %d times the error of persistence", (_, most, make) => {
    const data = { series: make(normalOf(seed)) };
    finished({ network: "rbf", data, params: { testFraction: "auto" } }, (run) => {
      const { persistence } = run.view({ name: "baselines" });
      expect(run.view({ name: "fit" }).heldOut.rmse).toBeLessThan(most * persistence.rmse);
    });
  });
});

test.each(["rbf", "som"])(
  "%s scales all pixels alike, also those that are seldom inked",
  (network) => {
    const random = randomLcg(0.5);
    const inputs = table(200, 64, (i, j) =>
      j < 40 ? Math.max(j === 5 ? 70 : 0, Math.floor(256 * random())) : i === j ? 9 : 0,
    );
    const labels = inputs.map(([first]) => (first > 127 ? "dark" : "light"));
    const params = network === "rbf" ? { relevance: false } : {};
    const { factor } = finished({ network, data: { inputs, labels }, params }).scaling;
    expect(new Set(factor).size).toBe(1);
  },
);

test("a recipe that gives its ridge gets the textbook's network", () => {
  const data = { generator: "distractedMoons" };
  const { params } = finished(
    { network: "rbf", data, params: { ridge: 0.1 } },
    (run) => run.settings,
  );
  expect(params).toMatchObject({
    solver: "svd",
    linear: false,
    relevance: false,
    classStart: false,
  });
});

test("the settings that were chosen replay the same network", () => {
  const recipe = { network: "rbf", data: { generator: "distractedMoons" } };
  const [{ params }, model] = finished(recipe, (run) => [run.settings, run.model()]);
  expect(params.relevance).toBe(true);
  expect(finished({ ...recipe, params })).toEqual(model);
});

describe("the annealed network ends on a tour", () => {
  const polygon = (n) =>
    range(n).map((k) => [Math.cos((2 * Math.PI * k) / n), Math.sin((2 * Math.PI * k) / n)]);
  const scatter = (n) => table(n, 2, normalOf(n));
  test.each([
    ...[3, 4, 5, 6, 12].map((n) => [`a regular ${n}-gon`, polygon(n)]),
    ...[3, 4, 7].map((n) => [`${n} scattered cities`, scatter(n)]),
    ["a grid", range(9).map((k) => [k % 3, Math.floor(k / 3)])],
    ["a line", range(6).map((k) => [k, 0])],
    ["cities that come twice", [...scatter(4), ...scatter(4)]],
    ["one place five times", range(5).map(() => [1, 1])],
  ])("of %s, for at least 19 seeds in 20", (_, cities) => {
    const tours = range(1, 21).map(
      (seed) => finished({ network: "hopfield-tsp", seed, data: { cities } }).tour,
    );
    expect(
      tours.filter((tour) => new Set(tour).size === cities.length).length,
    ).toBeGreaterThanOrEqual(19);
  });
});
