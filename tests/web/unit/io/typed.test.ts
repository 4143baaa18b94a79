import { describe, expect, test } from "vitest";
import { readMatrix } from "../../../../web/data/read-matrix.ts";
import { isTsplib, readTsplib } from "../../../../web/import/parse/tsplib.ts";
import { thrownBy } from "./tables.ts";

describe("typed matrices", () => {
  test.each([
    ["(1, 1, 1, -1)", "[[1,1,1,-1]]"],
    ["(1,1,1,−1)ᵀ", "[[1,1,1,-1]]"],
    ["[1 1; 0 1]", "[[1,1],[0,1]]"],
    ["W = [1 2; 3 4]'", "[[1,3],[2,4]]"],
    ["1 1\r\n0\t1\n", "[[1,1],[0,1]]"],
    ["[[1, 2], [3, 4]]", "[[1,2],[3,4]]"],
    ["(0,0), (0,1), (1,0)", "[[0,0],[0,1],[1,0]]"],
    ["0,0\n0,1\n1,0", "[[0,0],[0,1],[1,0]]"],
    ["x1 = (1, 0)^T, x₂ = (0, - 1)^T.", "[[1,0],[0,-1]]"],
    ["1/4 -1 / 2 ¾ .5 1e-1", "[[0.25,-0.5,0.75,0.5,0.1]]"],
    ["0,3", "[[0.3]]"],
    ["0,3 0,5\n1 0,25", "[[0.3,0.5],[1,0.25]]"],
    ["(0,3; 1,5)", "[[0.3,1.5]]"],
    ["(0,3, 0,5)", "[[0.3,0.5]]"],
    ["[1,2; 3,4]", "[[1,2],[3,4]]"],
    ["\\begin{bmatrix} 1 & \\frac{1}{2} \\\\ 0 & -1 \\end{bmatrix}", "[[1,0.5],[0,-1]]"],
  ])("%s", (text, rows) => expect(readMatrix(text, "x").rows).toEqual(JSON.parse(rows)));

  test("says when commas allow two readings, and takes the other on request", () => {
    expect(readMatrix("0,3", "x").commas).toBe("decimal");
    expect(readMatrix("0,3", "x", "separate").rows).toEqual([[0, 3]]);
    expect(readMatrix("(1,1,1)", "x").commas).toBe(null);
  });

  test.each([
    ["", "missing", "no numbers"],
    ["1 2\n3", "shape", "Row 2 has 1 number"],
    ["(1, 2", "shape", "bracket"],
    ["1 two", "type", "“two”"],
    ["1/0", "type", "“1/0”"],
    ["NaN", "type", "“NaN”"],
    ["1½", "type", "“1½”"],
  ])("refuses %j", (text, code, cause) => {
    const error = thrownBy(() => readMatrix(text, "weights"));
    expect(error).toMatchObject({ code, field: "weights" });
    expect(error.message).toContain(cause);
  });
});

describe("TSPLIB", () => {
  const file = `NAME : three\r\nTYPE: TSP\r\nDIMENSION : 3\r\nEDGE_WEIGHT_TYPE : GEO \r\nNODE_COORD_SECTION
  1  16.5   96.1\n2\t-1.5e+01 0\n3 7 8\n EOF\n\n`;

  test("reads cities and their metric", () => {
    expect(isTsplib(file)).toBe(true);
    expect(isTsplib("NAME,TYPE\na,b")).toBe(false);
    expect(readTsplib(file)).toEqual({
      metric: "GEO",
      names: ["1", "2", "3"],
      cities: [
        [16.5, 96.1],
        [-15, 0],
        [7, 8],
      ],
    });
  });

  test.each([
    ["GEO", "EXPLICIT", "EDGE_WEIGHT_TYPE"],
    ["TSP", "TOUR", "TYPE"],
    [": 3", ": 4", "DIMENSION"],
    ["7 8", "7", "cities"],
  ])("refuses %s changed to %s", (from, to, field) => {
    expect(thrownBy(() => readTsplib(file.replace(from, to)))).toMatchObject({ field });
  });
});
