import { expect, test } from "vitest";
import { gatherBlob, jsonChunks } from "../../../../web/shell/results/chunks.ts";

test("JSON in pieces is the JSON of the plain value", () => {
  const grid = { rows: 2, columns: 2, values: Float64Array.of(1, NaN, 0.1, -3) };
  const value = { 'a"b': grid, gone: undefined, list: [null, { row: Float32Array.of(2) }], no: {} };
  expect([...jsonChunks(value)].join("")).toBe(
    '{"a\\"b":[[1,null],[0.1,-3]],"list":[null,{"row":[2]}],"no":{}}',
  );
});

test("other work gets its turn while a file is gathered, and no piece is lost", async () => {
  let [count, interrupted] = [0, false];
  setTimeout(() => {
    interrupted = true;
  });
  function* untilInterrupted() {
    for (; !interrupted && count < 5e7; count++) yield "é";
  }
  const text = await (await gatherBlob(untilInterrupted())).text();
  expect(interrupted).toBe(true);
  expect(text === "é".repeat(count)).toBe(true);
});
