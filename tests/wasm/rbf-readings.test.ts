// The RBF network's readings against scikit-learn, and its landscape against its own predictions.
import { expect, test } from "vitest";
import peer from "../fixtures/rbf-readings.json" with { type: "json" };
import { finished, withRun } from "./library.ts";

const { inputs, targets, labels } = peer;
const params = {
  centerMethod: "fixed",
  initialCenters: peer.centers,
  width: 1.5,
  ridge: 0.1,
  scaling: "standard",
};
const recipe = (data) => ({ network: "rbf", data, params });
const heldOut = inputs.map((_, i) => Number(i >= 45));
const numbers = recipe({ inputs, targets, heldOut });
const close = (values, digits = 5) =>
  Array.from(values, (value: number) => expect.closeTo(value, digits));
const errors = ({ rmse, mae, r2 }) => [rmse, mae, r2];

test("RMSE, MAE and R² agree, for held-out rows and for the same rows when given", () => {
  finished(numbers, (run) => {
    const given = run.view({
      name: "score",
      inputs: [...inputs.slice(45), inputs[0]],
      targets: [...targets.slice(45), null].map((target) => [target]),
      baselines: true,
    });
    const own = { network: run.view({ name: "fit" }).heldOut, ...run.view({ name: "baselines" }) };
    for (const [method, expected] of Object.entries(peer.scores)) {
      expect(errors(own[method])).toEqual(close(errors(expected)));
      expect(errors(given.baselines[method] ?? given)).toEqual(close(errors(expected)));
    }
    expect(() => run.view({ name: "score", inputs, labels })).toThrow(/predicts numbers/);
  });
});

test("precision and recall agree, and a class that training never met counts as wrong", () => {
  finished(recipe({ inputs: inputs.slice(0, 45), labels: labels.slice(0, 45) }), (run) => {
    const score = run.view({ name: "score", inputs: inputs.slice(45), labels: labels.slice(45) });
    expect(score.classes).toEqual(["a", "b", "c", "d"]);
    expect(score.accuracy).toBeCloseTo(peer.accuracy, 12);
    expect([...score.precisions]).toEqual(peer.precisions.map((share) => share ?? Number.NaN));
    expect([...score.recalls]).toEqual(peer.recalls);
  });
});

test("the worst rows are those with the largest errors, and for classes the wrong ones", () => {
  expect(finished(numbers, (run) => [...run.view({ name: "worst", count: 6 }).rows])).toEqual(
    peer.worst,
  );
  finished(
    recipe({ inputs, labels: labels.with(69, null), heldOut: heldOut.with(69, 1) }),
    (run) => {
      const { rows, errors: leads } = run.view({ name: "worst", count: 99, heldOut: true });
      expect(rows).toHaveLength(24);
      expect([...rows].filter((_, k) => leads[k] > 0).sort()).toEqual(peer.wrong);
    },
  );
});

test("a long table's worst row is found, call by call", () => {
  const long = Array.from({ length: 60_000 }, (_, i) => [i / 60_000]);
  const data = { inputs: long, targets: long.map(([x], i) => (i === 59_000 ? 9 : x)) };
  const settings = {
    centerMethod: "random",
    centers: 60,
    width: 0.3,
    ridge: 0.1,
    solver: "average",
  };
  finished({ network: "rbf", data, params: settings }, (run) => {
    const first = run.view({ name: "worst", count: 1 });
    const rest = run.view({ name: "worst", count: 1, from: first.next });
    expect([first.errors[0] < 1, rest.rows[0], rest.next]).toEqual([true, 59_000, null]);
  });
});

test("prototypes have their members, mean targets and nearest rows", () => {
  const view = finished(numbers, (run) => run.view({ name: "prototypes" }));
  expect([[...view.members], [...view.nearest]]).toEqual([peer.members, peer.nearest]);
  expect([...view.means.values]).toEqual(close(peer.means));
  expect([...view.centers.values]).toEqual(close(peer.centers.flat(), 4));
});

test.each([1, 2])("partial dependence on input %i agrees", (j) => {
  const view = finished(numbers, (run) => run.view({ name: "dependence", columns: [j] }));
  expect([...view.values]).toEqual(close(peer.dependence[j].values));
  expect([...view.outputs.values]).toEqual(close(peer.dependence[j].outputs));
});

test("a category's inputs are set to 1 in turn, and the others to 0", () => {
  const coded = (x, k) => [x, ...[0, 1, 2].map((one) => Number(one === k))];
  const data = { inputs: inputs.map(([x, , k]) => coded(x, k)), targets };
  finished({ network: "rbf", data, params: { centers: 6, width: 2, ridge: 0.1 } }, (run) => {
    const means = [0, 1, 2].map(
      (k) =>
        run.predict(inputs.map(([x]) => coded(x, k))).reduce((sum, [y]) => sum + y, 0) /
        inputs.length,
    );
    expect([...run.view({ name: "dependence", columns: [1, 2, 3] }).outputs.values]).toEqual(
      close(means),
    );
  });
});

const area = { name: "landscape", x: [-1, 2], y: [-0.5, 1], units: 12 };
const moons = {
  network: "rbf",
  data: { generator: "moons" },
  params: { centers: 6, widthScale: 1, ridge: 0.1 },
};

test("the landscape is one class's output less the other's, and its weighted bumps add up to it", () => {
  finished(moons, (run) => {
    const { heights, bumps, weights, activations, direct, sum } = run.view({
      ...area,
      input: [0.3, 0.2],
    });
    const leads = run
      .predict([
        [0.3, 0.2],
        [-1, -0.5],
        [2, -0.5],
        [2, 1],
      ])
      .map(([a, b]) => a - b);
    const corners = [0, heights.columns - 1, heights.values.length - 1];
    expect([sum, ...corners.map((k) => heights.values[k])]).toEqual(close(leads));
    const added = (of) => weights.reduce((total, weight, j) => total + weight * of(j), direct);
    expect(added((j) => activations[j])).toBeCloseTo(sum, 9);
    expect(added((j) => bumps.values[j * bumps.columns + 1000])).toBeCloseTo(
      heights.values[1000],
      5,
    );
  });
});

test("with more inputs, the landscape is a slice through the chosen row", () => {
  finished(numbers, (run) => {
    const [x, y] = run.view({ ...area, row: 7 }).place;
    const { heights } = run.view({ ...area, row: 7, x: [x, x + 1], y: [y, y + 1] });
    expect(heights.values[0]).toBeCloseTo(run.predict([inputs[7]])[0][0], 5);
  });
});

test("a unit that has no width yet is drawn at half of what the rule gives", () => {
  withRun({ ...moons, params: { ...moons.params, centerMethod: "random" } }, (run) => {
    const { draftWidths } = run.view({ name: "fit" });
    run.finish();
    expect([...draftWidths].map((width) => 2 * width)).toEqual(close(run.frame().widths));
  });
});
