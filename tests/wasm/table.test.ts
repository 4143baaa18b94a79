import { describe, expect, test } from "vitest";
import { readTable } from "../../dist/lib/trefoil.js";
import { limits } from "../../wasm/library/generated/limits.ts";
import { workbook } from "./workbook.ts";

const bytes = (file) => (typeof file === "string" ? Buffer.from(file) : file);
const read = (file, options) => readTable(bytes(file), "data.csv", options);
const values = async (file, options) => (await read(file, options)).columns.map((c) => c.values);
const refusal = (file, options) =>
  read(file, options).then(
    () => "accepted",
    (error) => error,
  );

const clean = `day,place,mass,change
2020-03-04,Orléans,1234.5,-0.25
2020-03-25,Zürich,,3
2021-12-01,Orléans,980,-12.5
`;
const expected = [
  { name: "day", kind: "date", values: ["2020-03-04", "2020-03-25", "2021-12-01"] },
  { name: "place", kind: "text", values: ["Orléans", "Zürich", "Orléans"] },
  { name: "mass", kind: "number", values: [1234.5, null, 980] },
  { name: "change", kind: "number", values: [-0.25, 3, -12.5] },
];
const european = clean.replaceAll(",", ";").replaceAll(".", ",");
const dates = (...spelled) => clean.replace(/\d{4}-\d\d-\d\d/g, () => spelled.shift());
const blank = (word) => clean.replace(",,", `,${word},`);

describe("reads the same as a clean file", () => {
  test.each(
    Object.entries({
      clean,
      tabs: clean.replaceAll(",", "\t"),
      "semicolons and decimal commas": european,
      "thousands commas": clean.replace("1234.5", '"1,234.5"'),
      "thousands points": european.replace("1234", "1.234"),
      "thousands spaces": european.replace("1234", "1\u202f234"),
      "thousands apostrophes": clean.replace("1234", "1'234"),
      "a byte-order mark": `\ufeff${clean}`,
      "Excel's UTF-16": Buffer.from(`\ufeff${clean.replaceAll(",", "\t")}`, "utf16le"),
      CRLF: clean.replaceAll("\n", "\r\n"),
      CR: clean.replaceAll("\n", "\r"),
      "a title": `Survey, spring\n\n${clean}`,
      "a padded title": `Survey,,,\n,,,\n${clean}`,
      "export details": `# Source: a scale\nExported,2025-01-03\n${clean}`,
      "a sep line": `sep=;\n${european}`,
      "a row of units": clean.replace("\n", "\n,,g,%\n"),
      "a total": `${clean}Total,,2214.5,-9.75\n`,
      "a footnote": `${clean}\nWeighed at noon\n`,
      "empty rows": clean.replaceAll("\n", "\n\n,,,\n  \n"),
      "a delimiter after each row": clean.replaceAll("\n", ",\n"),
      "spaces around cells": clean.replaceAll(",", " , "),
      "spaces before quotes": clean.replace(/[^,\n]+/g, ' "$&"'),
      "columns parted by spaces": blank("NA").replaceAll(",", "   "),
      "the Unicode minus": clean.replaceAll(",-", ",−"),
      "accountants' negatives": clean.replace(/,-([\d.]+)/g, ",($1)"),
      "a unit in each cell": clean.replace("1234.5", "1234.5 g").replace("980", "980 g"),
      "separate accents": clean.normalize("NFD"),
      "day first": dates("04/03/2020", "25/03/2020", "01/12/2021"),
      "month first": dates("3/4/2020", "3/25/2020", "12/1/2021"),
      "dates with points": dates("04.03.2020", "25.03.2020", "01.12.2021"),
      "month names": dates("4 Mar 2020", '"March 25th, 2020"', "01-Dec-21"),
      "dates at midnight": dates("2020/3/4 0:00", "2020-03-25T01:00+01:00", "2021.12.01 12:00 AM"),
      ...Object.fromEntries(
        ["NA", "n/a", "NaN", "null", "None", "?", ".", "-", "#N/A"].map((na) => [na, blank(na)]),
      ),
      "a workbook": workbook({
        Empty: [],
        Birds: [
          ["Survey"],
          [],
          ["day", "place", "mass", "change"],
          [new Date("2020-03-04"), "Orléans", 1234.5, -0.25],
          [new Date("2020-03-25"), "Zürich", null, 3],
          [new Date("2021-12-01"), "Orléans", "980", -12.5],
        ],
      }),
    }),
  )("%s", async (_, file) => expect((await read(file)).columns).toEqual(expected));
});

