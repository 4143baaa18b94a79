import { rgb } from "d3-color";
import { interpolateLab, piecewise } from "d3-interpolate";
import { indices } from "../data/arrays.ts";
import { number } from "../ui/format.ts";
import type { Palette } from "./palette.ts";
import { type Box, contains, label, type Pen, type Point, stroke } from "./pen.ts";
import type { Interval } from "./plot.ts";

/** sequential: amounts. diverging: signed values. ink: marks on paper. gray: photographs. */
export type Ramp = keyof Palette["ramps"];

/** Numbers on a grid, row by row. */
export interface Cells {
  rows: number;
  columns: number;
  values: ArrayLike<number>;
}

export interface Shading {
  ramp: Ramp;
  domain: Interval;
}

const tables = new WeakMap<string[], Uint8ClampedArray>();

/** 256 colors as red, green, blue, alpha. */
function rampTable(colors: Palette, ramp: Ramp): Uint8ClampedArray {
  const stops = colors.ramps[ramp];
  let table = tables.get(stops);
  if (!table) {
    const between =
      ramp === "gray"
        ? (t: number) => rgb(255 * t, 255 * t, 255 * t)
        : piecewise(interpolateLab, stops);
    table = new Uint8ClampedArray(1024);
    for (let i = 0; i < 256; i++) {
      const { r, g, b } = rgb(between(i / 255));
      table.set([r, g, b, 255], 4 * i);
    }
    tables.set(stops, table);
  }
  return table;
}

/** Runs for every pixel, so it avoids destructuring and Math.round, which cost more than the rest. */
function level(value: number, domain: Interval): number {
  const scaled = (255 * (value - domain[0])) / (domain[1] - domain[0] || 1);
  return scaled <= 0 ? 0 : scaled >= 255 ? 255 : (scaled + 0.5) | 0;
}

/** The CSS color of one value. */
export function shade(colors: Palette, { ramp, domain }: Shading, value: number): string {
  if (Number.isNaN(value)) return colors.card;
  const table = rampTable(colors, ramp);
  const i = 4 * level(value, domain);
  return `rgb(${table[i]},${table[i + 1]},${table[i + 2]})`;
}

let scratch: HTMLCanvasElement | undefined;

/** Stretches pixels over a box: blended if `smooth`, and as sharp cells otherwise. */
export function drawPixels(pen: Pen, image: ImageData, box: Box, smooth = false): void {
  scratch ??= document.createElement("canvas");
  scratch.width = image.width;
  scratch.height = image.height;
  scratch.getContext("2d")?.putImageData(image, 0, 0);
  pen.context.imageSmoothingEnabled = smooth || image.width > box.width;
  pen.context.drawImage(scratch, box.x, box.y, box.width, box.height);
}

export interface HeatStyle extends Shading {
  smooth?: boolean;
  /** The first row at the bottom, as on a plot. */
  upward?: boolean;
  /** Thin gaps between cells, where they are large enough. */
  gaps?: boolean;
}

/** Colors each cell by its value. A blank cell stays clear. */
export function heatMap(
  pen: Pen,
  { rows, columns, values }: Cells,
  box: Box,
  style: HeatStyle,
): void {
  if (rows * columns === 0) return;
  const table = new Uint32Array(rampTable(pen.colors, style.ramp).buffer);
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < rows; i++) {
    const to = (style.upward ? rows - 1 - i : i) * columns;
    for (let j = 0; j < columns; j++) {
      const value = values[i * columns + j];
      if (!Number.isNaN(value)) pixels[to + j] = table[level(value, style.domain)];
    }
  }
  drawPixels(pen, image, box, style.smooth);
  if (style.gaps && box.width / columns >= 7) cellGaps(pen, { rows, columns }, box);
}

type Dimensions = Pick<Cells, "rows" | "columns">;

function cellGaps(pen: Pen, { rows, columns }: Dimensions, box: Box): void {
  stroke(pen, { paint: "card", width: 1 }, (context) => {
    for (let i = 1; i < rows; i++) {
      context.moveTo(box.x, box.y + (i * box.height) / rows);
      context.lineTo(box.x + box.width, box.y + (i * box.height) / rows);
    }
    for (let j = 1; j < columns; j++) {
      context.moveTo(box.x + (j * box.width) / columns, box.y);
      context.lineTo(box.x + (j * box.width) / columns, box.y + box.height);
    }
  });
}

/** Where a cell, counted row by row, lies in a grid drawn over `box`. */
export function cellBox({ rows, columns }: Dimensions, box: Box, index: number): Box {
  const [width, height] = [box.width / columns, box.height / rows];
  return {
    x: box.x + (index % columns) * width,
    y: box.y + Math.floor(index / columns) * height,
    width,
    height,
  };
}

export function cellAt({ rows, columns }: Dimensions, box: Box, at: Point): number | null {
  if (!contains(box, at)) return null;
  const row = Math.floor(((at.y - box.y) / box.height) * rows);
  return row * columns + Math.floor(((at.x - box.x) / box.width) * columns);
}

/**
 * The scale of a heat map, with `words` after the low and the high number. The labels go to the
 * right of a tall box, and under a wide one.
 */
export function colorBar(
  pen: Pen,
  box: Box,
  shading: Shading,
  words: [string, string] = ["", ""],
): void {
  if (pen.bare) return;
  const tall = box.height > box.width;
  const values = indices(64);
  const cells = { rows: tall ? 64 : 1, columns: tall ? 1 : 64, values };
  heatMap(pen, cells, box, { ramp: shading.ramp, domain: [0, 63], upward: true, smooth: true });
  const [low, high] = shading.domain.map((value, i) => `${number(value, 2)} ${words[i]}`.trim());
  const [right, bottom] = [box.x + box.width, box.y + box.height];
  if (tall) {
    label(pen, high, { x: right + 6, y: box.y }, { align: "left", baseline: "top" });
    label(pen, low, { x: right + 6, y: bottom }, { align: "left", baseline: "bottom" });
  } else {
    label(pen, low, { x: box.x, y: bottom + 4 }, { align: "left", baseline: "top" });
    label(pen, high, { x: right, y: bottom + 4 }, { align: "right", baseline: "top" });
  }
}
