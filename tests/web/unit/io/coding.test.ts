import { describe, expect, test } from "vitest";
import { plain } from "../../../../wasm/library/values.ts";
import { codeTable } from "../../../../web/import/parse/coding.ts";
import { codeNewRows } from "../../../../web/import/parse/new-rows.ts";
import { profile } from "../../../../web/import/parse/profile.ts";
import { suggest } from "../../../../web/import/parse/roles.ts";
import { tableOf, thrownBy } from "./tables.ts";

const supervised = { supervised: true, blanks: false };
const unsupervised = { supervised: false, blanks: true };
const cells = {
  count: (i) => i + 1,
  real: (i) => ((i * 37) % 101) / 8,
  code: (i) => 9000 + ((i * 37) % 101),
  few: (i) => i % 3,
  two: (i) => "ab"[i % 2],
  five: (i) => "vwxyz"[i % 5],
  name: (i) => `item ${i}`,
  date: (i) => new Date(i * 864e5).toISOString(),
};

async function suggestion(columns, needs) {
  const row = (i) => Object.values(columns).map((kind) => cells[kind](i));
  const lines = [Object.keys(columns), ...Array.from({ length: 40 }, (_, i) => row(i))];
  return suggest((await tableOf(lines.join("\n"))).columns.map(profile), 40, needs);
}

describe("suggested roles", () => {
  test.each([
    [{ Id: "code", a: "real", kind: "two" }, supervised, "unused input label"],
    [{ n: "count", a: "real", b: "real" }, supervised, "unused input target"],
    [{ x: "count", y: "real" }, supervised, "input target"],
    [{ Species: "five", a: "real", Sex: "two" }, supervised, "label input input"],
    [{ region: "two", size: "real", rent: "real" }, supervised, "input input target"],
    [{ Sex: "two", Vowel: "five", F1: "real", F2: "real" }, supervised, "input label input input"],
    [{ a: "real", b: "real", c: "few" }, supervised, "input input label"],
    [{ who: "name", on: "date", a: "real", b: "real" }, supervised, "name unused input target"],
    [
      { Species: "five", a: "real", b: "real", Sex: "two" },
      unsupervised,
      "label input input describes",
    ],
    [{ country: "name", a: "real", b: "real" }, unsupervised, "name input input"],
    [{ a: "real", b: "real" }, unsupervised, "input input"],
    [
      { city: "name", x: "real", y: "real", size: "real" },
      { places: true },
      "name input input unused",
    ],
  ])("%j", async (columns, needs, roles) => {
    expect((await suggestion(columns, needs)).roles.join(" ")).toBe(roles);
  });

  test("one number over time is a series", async () => {
    const { series } = await suggestion({ YEAR: "count", spots: "real" }, supervised);
    expect(series).toEqual({ column: 1, ahead: 1 });
  });
});

describe("coding", () => {
  const birds = "mass,isle,kind\n1.5,B,x\n,A,y\n2.5,A,y\n3.5,,\n";
  const plan = { roles: ["input", "input", "label"], series: null };

  test("codes text one-hot, and names the rows that it leaves out", async () => {
    const coded = codeTable(await tableOf(birds), plan, supervised);
    expect(coded.table.inputNames).toEqual(["mass", "isle = A", "isle = B"]);
    expect(plain(coded.inputs)).toEqual([
      [1.5, 0, 1],
      [2.5, 1, 0],
      [3.5, 0, 0],
    ]);
    expect(coded.labels).toEqual(["x", "y", null]);
    expect(coded.table.rowNumbers).toEqual([2, 4, 5]);
    expect(coded.notices).toContain("Left out row 3: a blank cell, first in “mass”.");
  });

  test("keeps a row with a blank for a network that can use it", async () => {
    const coded = codeTable(await tableOf(birds), plan, unsupervised);
    expect(plain(coded.inputs)[1]).toEqual([null, 1, 0]);
  });

  test("puts a series in order of time, and keeps its gaps", async () => {
    const days = [50, "", 30, 20, 10].map((v, i) => `2020-01-0${8 - i},${v}`);
    const table = await tableOf(`day,v\n${days.join("\n")}`);
    const coded = codeTable(table, { series: { column: 1, lags: 2, ahead: 1 } }, supervised);
    expect(plain(coded.inputs).flat()).toEqual([10, 20, 30, null, 50]);
    expect(coded.notices).toEqual(["Sorted the rows by “day”."]);
  });

  test.each([
    [{ roles: ["unused", "unused", "label"] }, "missing", "inputs"],
    [{ roles: ["input", "input", "unused"] }, "missing", "targets"],
    [{ roles: ["input", "unused", "target"] }, "type", "targets"],
    [{ roles: ["input", "label", "label"] }, "shape", "labels"],
    [{ series: { column: 0, lags: 1.5, ahead: 1 } }, "range", "lags"],
    [{ series: { column: 0, lags: 9, ahead: 1 } }, "shape", "lags"],
  ])("refuses %j", async (bad, code, field) => {
    const table = await tableOf(birds);
    expect(thrownBy(() => codeTable(table, bad, supervised))).toMatchObject({ code, field });
  });

  test("matches new rows by name in any order, or by position", async () => {
    const learned = codeTable(await tableOf(birds), plan, supervised).table;
    const named = codeNewRows(await tableOf("isle,note,Mass\nB,p,4\nC,q,5"), learned);
    expect(plain(named.inputs)).toEqual([
      [4, 0, 1],
      [5, 0, 0],
    ]);
    expect(named.notices[0]).toContain("has not seen “C”");
    expect(plain(codeNewRows(await tableOf("4,0,1"), learned).inputs)).toEqual([[4, 0, 1]]);
    const other = await tableOf("weight,isle\n4,A");
    expect(thrownBy(() => codeNewRows(other, learned)).message).toContain("“mass”");
  });
});