describe("layout", () => {
  test("numbers the columns of a file without a header, and loses no row", async () => {
    const table = await read(clean.slice(clean.indexOf("\n") + 1));
    expect(table.columns).toEqual(expected.map((c, j) => ({ ...c, name: `Column ${j + 1}` })));
    expect(table.header).toBe(false);
  });

  test.each([
    ["one row", "1,2,3", [[1], [2], [3]]],
    ["one column", "x\n1\n2", [[1, 2]]],
    ["one column with decimal commas", "x\n1,5\n2,25", [[1.5, 2.25]]],
    ["one column with a long name", "body mass\n1\n2", [[1, 2]]],
    [
      "two columns without a header",
      "0,1\n1,0",
      [
        [0, 1],
        [1, 0],
      ],
    ],
    [
      "quoted line breaks",
      'a,b\n"x\r\ny, ""z""",1\nw,2',
      [
        ['x\ny, "z"', "w"],
        [1, 2],
      ],
    ],
    [
      "years as names",
      "land,2019,2020,2021\nA,5,9,2\nB,1,1,7",
      [
        ["A", "B"],
        [5, 1],
        [9, 1],
        [2, 7],
      ],
    ],
    [
      "an unnamed index",
      ",x\n0,5\n1,7",
      [
        [0, 1],
        [5, 7],
      ],
    ],
    [
      "a blank in the last row",
      "name,x\nA,1\nB,",
      [
        ["A", "B"],
        [1, null],
      ],
    ],
    [
      "signs as labels",
      "x,c\n1,+\n2,-",
      [
        [1, 2],
        ["+", "-"],
      ],
    ],
    [
      "None as a label",
      "x,c\n1,None\n2,Mild\n3,NA",
      [
        [1, 2, 3],
        ["None", "Mild", null],
      ],
    ],
    [
      "only text",
      "a,b\nx,y\nx,z",
      [
        ["x", "x"],
        ["y", "z"],
      ],
    ],
  ])("%s", async (_, file, columns) => expect(await values(file)).toEqual(columns));

  test("keeps the spelling of a column that turns into text far down", async () => {
    const [codes] = await values(`code,x\n${"007,1\n".repeat(300)}${"other,2\n".repeat(300)}`);
    expect([codes.length, codes[0], codes[599]]).toEqual([600, "007", "other"]);
  });

  test("tells a title from the short name of a single column", async () => {
    expect((await read("Title\nx\n1\n2")).columns[0].name).toBe("x");
  });

  test("gives repeated names a number", async () => {
    const { columns } = await read("a,a,a (2),__proto__\n1,2,3,4");
    expect(columns.map(({ name }) => name)).toEqual(["a", "a (2)", "a (2) (2)", "__proto__"]);
  });

  test("says which rows and cells it left out", async () => {
    const table = await read("Title\n\nx,y\n1,1\n2,inf\n3,3\n4,NA\n5,5\n6,6\nTotal,15");
    expect(table.rowNumbers).toEqual([4, 5, 6, 7, 8, 9]);
    expect(table.notices).toEqual([
      "Left out row 1 (“Title”): a title, a note or units above the data.",
      "Left out row 10 (“Total”): a total or a note below the data.",
      "“y”: read “NA” as blank (1 cell).",
      "“y”: left row 5 blank, because “inf” is not a finite number.",
    ]);
  });

  test("reads the sheet that is asked for", async () => {
    const file = workbook({ A: [["x"], [1]], B: [["y"], [2]] });
    expect((await read(file)).notices).toEqual(["Read “A”, the first of 2 sheets."]);
    expect(await values(file, { sheet: "B" })).toEqual([[2]]);
  });

  test("reports progress that rises to 1", async () => {
    const shares = [];
    await read(`x,y\n${"1,2\n".repeat(1000)}`, { onProgress: (share) => shares.push(share) });
    expect(shares.length).toBeGreaterThan(50);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });
});

