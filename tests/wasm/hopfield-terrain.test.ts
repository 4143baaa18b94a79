import { expect, test } from "vitest";
import { withRun } from "./library.ts";

const thorough = process.env.TREFOIL_THOROUGH === "1";
const seeds = Array.from({ length: thorough ? 20 : 2 }, (_, i) => i + 1);
const random = (neurons, count) => ({ generator: "random", neurons, count });
const rowsOf = ({ rows, columns, values }) =>
  Array.from({ length: rows }, (_, i) => Array.from(values.slice(i * columns, (i + 1) * columns)));
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** E = -1/2 o W o + theta . o, from the exported model alone. */
const energyOf = ({ weights, thresholds }, outputs) =>
  dot(outputs, thresholds) -
  weights.reduce((sum, row, i) => sum + outputs[i] * dot(row, outputs), 0) / 2;

function groundAt({ energies: { rows, columns, values }, depth }, x, y) {
  const [u, v] = [((x + 1) / 2) * (columns - 1), ((y / depth + 1) / 2) * (rows - 1)];
  const [j, i] = [Math.min(Math.floor(u), columns - 2), Math.min(Math.floor(v), rows - 2)];
  const along = (k) => values[k] + (u - j) * (values[k + 1] - values[k]);
  const near = along(i * columns + j);
  return near + (v - i) * (along((i + 1) * columns + j) - near);
}

/** Steps through a run, and holds the terrain of each step to the state. Returns how it ended. */
function checkRun(run) {
  let [terrain, path, edits] = [undefined, [], -1];
  for (let step = 0; ; step++) {
    run.seek(step);
    const frame = run.frame();
    if (Number.isNaN(frame.energy ?? NaN)) continue;
    if (frame.edits !== edits) {
      ({ terrain } = run.view({ name: "terrain" }));
      [path, edits] = [terrain ? rowsOf(terrain.path) : [], frame.edits];
    }
    if (!terrain && frame.status === "running") continue;
    if (!terrain) return frame.verdict.kind;
    const [, x, y, energy] = path.findLast(([updates]) => updates <= frame.updates);
    const span = terrain.high - terrain.low;
    const onFloor = Math.abs(x) <= 1 && Math.abs(y) <= terrain.depth;
    const onGround = Math.abs(groundAt(terrain, x, y) - frame.energy) <= 0.02 * span + 1e-6;
    if (!onFloor || !onGround || Math.abs(energy - frame.energy) > 1e-8)
      expect.fail(`At step ${step} the ball (${x}, ${y}, ${energy}) misses ${frame.energy}.`);
    if (frame.status === "running") continue;
    checkValleys(terrain, run.model());
    const home = terrain.valleys.filter((valley) => valley.x === x && valley.y === y);
    if (frame.status !== "converged") return frame.verdict.kind;
    expect(home.map(({ state }) => state.values)).toEqual([frame.state.values]);
    expect(home[0].verdict).toEqual(frame.verdict);
    return frame.verdict.kind;
  }
}

/** Each valley is a different state that no flip lowers, and the ground rises all around it. */
function checkValleys(terrain, model) {
  const other = (output) => (model.params.encoding === "binary" ? 1 - output : -output);
  const states = terrain.valleys.map(({ state }) => Array.from(state.values));
  expect(new Set(states.map(String)).size).toBe(states.length);
  terrain.valleys.forEach(({ x, y, energy }, k) => {
    const state = states[k];
    expect(energy).toBeCloseTo(energyOf(model, state), 7);
    const flips = state.map((output, i) => energyOf(model, state.with(i, other(output))));
    expect(Math.min(...flips)).toBeGreaterThan(energy - 1e-7);
    const around = Array.from({ length: 12 }, (_, turn) =>
      groundAt(
        terrain,
        x + 0.25 * terrain.radius * Math.cos((turn * Math.PI) / 6),
        y + 0.25 * terrain.radius * Math.sin((turn * Math.PI) / 6),
      ),
    );
    expect(Math.min(...around)).toBeGreaterThan(groundAt(terrain, x, y));
  });
}

const smudge = (step, value) => ({ step, kind: "set", neurons: [0, 1, 2, 3, 5, 8, 13, 21], value });

