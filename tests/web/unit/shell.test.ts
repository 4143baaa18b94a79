import { expect, test } from "vitest";
import { number } from "../../../web/draw/format.ts";
import { num, text } from "../../../web/draw/tex.ts";
import { samePoint, stepsPerSecond } from "../../../web/shell/run/pace.ts";
import { UndoHistory } from "../../../web/shell/run/undo.ts";

const outline = (...ends) => ({
  phases: ends.map((end, i) => ({ name: `phase ${i}`, start: ends[i - 1] ?? 0, end })),
});

test("the same point is the start, the end, or a share of a phase", () => {
  expect(samePoint(0, false, outline(10, 30))).toBe(0);
  expect(samePoint(30, true, outline(10, 30))).toBe(Infinity);
  expect(samePoint(15, false, outline(10, 30))).toEqual({ phase: "phase 1", share: 0.25 });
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

test("a drag is undone as one change", () => {
  const history = new UndoHistory();
  history.record("a", "rate", 0);
  history.record("b", "rate", 100);
  history.record("c", "rate", 5000);
  expect([history.undo("d"), history.undo("c"), history.undo("a")]).toEqual(["c", "a", undefined]);
  expect(history.redo("a")).toBe("c");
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
