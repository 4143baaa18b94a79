import { expect, test } from "vitest";
import { num, text } from "../../../web/draw/tex.ts";
import { samePoint, stepsPerSecond } from "../../../web/shell/run/pace.ts";
import { UndoHistory } from "../../../web/shell/run/undo.ts";
import { number } from "../../../web/ui/format.ts";

const outline = (...ends) => ({
  phases: ends.map((end, i) => ({ name: `phase ${i}`, start: ends[i - 1] ?? 0, end })),
});

test("the same point is the start, the end, or the same step of a phase", () => {
  expect(samePoint(0, false, outline(10, 30))).toBe(0);
  expect(samePoint(30, true, outline(10, 30))).toBe(Infinity);
  expect(samePoint(15, false, outline(10, 30))).toEqual({
    phase: "phase 1",
    step: 5,
    after: ["phase 0"],
  });
});

test.each([[[12]], [[5000]], [[4, 600]], [[20, 21, 100_000]]])(
  "a run with phases that end at %j plays for 10 to 20 seconds",
  (ends) => {
    let seconds = 0;
    for (let step = 0; step < ends.at(-1); step++)
      seconds += 1 / stepsPerSecond(step, outline(...ends));
    expect(seconds).toBeGreaterThan(10);
    expect(seconds).toBeLessThan(20);
  },
);

test("a drag is undone as one change, and a refused change not at all", async () => {
  let state = "a";
  const history = new UndoHistory();
  history.subject = {
    capture: () => state,
    restore: async (next) => {
      state = next;
    },
  };
  const drag = {};
  for (const [next, gesture] of [
    ["b", drag],
    ["c", drag],
    ["d", undefined],
  ]) {
    history.record(gesture);
    state = next;
  }
  history.record()();
  const after = async (...ways) => {
    for (const way of ways) history[way]();
    await new Promise(setImmediate);
    return state;
  };
  expect([await after("undo"), await after("undo", "undo"), await after("redo", "redo")]).toEqual([
    "c",
    "a",
    "d",
  ]);
});

test("numbers are written for people, also in TeX", () => {
  expect([-0.25, 12345.6, 3.21e-7, 0, NaN].map((x) => number(x))).toEqual([
    "−0.25",
    "12,346",
    "3.21e−7",
    "0",
    "–",
  ]);
  expect(num(-3.2e-7)).toBe(String.raw`-3.2{\times}10^{-7}`);
  expect(text(String.raw`}\x_1`)).toBe(String.raw`\text{\}\textbackslash{}x\_1}`);
});