test.each([
  { rule: "hebb" },
  { rule: "hebb", normalize: false, update: "sequential", start: "mixture" },
  { rule: "storkey" },
  { rule: "pseudoinverse", mask: "bottom" },
  { rule: "hebb", encoding: "binary", thresholds: [0] },
  { rule: "storkey", thresholds: [0.3] },
  { rule: "hebb", cut: 0.6 },
  { rule: "hebb", temperature: 0.7, warmSweeps: 3 },
  { rule: "hebb", update: "synchronous" },
  { rule: "hebb", update: "manual" },
])("the ball keeps the state's energy, and rests in its own valley, under %o", (params) => {
  for (const seed of seeds) {
    [0, 0.2, 0.5, 0.8, 1].forEach((noise, k) => {
      const edits = [
        [],
        [smudge(20, 1), { step: 30, kind: "update", neuron: 4 }],
        [smudge(1e15, null), smudge(1e15, -1)],
      ][(seed + k) % 3];
      const data = random(30, 1 + ((3 * seed + 2 * k) % 10));
      const recipe = { data, seed, edits, params: { update: "random", noise, ...params } };
      withRun({ network: "hopfield", ...recipe }, checkRun);
    });
  }
});

test.each([
  ["pattern", random(60, 3), { noise: 0.1 }],
  ["complement", random(60, 3), { noise: 1 }],
  ["mixture", random(120, 3), { start: "mixture" }],
  ["spurious", random(60, 10), { cut: 0.8 }],
  ["stable", { generator: "queens", size: 5 }, { encoding: "binary", thresholds: [-1] }],
])("a recall that ends as %s has a valley", (kind, data, params) => {
  expect(withRun({ network: "hopfield", data, params }, checkRun)).toBe(kind);
});

test("a height is the mean energy of noisy copies of the valley's state", () => {
  const data = { patterns: [[1, -1, 1, 1, -1]] };
  const params = { encoding: "binary", thresholds: [0.1, 0, -0.1, 0.05, 0.02] };
  withRun({ network: "hopfield", data, params }, (run) => {
    run.finish();
    const [{ terrain }, model] = [run.view({ name: "terrain" }), run.model()];
    const [{ x, y, state }] = terrain.valleys;
    for (const share of [0, 0.3, 0.6, 0.9]) {
      const agrees = 1 - share ** 2 / 2;
      let mean = 0;
      for (let bits = 0; bits < 32; bits++) {
        const copy = Array.from(state.values, (_, i) => (bits >> i) & 1);
        const chances = copy.map((bit, i) => (bit === state.values[i] ? agrees : 1 - agrees));
        mean += chances.reduce((a, b) => a * b) * energyOf(model, copy);
      }
      expect(groundAt(terrain, x + share * terrain.radius, y)).toBeCloseTo(mean, 2);
    }
  });
});

test("storing a pattern digs its valley, at a place that was kept for it", () => {
  withRun({ network: "hopfield", data: random(100, 4) }, (run) => {
    const sites = rowsOf(run.view({ name: "terrain" }).terrain.sites);
    for (let stored = 0; stored <= 4; stored++) {
      run.seek(stored);
      const { terrain } = run.view({ name: "terrain" });
      expect(terrain.valleys.map(({ x, y }) => [x, y])).toEqual(sites.slice(0, stored));
      const dug = sites.map(([x, y]) => groundAt(terrain, x, y) < -45);
      expect(dug).toEqual(sites.map((_, k) => k < stored));
    }
  });
});

test.each([
  ["rule", random(20, 2), { rule: "dense" }],
  ["patterns", random(200, 11), {}],
  ["weights", { weights: [[1]] }, {}],
  ["unsettled", { patterns: [[1, 1]], probe: [1, -1] }, { update: "synchronous" }],
  ["length", random(30, 2), { temperature: 5, cooling: 1, warmSweeps: 100_000 }],
])("there is no terrain for the reason %s", (obstacle, data, params) => {
  const view = withRun({ network: "hopfield", data, params }, (run) =>
    run.view({ name: "terrain" }),
  );
  expect(view).toEqual({ obstacle });
});

test.each([
  { rule: "hebb" },
  { rule: "hebb", encoding: "binary", normalize: false },
  { rule: "pseudoinverse", thresholds: [0.2], mask: "left" },
  { rule: "dense", interaction: "polynomial" },
  { rule: "dense", interaction: "exponential" },
])("the votes add up to the field under %o", (params) => {
  const recipe = { network: "hopfield", data: random(40, 5), params: { ...params, noise: 0.4 } };
  withRun(recipe, (run) => {
    for (let step = 6; step <= 45; step++) {
      run.seek(step);
      const [{ event }, vote] = [run.frame(), run.view({ name: "vote" })];
      const lead = vote.on - vote.off - vote.threshold;
      expect([vote.neuron, vote.cast]).toEqual([event.neuron, true]);
      if (params.rule === "dense") {
        expect(Math.sign(Math.round(lead * 1e9))).toBe(Math.sign(event.field));
        continue;
      }
      const unit = params.rule === "hebb" && params.normalize !== false ? 40 : 1;
      expect(lead / unit).toBeCloseTo(event.field, 9);
      expect(vote.votes.reduce((a, b) => a + b, 0)).toBeCloseTo(vote.on - vote.off, 9);
    }
  });
});
