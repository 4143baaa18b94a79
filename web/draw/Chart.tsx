import type { JSX } from "preact";
import { times } from "../data/arrays.ts";
import { number } from "../ui/format.ts";
import { Figure } from "./Figure.tsx";
import { nearestMark } from "./gestures.ts";
import type { Table } from "./Numbers.tsx";
import type { Paint } from "./palette.ts";
import {
  clipped,
  inset,
  label,
  mark,
  marks,
  type Pen,
  type Point,
  polyline,
  segment,
  textWidth,
} from "./pen.ts";
import { type Axis, extent, type Plot, plot } from "./plot.ts";

export interface Series {
  label: string;
  paint: Paint;
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  /** Half the height of each error bar. */
  error?: ArrayLike<number>;
  style?: "line" | "dashed" | "points" | "both";
}

/** A labelled line across the chart, at an x or a y. */
export interface Guide {
  label: string;
  x?: number;
  y?: number;
  paint?: Paint;
  /** Of an upright line, for its label. By default the right, where there is room. */
  side?: "left";
}

export interface ChartProps {
  name: string;
  description?: string;
  series: Series[];
  /** A domain that is left out fits the data. */
  x: Partial<Axis>;
  y: Partial<Axis>;
  guides?: Guide[];
  /** Lines are faint to the right of this x, and carry a dot at it. */
  now?: number;
  height?: number;
  /** A click on, or near, a point. */
  onPick?(series: number, index: number): void;
}

function fittedAxis(axis: Partial<Axis>, values: number[], padding: number): Axis {
  const positive = values.filter((value) => value > 0);
  const logarithmic = axis.logarithmic && (positive.length > 0 || axis.domain !== undefined);
  return {
    ...axis,
    logarithmic,
    domain: axis.domain ?? (logarithmic ? extent(positive) : extent(values, padding)),
  };
}

function drawSeries(
  pen: Pen,
  axes: Plot,
  { paint, x, y, error, style = "line" }: Series,
  now = Infinity,
): void {
  const place = (i: number): Point => axes.at(x[i], y[i]);
  const past = Array.from(x).findLastIndex((value) => value <= now) + 1;
  const line = { paint, width: 1.75, dash: style === "dashed" ? [5, 4] : undefined };
  if (style !== "points" && past < x.length)
    polyline(pen, x.length, place, { ...line, opacity: 0.2 });
  if (style !== "points") polyline(pen, past, place, line);
  for (let i = 0; error && i < past; i++) {
    segment(pen, axes.at(x[i], y[i] - error[i]), axes.at(x[i], y[i] + error[i]), {
      paint,
      width: 1.25,
    });
  }
  if (style === "points" || style === "both")
    marks(pen, past, place, { paint, size: past > 200 ? 1.75 : 3.25 });
  if (now < Infinity && past > 0 && !pen.hidesStep)
    mark(pen, place(past - 1), { paint, size: 3.5 });
}

function drawGuide(pen: Pen, { box, x, y }: Plot, guide: Guide, order: number): void {
  const { paint = "muted" } = guide;
  const style = { paint, width: 1, dash: [4, 3] };
  const right = box.x + box.width;
  if (guide.x !== undefined) {
    const at = { x: x(guide.x), y: box.y };
    segment(pen, at, { ...at, y: box.y + box.height }, style);
    const fits = guide.side !== "left" && at.x + textWidth(pen, guide.label) + 6 < right;
    const corner = {
      x: at.x + (fits ? 4 : -4),
      y: box.y + box.height - 3 - order * pen.fontSize * 1.3,
    };
    label(pen, guide.label, corner, {
      paint,
      align: fits ? "left" : "right",
      baseline: "bottom",
      halo: true,
    });
  } else if (guide.y !== undefined) {
    const at = { x: right, y: y(guide.y) };
    segment(pen, { ...at, x: box.x }, at, style);
    const baseline = at.y - box.y > pen.fontSize ? "bottom" : "top";
    label(
      pen,
      guide.label,
      { ...at, y: at.y + (baseline === "top" ? 3 : -2) },
      { paint, align: "right", baseline, halo: true },
    );
  }
}

function nearestPoint(series: Series[], axes: Plot, at: Point): [number, number] | undefined {
  const points = series.flatMap(({ x }, s) => times(x.length, (i): [number, number] => [s, i]));
  const places = points.map(([s, i]) => axes.at(series[s].x[i], series[s].y[i]));
  return points[nearestMark(places.length, (k) => places[k], at, 24) ?? -1];
}

function tableOf({ series, x, y }: ChartProps): Table {
  return {
    columns: ["curve", x.label ?? "x", y.label ?? "value"],
    rows: series.flatMap((one) => Array.from(one.x, (value, i) => [one.label, value, one.y[i]])),
  };
}

/** Lines and points against two axes. */
export function Chart(props: ChartProps): JSX.Element {
  const { name, series, guides = [], now, onPick } = props;
  const draw = (pen: Pen): Plot => {
    const all = (key: "x" | "y"): number[] => [
      ...series.flatMap((one) => Array.from(one[key])),
      ...guides.flatMap((guide) => guide[key] ?? []),
    ];
    const axes = plot(pen, {
      x: fittedAxis(props.x, all("x"), 0),
      y: fittedAxis(props.y, all("y"), 0.06),
    });
    guides.forEach((guide, order) => void drawGuide(pen, axes, guide, order));
    clipped(pen, inset(axes.box, -6), () => {
      for (const one of series) drawSeries(pen, axes, one, now);
    });
    return axes;
  };
  const ranges = series.map(({ label, y }) => {
    const known = Array.from(y).filter(Number.isFinite);
    return `${label} from ${number(known[0])} to ${number(known.at(-1))}`;
  });
  const named = series.filter(
    ({ label }, i) => series.findIndex((one) => one.label === label) === i,
  );
  const legend = named.map(({ label, paint, style = "line" }) => ({
    label,
    paint,
    shape: style === "line" || style === "dashed" ? style : undefined,
  }));
  return (
    <Figure<Plot>
      name={name}
      description={props.description ?? `${ranges.join("; ")}.`}
      legend={series.length > 1 ? legend : undefined}
      table={() => tableOf(props)}
      height={props.height}
      draw={draw}
      hover={onPick && ((at, axes) => (at && nearestPoint(series, axes, at) ? "pointer" : ""))}
      click={
        onPick &&
        ((at, axes) => {
          const point = nearestPoint(series, axes, at);
          if (point) onPick(...point);
        })
      }
    />
  );
}
