// Files as people bring them, opened with no setting touched. All are synthetic.
import { max, mean } from "d3-array";
import { describe, expect, test } from "vitest";
import { io as hopfield } from "../../../../web/labs/hopfield/io/io.ts";
import { io as rbf } from "../../../../web/labs/rbf/io/io.ts";
import { io as som } from "../../../../web/labs/som/io/io.ts";
import { finished } from "../../../wasm/library.ts";
import { cellsOf, inputFile, openTable, predictFile, runScript, withResults } from "./helpers.ts";

async function trained(io, text, use, table = 0) {
  const { recipe } = await openTable(io.tables[table], text);
  return withResults(recipe, use);
}

const scored = (name) =>
  trained(rbf, inputFile(name), async ({ view }) => ({
    ...(await view("rbf", { name: "fit" })),
    ...(await view("rbf", { name: "baselines" })),
  }));
const answers = (name, rows) =>
  trained(rbf, inputFile(name), async ({ predict }) => (await predict(rows)).flat());

describe("an RBF network", () => {
  test.each(["parity4.csv", "one-row-per-class.csv"])("learns all of %s", async (name) => {
    const rows = inputFile(name).trim().split("\n").length - 1;
    expect((await scored(name)).training).toMatchObject({ rows, accuracy: 1 });
  });

  test("goes straight past two close points that disagree", async () => {
    expect(await answers("close-points.csv", [[1.5], [2.5]])).toEqual([
      expect.closeTo(1.5, 0.5),
      expect.closeTo(2.5, 0.5),
    ]);
  });

  test("stays within the noise of the line 20 + 3x where inputs repeat", async () => {
    const xs = Array.from({ length: 57 }, (_, i) => 2 + i / 2);
    const ys = await answers(
      "repeated-x.csv",
      xs.map((x) => [x]),
    );
    expect(max(ys, (y, i) => Math.abs(y - 20 - 3 * xs[i]))).toBeLessThan(25);
  });

  test("fits a small target beside a large and noisy one", () => {
    const rows = inputFile("two-targets.csv")
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(",").map(Number));
    const inputs = rows.map(([x]) => [x]);
    const outputs = finished(
      { network: "rbf", data: { inputs, targets: rows.map((row) => row.slice(1)) } },
      (run) => run.predict(inputs),
    );
    expect(Math.sqrt(mean(outputs, ([, wave], i) => (wave - rows[i][2]) ** 2))).toBeLessThan(0.02);
  });

  test("takes a column of 0.3 and 0.1 + 0.2 as constant", async () => {
    const { scaling } = await trained(rbf, inputFile("near-constant.csv"), ({ model }) => model());
    expect(scaling.factor[1]).toBe(0);
  });

  test("trains on times in nanoseconds", async () => {
    expect((await scored("nanoseconds.csv")).training.rmse).toBeLessThan(0.1);
  });

  test("forecasts a shifted level about as well as persistence", async () => {
    const { heldOut, persistence } = await scored("level-shift.csv");
    expect(heldOut.rmse).toBeLessThan(1.25 * persistence.rmse);
  });

  test("reaches the season of monthly data", async () => {
    expect((await scored("monthly.csv")).heldOut.rmse).toBeLessThan(7);
  });

  test("forecasts forward from a file that starts with its newest row", async () => {
    const csvTable = await trained(rbf, inputFile("newest-first.csv"), (results) =>
      rbf.outputs(results).csvTables[0].make(),
    );
    expect(cellsOf(csvTable)("predicted sales (t + 1)").at(-1)).toBeCloseTo(410, 0);
  });

  test("answers and scores new rows that bring their class", async () => {
    const { cells, score } = await trained(rbf, inputFile("class-last.data"), (results) =>
      predictFile(rbf, results, inputFile("new-rows-with-answer.data")),
    );
    expect(cells("predicted class")).toEqual(["1", "1", "1"]);
    expect(score).toContain("Right on 3 of the 3 rows");
  });
});

