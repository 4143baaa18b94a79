import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import { number } from "../ui/format.ts";
import { type Box, label, type Pen, type Point, segment, textWidth, wholeBox } from "./pen.ts";

export type Interval = readonly [number, number];
export type Scale = ScaleContinuousNumeric<number, number>;

export interface Axis {
  domain: Interval;
  label?: string;
  logarithmic?: boolean;
  /** Ticks only at whole numbers. */
  whole?: boolean;
  ticks?: number[];
  format?: (value: number) => string;
}

/** A drawn pair of axes: the box inside them, and the ways between data and pixels. */
export interface Plot {
  box: Box;
  x: Scale;
  y: Scale;
  at(x: number, y: number): Point;
  invert(pixel: Point): [number, number];
}

/** The least and greatest finite values, widened by a share of their distance. Never empty. */
export function extent(values: Iterable<number>, padding = 0): Interval {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (!Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  if (low > high) return [0, 1];
  const margin = low === high ? Math.abs(low) / 10 || 0.5 : (high - low) * padding;
  return [low - margin, high + margin];
}

function scaleOf(axis: Axis): Scale {
  return (axis.logarithmic ? scaleLog() : scaleLinear()).domain(axis.domain);
}

function ticksOf(axis: Axis, count: number): { value: number; text: string }[] {
  let values = axis.ticks ?? scaleOf(axis).ticks(Math.max(2, Math.round(count)));
  // One tick gives no scale.
  if (values.length < 2 && !axis.ticks) values = scaleOf(axis).ticks(Math.round(count) + 3);
  if (axis.whole) values = values.filter(Number.isInteger);
  if (axis.logarithmic && !axis.ticks) {
    const powers = values.filter((value) => value.toExponential(0).startsWith("1"));
    if (powers.length > 1) values = powers;
    values = values.filter((_, i, all) => i % Math.ceil(all.length / Math.max(2, count)) === 0);
  }
  return values.map((value) => ({ value, text: axis.format?.(value) ?? number(value, 8) }));
}

/** Widens a domain about its middle, so that one unit takes `pixelsPerUnit` of `pixels`. */
function widened(axis: Axis, pixels: number, pixelsPerUnit: number): Axis {
  const [from, to] = axis.domain;
  const half = (Math.sign(to - from) * pixels) / pixelsPerUnit / 2;
  return { ...axis, domain: [(from + to) / 2 - half, (from + to) / 2 + half] };
}

export interface PlotOptions {
  x: Axis;
  y: Axis;
  /** The room for the plot and its axes; the whole figure by default. */
  box?: Box;
  /** The same pixels for a unit on both axes, so that circles are round. One domain is widened. */
  equal?: boolean;
  /** Which grid lines to draw. */
  grid?: "y" | "both" | "none";
}

/** Draws axes with ticks and labels. */
export function plot(pen: Pen, options: PlotOptions): Plot {
  const { box: room = wholeBox(pen), grid = "y" } = options;
  const line = pen.fontSize * 1.4;
  const top = line / 2;
  const height = Math.max(1, room.height - top - line * (options.x.label ? 2.2 : 1.2));
  const yCount = height / (line * (height > 200 ? 4 : 2.2));
  const widest = Math.max(
    line,
    ...ticksOf(options.y, yCount).map(({ text }) => textWidth(pen, text)),
  );
  const left = widest + (options.equal ? 14 : 8) + (options.y.label ? line : 0);
  const box = {
    x: room.x + left,
    y: room.y + top,
    width: Math.max(1, room.width - left - 10),
    height,
  };

  const span = ({ domain }: Axis): number => Math.abs(domain[1] - domain[0]);
  const unit = Math.min(box.width / span(options.x), box.height / span(options.y));
  const xAxis = options.equal ? widened(options.x, box.width, unit) : options.x;
  const yAxis = options.equal ? widened(options.y, box.height, unit) : options.y;
  const x = scaleOf(xAxis).range([box.x, box.x + box.width]);
  const y = scaleOf(yAxis).range([box.y + box.height, box.y]);

  const drawn: Plot = {
    box,
    x,
    y,
    at: (dataX, dataY) => ({ x: x(dataX), y: y(dataY) }),
    invert: (pixel) => [x.invert(pixel.x), y.invert(pixel.y)],
  };
  if (pen.bare) return drawn;

  const [right, bottom] = [box.x + box.width, box.y + box.height];
  const rule = { paint: "grid", width: 1 } as const;
  let last = Infinity;
  for (const { value, text } of ticksOf(yAxis, yCount)) {
    const at = { x: box.x, y: Math.round(y(value)) + 0.5 };
    if (Math.abs(at.y - last) < pen.fontSize * 1.1) continue;
    last = at.y;
    segment(pen, { ...at, x: at.x - 3 }, grid === "none" ? at : { ...at, x: right }, rule);
    label(pen, text, { ...at, x: at.x - 6 }, { align: "right" });
  }
  let taken = -Infinity;
  for (const { value, text } of ticksOf(xAxis, box.width / (line * 4.5))) {
    const at = { x: Math.round(x(value)) + 0.5, y: bottom };
    segment(pen, { ...at, y: at.y + 3 }, grid === "both" ? { ...at, y: box.y } : at, rule);
    const half = textWidth(pen, text) / 2;
    const middle = Math.min(at.x, room.x + room.width - half);
    if (middle - half < taken + 6) continue;
    label(pen, text, { x: middle, y: bottom + 5 }, { baseline: "top" });
    taken = middle + half;
  }
  segment(pen, { x: box.x, y: bottom }, { x: right, y: bottom }, { paint: "edge", width: 1 });
  if (xAxis.label) {
    const at = { x: box.x + box.width / 2, y: room.y + room.height };
    label(pen, xAxis.label, at, { baseline: "bottom", maxWidth: box.width });
  }
  if (yAxis.label) {
    const at = { x: room.x + 1, y: box.y + box.height / 2 };
    label(pen, yAxis.label, at, { baseline: "top", upright: true, maxWidth: room.height });
  }
  return drawn;
}
