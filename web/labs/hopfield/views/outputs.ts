import { indices, times } from "../../../data/arrays.ts";
import type { Drag } from "../../../draw/gestures.ts";
import type { Table } from "../../../draw/Numbers.tsx";
import {
  type Box,
  fillBox,
  marks,
  middle,
  type Pen,
  type Point,
  strokeBox,
} from "../../../draw/pen.ts";
import { type Cells, cellAt, cellBox, heatMap, type Shading } from "../../../draw/raster.ts";

/** Outputs as a picture. Unknown ones show the probe's color through. */
export function drawOutputs(
  pen: Pen,
  cells: Cells,
  box: Box,
  shading: Shading,
  twoValued = true,
): void {
  const halfway = twoValued ? (shading.domain[0] + shading.domain[1]) / 2 : NaN;
  const values = new Float32Array(cells.values);
  for (let i = 0; i < values.length; i++) if (values[i] === halfway) values[i] = NaN;
  fillBox(pen, box, "input", 0.3);
  heatMap(pen, { ...cells, values }, box, { ...shading, gaps: true });
  strokeBox(pen, box, { paint: "edge", width: 1 });
}

/** Crosses the known outputs that differ from a pattern, where cells are large enough to show it. */
export function crossDifferences(
  pen: Pen,
  cells: Cells,
  pattern: ArrayLike<number>,
  box: Box,
  [low, high]: Shading["domain"],
): void {
  const side = Math.min(box.width / cells.columns, box.height / cells.rows);
  if (side < 4) return;
  const place = (i: number): Point | null =>
    cells.values[i] + pattern[i] === low + high ? middle(cellBox(cells, box, i)) : null;
  const size = Math.min(7, Math.max(2, side / 4.5));
  marks(pen, pattern.length, place, {
    paint: "card",
    shape: "circle",
    size: size * 1.45,
    opacity: side < 12 ? 0 : 0.9,
  });
  marks(pen, pattern.length, place, {
    paint: "error",
    shape: side < 12 ? "square" : "cross",
    size: side < 12 ? side / 3 : size,
  });
}

/** Rings the neuron that acts, however small its cell is. */
export function ringNeuron(pen: Pen, cells: Cells, box: Box, neuron: number): void {
  if (pen.hidesStep) return;
  const cell = cellBox(cells, box, neuron);
  const size = Math.max(10, cell.width + 2);
  const at = middle(cell);
  const ring = { x: at.x - size / 2, y: at.y - size / 2, width: size, height: size };
  strokeBox(pen, ring, { paint: "card", width: 6 });
  strokeBox(pen, ring, { paint: "focus", width: 3 });
  pen.spots.push({ ...at, role: "focus", size: size / 2 });
}

/** The cells that a brush covers on its way from one cell to another. It is wider on a finer grid. */
function brushed({ rows, columns }: Cells, from: number, to: number): number[] {
  const reach = Math.floor(Math.max(rows, columns) / 36);
  const [row, column] = [Math.floor(from / columns), from % columns];
  const [down, across] = [Math.floor(to / columns) - row, (to % columns) - column];
  const length = Math.max(1, Math.abs(down), Math.abs(across));
  const covered = new Set<number>();
  for (let t = 0; t <= length; t++) {
    const [y, x] = [
      row + Math.round((down * t) / length),
      column + Math.round((across * t) / length),
    ];
    for (let i = Math.max(0, y - reach); i <= Math.min(rows - 1, y + reach); i++) {
      for (let j = Math.max(0, x - reach); j <= Math.min(columns - 1, x + reach); j++)
        covered.add(i * columns + j);
    }
  }
  return [...covered];
}

/** A brush stroke from a cell of the picture in `box`. `paint` gets the cells of each move. */
export function brushStroke(
  cells: Cells,
  box: Box,
  from: Point,
  paint: (covered: number[]) => void,
): Drag {
  let last = cellAt(cells, box, from);
  const drag: Drag = (to) => {
    const cell = cellAt(cells, box, to);
    if (cell === null) return;
    paint(brushed(cells, last ?? cell, cell));
    last = cell;
  };
  drag(from, false);
  return drag;
}

/** The text form of a picture. */
export function stateTable({ rows, columns, values }: Cells): Table {
  const shown = indices(Math.min(columns, 64));
  return {
    columns: ["row", ...shown.map((j) => String(j + 1))],
    rows: times(rows, (i) => [i + 1, ...shown.map((j) => values[i * columns + j])]),
  };
}

/** The width of a picture over its height. A long row of neurons gets tall cells, like a bar code. */
export function proportions({ rows, columns }: Cells): number {
  return Math.max(1 / 6, Math.min(14, columns / rows));
}

/** A large picture with only some of its pixels, at most `side` each way, so that it is cheap to draw. */
export function thumbnail(cells: Cells, side: number): Cells {
  const stride = Math.ceil(Math.max(cells.rows, cells.columns) / side);
  if (stride === 1) return cells;
  const [rows, columns] = [Math.ceil(cells.rows / stride), Math.ceil(cells.columns / stride)];
  const values = new Float32Array(rows * columns);
  for (let i = 0; i < values.length; i++) {
    values[i] = cells.values[(Math.floor(i / columns) * cells.columns + (i % columns)) * stride];
  }
  return { rows, columns, values };
}
