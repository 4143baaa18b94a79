import { times } from "../../../data/arrays.ts";
import { labelled, loadTable, type TableName } from "../../../data/tables.ts";
import type { Lab } from "../../../shell/lab.ts";
import type { Values } from "../../../worker/protocol.ts";

async function series(name: TableName, columns: string[], names: string[]): Promise<Values> {
  return { series: (await loadTable(name)).numbers(columns), names };
}

/** The cat at 64 x 64: every fourth pixel of every fourth row. */
async function catPixels(): Promise<Values> {
  const { loadPicture } = await import("../../../data/pictures.ts");
  const { width, channels, pixels } = await loadPicture("cat");
  const targets = times(64 * 64, (i) => {
    const at = (Math.floor(i / 64) * width + (i % 64)) * 4 * channels;
    return Array.from(pixels.subarray(at, at + 3));
  });
  return { targets, targetNames: ["red", "green", "blue"] };
}

export const sets: Lab["sets"] = {
  iris: () => labelled("iris", "species"),
  wine: () => labelled("wine", "cultivar"),
  digits: () => labelled("digits", "digit"),
  sunspots: () => series("sunspots", ["SUNACTIVITY"], ["sunspots"]),
  seattle: () =>
    series(
      "seattle-weather",
      ["temp_max", "temp_min", "precipitation", "wind"],
      ["high (°C)", "low (°C)", "rain (mm)", "wind (m/s)"],
    ),
  cat: catPixels,
};
