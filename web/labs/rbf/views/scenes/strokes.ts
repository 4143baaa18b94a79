import type { Point } from "../../../../draw/pen.ts";
import { extent } from "../../../../draw/plot.ts";

const side = 32;
const penRadius = 3;

/** Strokes as text for a link: "x_y" in hundredths of the pad, with "~" between points and "!" between strokes. */
export function writeStrokes(strokes: Point[][]): string {
  const written = ({ x, y }: Point): string => `${Math.round(100 * x)}_${Math.round(100 * y)}`;
  return strokes.map((stroke) => stroke.map(written).join("~")).join("!");
}

export function readStrokes(text: string): Point[][] {
  const onPad = (hundredths: string): number => Math.min(1, Math.max(0, Number(hundredths) / 100));
  return text
    .split("!")
    .map((stroke) =>
      Array.from(stroke.matchAll(/(-?\d+)_(-?\d+)/g), ([, x, y]) => ({ x: onPad(x), y: onPad(y) })),
    )
    .filter((stroke) => stroke.length > 0);
}

/**
 * Turns strokes into 8 x 8 counts from 0 to 16, as the digits were made: stretched to the full
 * height of a 32 x 32 bitmap, centered, and counted in blocks of 4 x 4.
 */
export function digitPixels(strokes: Point[][]): number[] {
  const [[left, right], [top, bottom]] = (["x", "y"] as const).map((key) =>
    extent(strokes.flat().map((point) => point[key])),
  );
  const down = (side - 2 * penRadius) / Math.max(bottom - top, 0.2);
  const across = Math.min(down, 16 / (right - left));
  const ink = new Uint8Array(side * side);
  const dab = (x: number, y: number): void => {
    const [middleX, middleY] = [
      side / 2 + (x - (left + right) / 2) * across,
      side / 2 + (y - (top + bottom) / 2) * down,
    ];
    for (
      let row = Math.max(0, Math.floor(middleY - penRadius));
      row < Math.min(side, middleY + penRadius);
      row++
    ) {
      for (
        let column = Math.max(0, Math.floor(middleX - penRadius));
        column < Math.min(side, middleX + penRadius);
        column++
      ) {
        if (Math.hypot(column + 0.5 - middleX, row + 0.5 - middleY) <= penRadius)
          ink[row * side + column] = 1;
      }
    }
  };
  for (const stroke of strokes) {
    stroke.forEach((to, i) => {
      const from = stroke[Math.max(0, i - 1)];
      const dabs = Math.ceil(1 + Math.hypot(to.x - from.x, to.y - from.y) * down);
      for (let k = 1; k <= dabs; k++)
        dab(from.x + ((to.x - from.x) * k) / dabs, from.y + ((to.y - from.y) * k) / dabs);
    });
  }
  const counts = new Array<number>(64).fill(0);
  ink.forEach((inked, i) => {
    counts[8 * Math.floor(i / side / 4) + Math.floor((i % side) / 4)] += inked;
  });
  return counts;
}
