import { expect, test } from "vitest";
import { captionOn } from "../../../../web/draw/pen.ts";
import { SvgPath } from "../../../../web/draw/print/svg-path.ts";
import { framesIn, shotsOf } from "../../../../web/export/video/timing.ts";
import { toYuv } from "../../../../web/export/video/yuv.ts";

const outline = {
  phases: [
    { name: "storage", start: 0, end: 4 },
    { name: "recall", start: 4, end: 5004 },
  ],
};
const pace = { storage: 4, recall: 10 };
/** The first step is held for half a second, and the last for one and a half. */
const heldSeconds = 2;

test("a video gives each phase the time that Play does, and ends on its last step", () => {
  const shots = shotsOf({ from: 0, to: 5004, speed: 1 }, outline, pace, 30);
  const steps = shots.map(({ step }) => step);
  expect(steps.slice(0, 5)).toEqual([0, 1, 2, 3, 4]);
  expect(steps).toEqual([...new Set(steps)].sort((a, b) => a - b));
  expect(steps.at(-1)).toBe(5004);
  for (const { frames } of shots.slice(1, 4)) expect(Math.abs(frames - 30)).toBeLessThanOrEqual(1);
  const seconds = (speed) =>
    framesIn(shotsOf({ from: 0, to: 5004, speed }, outline, pace, 30)) / 30 - heldSeconds;
  expect(Math.abs(seconds(1) - 14)).toBeLessThan(0.5);
  expect(Math.abs(seconds(4) - 3.5)).toBeLessThan(0.2);
});

test("a stretch keeps to its steps, and one that would last too long is refused", () => {
  const slow = (from, to) => shotsOf({ from, to, speed: "slow" }, outline, pace, 10);
  expect(slow(100, 103).map(({ step }) => step)).toEqual([100, 101, 102, 103]);
  expect(slow(7, 7)).toEqual([{ step: 7, frames: 10 * heldSeconds }]);
  expect(slow(0, 299)).not.toBeNull();
  expect(slow(0, 302)).toBeNull();
});

test.each([
  // The color bars of BT.709.
  [[255, 255, 255], 235, 128, 128],
  [[0, 0, 0], 16, 128, 128],
  [[255, 0, 0], 63, 102, 240],
  [[0, 255, 0], 173, 42, 26],
  [[0, 0, 255], 32, 240, 118],
])("%j becomes Y %i, U %i, V %i", (color, y, u, v) => {
  const data = new Uint8ClampedArray(16).map((_, i) => color[i % 4] ?? 255);
  expect([...toYuv({ data, width: 2, height: 2 })]).toEqual([y, y, y, y, u, v]);
});

test("a path for SVG starts, skips and turns as a canvas's does", () => {
  const traced = (trace) => {
    const path = new SvgPath();
    trace(path);
    return path.d;
  };
  expect(
    traced((path) => {
      path.lineTo(1, 2);
      path.lineTo(Number.NaN, 0);
      path.lineTo(3, 4);
    }),
  ).toBe("M1 2L1 2L3 4");
  const quarter = (backward) => traced((path) => path.arc(20, 20, 10, 0, Math.PI / 2, backward));
  expect(quarter(false)).toBe("M30 20L30 20A10 10 0 0 1 20 30");
  expect(quarter(true)).toBe("M30 20L30 20A10 10 0 0 0 20 10A10 10 0 0 0 10 20A10 10 0 0 0 20 30");
  // Corners that are too round for their box make a capsule.
  expect(traced((path) => path.roundRect(10, 10, 40, 10, 99))).toContain("L45 10A5 5 0 0 1 50 15");
});

test("an exported caption invites nobody to touch it", () => {
  const caption = "Large is on. Drag to smudge.";
  expect(captionOn({}, caption)).toBe(caption);
  expect(captionOn({ exported: true }, caption)).toBe("Large is on.");
  expect(captionOn({ exported: true }, "Click to show a new input.")).toBe("");
});