describe.each([
  ["Kohonen ring", som],
  ["Hopfield network", hopfield],
])("a tour by a %s", (_, io) => {
  const toured = (text, use = ({ model }) => model()) => trained(io, text, use, 1);

  test.each(["four-cities.csv", "repeated-city.csv"])("visits all of %s", async (name) => {
    const cities = inputFile(name).trim().split("\n").slice(1);
    expect((await toured(inputFile(name))).tour.toSorted()).toEqual([...cities.keys()]);
  });

  test("measures a walk through a town without rounding", async () => {
    expect((await toured(inputFile("town-walk.csv"))).length).toBeCloseTo(3.28, 2);
  });

  test("is as long across the date line as anywhere else", async () => {
    const ports = inputFile("date-line.csv");
    const turned = ports.replace(/-?[\d.]+$/gm, (east) => String(east - 180 * Math.sign(east)));
    expect((await toured(ports)).length).toBeCloseTo((await toured(turned)).length, 6);
  });

  test.each(["capitals-population.csv", "capitals-degrees.csv"])(
    "finds the places in %s",
    async (name) => {
      const { recipe } = await openTable(io.tables[1], inputFile(name));
      expect([recipe.data.metric, recipe.data.cities[0]]).toEqual(["globe", [48.8566, 2.3522]]);
    },
  );

  test("refuses a longitude that is off the globe", async () => {
    await expect(toured("city,lat,lng\nA,1,2\nB,3,8900000\nC,5,1")).rejects.toThrow("longitude");
  });

  test("leaves with the file's names, coordinates and row numbers", async () => {
    const csvTable = await toured(inputFile("capitals.csv"), (results) =>
      io.outputs(results).csvTables[0].make(),
    );
    const cells = cellsOf(csvTable);
    const madrid = cells("name").indexOf("Madrid");
    expect(["row in file", "latitude", "longitude"].map((name) => cells(name)[madrid])).toEqual([
      5, 40.4168, -3.7038,
    ]);
  });
});

test("a memory of measurements completes a row, keeps its known cells and names it", async () => {
  const { cells } = await trained(hopfield, inputFile("birds.csv"), (results) =>
    predictFile(hopfield, results, "bill,depth,mass\n43.9,16.7,\n48.6,,4729"),
  );
  expect(cells("recalled pattern")).toEqual(["Chinstrap, row 3", "Gentoo, row 4"]);
  expect(cells("recalled bill")).toEqual([43.9, 48.6]);
  expect(cells("recalled mass")).toEqual([expect.closeTo(4046, 3), 4729]);
});

test("a memory of many short rows of 0 and 1 gives each back exactly, and is scored", async () => {
  const rows = [11, 27, 26, 58, 200, 201, 97, 99, 3, 255].map((bits, k) => [
    `r${k}`,
    ...bits.toString(2).padStart(8, "0"),
  ]);
  const file = ["name,a,b,c,d,e,f,g,h", ...rows].join("\n");
  const { cells, score } = await trained(hopfield, file, (results) =>
    predictFile(hopfield, results, file.replace("r9,1", "r9,")),
  );
  expect(cells("recalled a")).toEqual(rows.map((row) => Number(row[1])));
  expect(score).toContain("Right on 10 of the 10");
});

describe("the exported script", () => {
  const shuffled = [
    "note,MASS,island,id,depth,bill",
    '"seen, twice",3500,Dream,1,18,38',
    "young,4100,Biscoe,2,,43",
    "",
    "x,4700,Anvers,3,15,48",
  ].join("\n");
  const scriptOf = (io, results) => io.outputs(results).script();
  const species = ["Adélie", "Chinstrap", "Gentoo"];

  test.each([
    ["RBF", rbf, species.map((name) => `output for ${name}`)],
    ["Kohonen", som, ["winner"]],
    ["Hopfield", hopfield, ["bill", "depth", "mass"].map((name) => `recalled ${name}`)],
  ])("of the %s lab answers extra, reordered and text columns as the page does", (_, io, names) =>
    trained(io, inputFile("birds.csv"), async (results) => {
      const { cells } = await predictFile(io, results, shuffled);
      const page = [0, 1, 2].flatMap((i) => names.map((name) => expect.closeTo(cells(name)[i], 7)));
      expect(runScript(await scriptOf(io, results), shuffled).flat()).toEqual(page);
    }),
  );

  test("refuses what it cannot read, and names it", async () => {
    const script = await trained(rbf, inputFile("birds.csv"), (results) => scriptOf(rbf, results));
    expect(() => runScript(script, shuffled.replace("4100", "heavy"))).toThrow(
      "Row 3, column 'MASS': 'heavy'",
    );
    expect(() => runScript(script, inputFile("birds-reordered.csv"))).toThrow(
      "No column gives the input 'island = ",
    );
    expect(() => runScript(script, inputFile("birds-new.csv").replaceAll(",", ";"))).toThrow(
      "With commas between cells",
    );
  });

  test("recalls letters of 0 and 1", async () => {
    const script = await trained(hopfield, inputFile("letters.csv"), (results) =>
      scriptOf(hopfield, results),
    );
    const letters = inputFile("letters.csv")
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(",").slice(1).map(Number));
    expect(runScript(script, inputFile("letters-new.csv"))).toEqual(letters);
  });
});
