import { columnOf } from "../../../../data/arrays.ts";
import { type Box, type Pen, stroke } from "../../../../draw/pen.ts";
import { extent } from "../../../../draw/plot.ts";
import { drawPixels, heatMap, type Shading } from "../../../../draw/raster.ts";
import type { Grid } from "../../../../worker/protocol.ts";
import { holdsColors, type MapData, type MapShown, type Shape } from "../../run.ts";
import type { LatticeLayout } from "./layout.ts";

// Three ways to show a unit's weights in its cell.

export type Glyph = "profile" | "color" | "picture";

/** The height and width of the picture that a unit is, if it is one. */
function shapeOf({ data, params, shape }: MapShown): Shape | undefined {
  const blocks = data.channels && params.features === "blocks" && params.blockSize > 1;
  return blocks ? [params.blockSize, params.blockSize] : shape;
}

const inkOf = ({ low, high }: MapData): Shading => ({
  ramp: "ink",
  domain: extent([...low, ...high]),
});

/** One row of the data as a picture. */
export function drawRowPicture(
  pen: Pen,
  data: MapData,
  [rows, columns]: Shape,
  values: ArrayLike<number>,
  box: Box,
): void {
  heatMap(pen, { rows, columns, values }, box, inkOf(data));
}

/** Those that suit the data, the likeliest first. */
export function glyphsFor(map: MapShown): Glyph[] {
  if (shapeOf(map)) return ["picture", "profile", "color"];
  return holdsColors(map) || map.frame.points.rows > 900
    ? ["color", "profile"]
    : ["profile", "color"];
}

/** A color for each place: its coordinates as red, green and blue. */
export function colorGlyph(map: MapShown, { columns, values }: Grid): (row: number) => string {
  const { points, channels } = map.data;
  const levels = channels && holdsColors(map);
  const ranges = [0, 1, 2].map((k) => (levels ? [0, 255] : extent(columnOf(points, k % columns))));
  return (row) => {
    const parts = ranges.map(([low, high], k) =>
      Math.round((255 * (values[row * columns + (k % columns)] - low)) / (high - low)),
    );
    return `rgb(${parts.join()})`;
  };
}

/** A bar for each column, from the data's lowest value to its highest. */
export function drawProfiles(
  pen: Pen,
  lattice: LatticeLayout,
  { data }: MapShown,
  weights: Grid,
): void {
  lattice.fill(pen, () => pen.colors.page);
  const size = lattice.pitch * (lattice.hexagonal ? 0.62 : 0.74);
  const bars = Math.min(weights.columns, Math.ceil(size));
  const style = { paint: "unit", width: (size / bars) * (size / bars > 2.5 ? 0.75 : 1) } as const;
  for (let unit = 0; unit < lattice.units; unit++) {
    const { x, y } = lattice.center(unit);
    stroke(pen, style, (context) => {
      for (let bar = 0; bar < bars; bar++) {
        const j = Math.floor((bar * weights.columns) / bars);
        const share =
          (weights.values[unit * weights.columns + j] - data.low[j]) /
            (data.high[j] - data.low[j]) || 0;
        const across = x + size * ((bar + 0.5) / bars - 0.5);
        context.moveTo(across, y + size / 2);
        context.lineTo(across, y + size * (0.5 - Math.max(0.04, Math.min(1, share))));
      }
    });
  }
}

/** All units' pictures as one image, with a pixel's gap between them. */
export function drawPictures(pen: Pen, lattice: LatticeLayout, map: MapShown, weights: Grid): void {
  const { data, params } = map;
  const [height, width] = shapeOf(map) ?? [1, 1];
  const pitch = Math.max(height, width) + 1;
  const rows = params.rows * pitch - 1;
  const columns = params.columns * pitch - 1 + (lattice.hexagonal ? pitch >> 1 : 0);
  // A picture that is not square stands in the middle of its cell.
  const [top, left] = [height, width].map((side) => (pitch - 1 - side) >> 1);
  const pixelOf = (unit: number, k: number): number =>
    (Math.floor(unit / params.columns) * pitch + top + Math.floor(k / width)) * columns +
    Math.floor(data.places.values[2 * unit] * pitch) +
    left +
    (k % width);
  const eachPixel = (put: (pixel: number, weight: number) => void): void => {
    for (let unit = 0; unit < lattice.units; unit++) {
      for (let k = 0; k < height * width; k++)
        put(pixelOf(unit, k), unit * weights.columns + k * (data.channels ?? 1));
    }
  };
  if (data.channels) {
    const image = new ImageData(columns, rows);
    eachPixel((pixel, first) => paintPixel(image, pixel, weights.values, first, data.channels));
    drawPixels(pen, image, lattice.box);
    return;
  }
  const values = new Float64Array(rows * columns).fill(Number.NaN);
  eachPixel((pixel, weight) => {
    values[pixel] = weights.values[weight];
  });
  heatMap(pen, { rows, columns, values }, lattice.box, inkOf(data));
}

/** Copies one gray or colored pixel from `levels[first]` on. */
export function paintPixel(
  { data }: ImageData,
  pixel: number,
  levels: ArrayLike<number>,
  first: number,
  channels = 1,
): void {
  const step = channels >= 3 ? 1 : 0;
  data[4 * pixel] = levels[first];
  data[4 * pixel + 1] = levels[first + step];
  data[4 * pixel + 2] = levels[first + 2 * step];
  data[4 * pixel + 3] = 255;
}
