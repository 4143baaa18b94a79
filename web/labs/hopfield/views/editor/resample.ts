import { times } from "../../../../data/arrays.ts";
import type { Cells } from "../../../../draw/raster.ts";

/** The cells of one side of a grid of `from` that lie under cell `i` of a grid of `to`. */
function under(i: number, to: number, from: number): number[] {
  if (to >= from) return [Math.floor(((i + 0.5) * from) / to)];
  const [first, end] = [Math.round((i * from) / to), Math.round(((i + 1) * from) / to)];
  return times(end - first, (k) => first + k);
}

/**
 * The same picture on a grid of another shape, as -1 and 1. A cell is inked where half of what lies
 * under it is, or as much as anywhere, so that a thin drawing is never lost.
 */
export function resampled({ rows, columns, values }: Cells, [height, width]: number[]): number[] {
  const ink = times(height * width, (i) => {
    const across = under(i % width, width, columns);
    const cells = under(Math.floor(i / width), height, rows).flatMap((row) =>
      across.map((column) => values[row * columns + column]),
    );
    return cells.filter((cell) => cell === 1).length / cells.length;
  });
  const enough = Math.min(0.5, Math.max(...ink));
  return ink.map((share) => (share > 0 && share >= enough ? 1 : -1));
}
