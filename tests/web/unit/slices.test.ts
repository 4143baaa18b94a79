import { expect, test } from "vitest";
import { inSlices } from "../../../web/shell/results/slices.ts";
import { TrefoilError } from "../../../web/worker/protocol.ts";

const rows = Array.from({ length: 1000 }, (_, i) => [i, -i]);

test("answers come back whole and in order, for rows and for a grid", async () => {
  const shares = [];
  const progress = (share) => shares.push(share);
  expect(await inSlices(async (some) => some, rows, { progress })).toEqual(rows);
  expect(shares.length).toBeGreaterThan(2);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);

  const grid = { rows: 1000, columns: 2, values: Float64Array.from(rows.flat()) };
  const firsts = async (some) => Array.from({ length: some.rows }, (_, i) => some.values[2 * i]);
  expect(await inSlices(firsts, grid, {})).toEqual(rows.map(([first]) => first));
});

test("nothing more is asked once the work is given up", async () => {
  const controller = new AbortController();
  let calls = 0;
  const answer = async (some) => {
    if (++calls === 2) controller.abort();
    return some;
  };
  await expect(inSlices(answer, rows, { signal: controller.signal })).rejects.toThrow();
  expect(calls).toBe(2);
});

test("a refusal names the row's place in the whole table", async () => {
  const answer = async (some) => {
    const place = some.findIndex(([first]) => first === 700);
    if (place >= 0) throw new TrefoilError("range", "rows", `row ${place}`);
    return some;
  };
  await expect(inSlices(answer, rows, {})).rejects.toThrow("row 700");
});
