import { loadTable, type TableName } from "../../../data/tables.ts";
import type { Lab } from "../../../shell/lab.ts";
import type { Values } from "../../../worker/protocol.ts";

/** A table whose last column is the class. */
async function classified(name: TableName): Promise<Values> {
  const table = await loadTable(name);
  const names = table.columns.slice(0, -1);
  return { inputs: table.numbers(names), labels: table.texts(table.columns[names.length]), names };
}

async function series(name: TableName, columns: string[], names: string[]): Promise<Values> {
  return { series: (await loadTable(name)).numbers(columns), names };
}

/** The cat at 64 x 64: every fourth pixel of every fourth row. */
async function catPixels(): Promise<Values> {
  const { loadPicture } = await import("../../../data/pictures.ts");
  const { width, channels, pixels } = await loadPicture("cat");
  const targets = Array.from({ length: 64 * 64 }, (_, i) => {
    const at = (Math.floor(i / 64) * width + (i % 64)) * 4 * channels;
    return Array.from(pixels.subarray(at, at + 3));
  });
  return { targets, targetNames: ["red", "green", "blue"] };
}

export const sets: Lab["sets"] = {
  iris: () => classified("iris"),
  wine: () => classified("wine"),
  digits: () => classified("digits"),
  sunspots: () => series("sunspots", ["SUNACTIVITY"], ["sunspots"]),
  seattle: () =>
    series(
      "seattle-weather",
      ["temp_max", "temp_min", "precipitation", "wind"],
      ["high (°C)", "low (°C)", "rain (mm)", "wind (m/s)"],
    ),
  cat: catPixels,
};
