import { rgb } from "d3-color";
import { contours } from "d3-contour";
import { colorOf } from "../../../draw/palette.ts";
import { type Box, type LineStyle, type Pen, stroke } from "../../../draw/pen.ts";
import { drawPixels, heatMap, type Shading } from "../../../draw/raster.ts";
import type { Grid } from "../../../worker/protocol.ts";

// Draws the engine's surfaces: planes of samples that run from edge to edge, bottom row first.

/** The box whose cells have their middles on the samples. */
function overscanned(box: Box, columns: number, rows: number): Box {
  const [dx, dy] = [box.width / (columns - 1), box.height / (rows - 1)];
  return { x: box.x - dx / 2, y: box.y - dy / 2, width: box.width + dx, height: box.height + dy };
}

function drawLevels(
  pen: Pen,
  { rows, columns, values }: Grid,
  box: Box,
  levels: number[],
  style: LineStyle,
): void {
  const shapes = contours().size([columns, rows]).thresholds(levels)(values as unknown as number[]);
  stroke(pen, style, (context) => {
    for (const ring of shapes.flatMap(({ coordinates }) => coordinates.flat())) {
      context.moveTo(
        box.x + (ring[0][0] / columns) * box.width,
        box.y + (1 - ring[0][1] / rows) * box.height,
      );
      for (const [x, y] of ring)
        context.lineTo(box.x + (x / columns) * box.width, box.y + (1 - y / rows) * box.height);
    }
  });
}

/** One output, with a few level lines. Draw it clipped to `box`. */
export function drawHeights(
  pen: Pen,
  plane: Grid,
  box: Box,
  shading: Shading,
  opacity = 0.55,
): void {
  const cover = overscanned(box, plane.columns, plane.rows);
  pen.context.globalAlpha = opacity;
  heatMap(pen, plane, cover, { ...shading, smooth: true, upward: true });
  pen.context.globalAlpha = 1;
  const [low, high] = shading.domain;
  const level = (share: number): number => low + share * (high - low);
  drawLevels(pen, plane, cover, [0.25, 0.75].map(level), { paint: "ink", width: 1, opacity: 0.15 });
  drawLevels(pen, plane, cover, [level(0.5)], { paint: "output", width: 1.75 });
}

/** Each place in the color of its largest output, deeper where that leads by more, and the borders. */
export function drawRegions(
  pen: Pen,
  { rows: all, columns, values }: Grid,
  classes: number,
  box: Box,
  tentative = false,
): void {
  const rows = all / classes;
  if (!Number.isInteger(rows)) return;
  const size = rows * columns;
  const colors = Array.from({ length: classes }, (_, k) => rgb(colorOf(pen.colors, k)));
  const image = new ImageData(columns, rows);
  const [winners, leads] = [new Uint16Array(size), new Float32Array(size)];
  for (let i = 0; i < size; i++) {
    let [best, second] = [0, -Infinity];
    for (let k = 1; k < classes; k++) {
      const [value, top] = [values[k * size + i], values[best * size + i]];
      second = Math.max(second, Math.min(value, top));
      if (value > top) best = k;
    }
    winners[i] = best;
    leads[i] = Math.min(2, values[best * size + i] - second);
    const to = 4 * ((rows - 1 - Math.floor(i / columns)) * columns + (i % columns));
    image.data[to] = colors[best].r;
    image.data[to + 1] = colors[best].g;
    image.data[to + 2] = colors[best].b;
    image.data[to + 3] = 10 + 70 * Math.min(1, leads[i]);
  }
  const cover = overscanned(box, columns, rows);
  if (!tentative) drawPixels(pen, image, cover, true);
  // The last class's border is made of the others'.
  for (let k = 0; k < Math.min(classes - 1, 12); k++) {
    const margins = leads.map((lead, i) => (winners[i] === k ? lead : -lead));
    drawLevels(
      pen,
      { rows, columns, values: margins },
      cover,
      [0],
      tentative ? { paint: "output", opacity: 0.6, dash: [5, 5] } : { paint: "output", width: 2 },
    );
  }
}
