import { fitted, label, type Pen, strokeBox } from "../../../draw/pen.ts";
import { extent } from "../../../draw/plot.ts";
import { heatMap } from "../../../draw/raster.ts";
import { counted } from "../../../ui/format.ts";
import type { Reading } from "./reading.ts";

/** Pictures side by side, over a few lines of text. The first line is the name. */
export interface Card {
  pictures: ArrayLike<number>[];
  lines: string[];
}

/** As many of the cards as stay legible, in their order. */
export function cardsFigure(
  name: string,
  [rows, columns]: number[],
  cards: Card[],
): Reading["figure"] {
  const first = cards.slice(0, 100);
  const domain = extent(
    first.flatMap(({ pictures }) => pictures.flatMap((one) => Array.from(one))),
  );
  const draw = (pen: Pen): void => {
    if (first.length === 0) return;
    const line = 1.3 * pen.fontSize;
    const across = Math.max(1, Math.floor(pen.width / (10.5 * pen.fontSize)));
    const text = line * (first[0].lines.length + 0.7);
    const room = pen.height - line;
    const down = Math.max(
      1,
      Math.min(Math.ceil(first.length / across), Math.floor(room / (text + 48))),
    );
    const [width, height] = [pen.width / across, Math.min(room / down, text + 90)];
    const shown = first.slice(0, across * down);
    shown.forEach(({ pictures, lines }, k) => {
      const [x, y] = [(k % across) * width, Math.floor(k / across) * height];
      const each = (width - 14) / pictures.length;
      pictures.forEach((values, n) => {
        const box = fitted(
          { x: x + 8 + n * each, y: y + 1, width: each - 2, height: height - text },
          columns / rows,
        );
        heatMap(pen, { rows, columns, values }, box, { ramp: "ink", domain });
        strokeBox(pen, box, { paint: "edge", width: 1 });
      });
      lines.forEach((words, n) => {
        const at = { x: x + width / 2, y: y + height - text + (n + 0.75) * line };
        label(pen, words, at, { maxWidth: width - 6, bold: n === 0, paint: n ? "muted" : "ink" });
      });
    });
    if (shown.length < cards.length)
      label(
        pen,
        `The first ${shown.length} of ${cards.length}`,
        { x: 8, y: pen.height },
        { align: "left", baseline: "bottom" },
      );
  };
  return {
    name,
    description: `${counted(cards.length, "item")}, as pictures of ${rows} × ${columns}.`,
    draw,
    height: 560,
    cards: first.length,
  };
}