describe("asks where a file is ambiguous", () => {
  test.each([
    ['x,y\n"1,234",1\n5,2', "decimal", "1,234", { ".": 1234, ",": 1.234 }],
    ["x;y\n1.234;1\n5;2", "decimal", "1.234", { ".": 1.234, ",": 1234 }],
    ["x,y\n03/04/2020,1", "dateOrder", "03/04/2020", { dmy: "2020-04-03", mdy: "2020-03-04" }],
    [
      Buffer.from("x,y\nsm\xf8r,1", "latin1"),
      "encoding",
      "Unicode",
      { "windows-1252": "smør", "windows-1250": "smřr" },
    ],
  ])("%s", async (file, field, cause, answers) => {
    const error = await refusal(file);
    expect(error).toMatchObject({ code: "ambiguous", field });
    expect(error.message).toContain(cause);
    for (const [value, first] of Object.entries(answers)) {
      expect(error.choices.find((choice) => choice.value === value).label).toContain(`${first}`);
      expect((await values(file, { [field]: value }))[0][0]).toBe(first);
    }
  });

  test.each([
    ["x;y\n1,234;0,5", 1.234],
    ["x;y\n1.234;0,5", 1234],
    ["x;y\n1,234;0.5", 1234],
    ["x,y\n1.234,5", 1.234],
    ["x,y\n03/04/2020,25/04/2020", "2020-04-03"],
  ])("but not where another cell settles %s", async (file, first) => {
    expect((await values(file))[0][0]).toBe(first);
  });
});

describe("refuses", () => {
  const overstated = () => workbook({ A: " ".repeat(30e6) });
  function understated() {
    const file = Buffer.from(overstated());
    file.writeUInt32LE(100, file.lastIndexOf("PK\x01\x02", undefined, "latin1") + 24);
    return file;
  }
  const far = (cell, row) => workbook({ A: `<row r="${row}"><c r="${cell}"><v>1</v></c></row>` });

  test.each([
    ["an empty file", () => " \n", "missing", "rows"],
    ["a header alone", () => "a,b\n", "missing", "rows"],
    ["a short row", () => "a,b,c\n1,2,3\n4,5\n6,7,8", "shape", "ragged"],
    ["a long row", () => "a,b\n1,2\n3,4,5\n6,7", "shape", "ragged"],
    ["an open quote", () => 'a,b\n1,2\n"3,4\n5,6', "shape", "rows"],
    ["a damaged workbook", () => workbook({ A: [[1]] }).slice(0, 99), "type", "file"],
    ["too many bytes", () => new Uint8Array(limits.fileBytes + 1), "limit", "file"],
    ["too many rows", () => "1\n".repeat(limits.rows + 1000), "limit", "rows"],
    ["too many columns", () => `${"1,".repeat(limits.columns)}1\n`.repeat(2), "limit", "columns"],
    ["too many cells", () => `${"1,".repeat(999)}1\n`.repeat(limits.cells / 900), "limit", "cells"],
    ["a workbook that inflates", overstated, "limit", "file"],
    ["a workbook that hides its size", understated, "limit", "file"],
    ["a far cell", () => far("ZZ900000", 900000), "limit", "cells"],
    ["a far row", () => far("A4000000000", 4e9), "limit", "rows"],
  ])("%s", async (_, file, code, field) => {
    expect(await refusal(file())).toMatchObject({ name: "TrefoilError", code, field });
  });

  test("unknown options and values", async () => {
    expect(await refusal(clean, { comma: true })).toMatchObject({
      code: "unknown",
      field: "comma",
    });
    expect(await refusal(clean, { decimal: ";" })).toMatchObject({ code: "range" });
  });

  test("ragged rows, unless told to leave them out", async () => {
    const table = await read("a,b\n1,2\n3\n4,5", { ragged: "skip" });
    expect(table.columns[0].values).toEqual([1, 4]);
    expect(table.notices).toEqual(["Left out row 3: too few or too many cells."]);
  });
});
