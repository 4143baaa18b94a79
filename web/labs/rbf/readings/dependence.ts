import { cell, columnOf, indices } from "../../../data/arrays.ts";
import type { Paint } from "../../../draw/palette.ts";
import {
  type Box,
  fitted,
  heading,
  label,
  marks,
  type Pen,
  type Point,
  polyline,
} from "../../../draw/pen.ts";
import { type Axis, extent, type Interval, plot } from "../../../draw/plot.ts";
import { colorBar, heatMap } from "../../../draw/raster.ts";
import { inOwnUnit, withUnit } from "../../../shell/results/columns.ts";
import { counted, number } from "../../../ui/format.ts";
import type { Dependence, RbfFrame } from "../run.ts";
import {
  type InputColumn,
  ownValue,
  type Reading,
  type ReadingOptions,
  type Subject,
} from "./reading.ts";

interface Curve extends InputColumn, Dependence {
  /** The most that one of the shown outputs moves. */
  span: number;
}

/** An output that is drawn. */
interface Line {
  k: number;
  label: string;
  paint: Paint;
}

function axisOf({ column, categories, values }: Curve): { axis: Axis; xs: number[] } {
  if (categories) {
    const xs = indices(categories.length);
    const format = (k: number): string => categories[k].slice(0, Math.max(4, 24 / xs.length));
    return { xs, axis: { domain: [-0.5, xs.length - 0.5], ticks: xs, format } };
  }
  const xs = Array.from(values, (value) => inOwnUnit(column, value));
  const format =
    column.kind === "date" ? (day: number) => String(ownValue(column, day)) : undefined;
  return { xs, axis: { domain: extent(xs), logarithmic: column.logarithm && xs[0] > 0, format } };
}

function drawCurve(pen: Pen, room: Box, curve: Curve, lines: Line[], domain: Interval): void {
  const top = 1.4 * pen.fontSize;
  const { axis, xs } = axisOf(curve);
  const box = { ...room, y: room.y + top, height: room.height - top - 8, width: room.width - 6 };
  const axes = plot(pen, { box, x: axis, y: { domain } });
  heading(pen, withUnit(curve.column), axes.box, { maxWidth: axes.box.width, gap: 7 });
  for (const { k, paint } of lines) {
    const place = (i: number): Point => axes.at(xs[i], cell(curve.outputs, i, k));
    if (!curve.categories) polyline(pen, xs.length, place, { paint, width: 2 });
    // A class's marks tell its line apart without its color.
    const every = xs.length < 20 || curve.categories ? 1 : lines.length > 1 ? 6 : 0;
    marks(pen, xs.length, (i) => (i % every === 0 ? place(i) : null), {
      paint,
      size: curve.categories ? 4.5 : 3,
    });
  }
}

/** A small chart for each input, all on one scale, for as many as fit. */
function drawCurves(pen: Pen, curves: Curve[], lines: Line[]): void {
  const room = pen.height - 1.4 * pen.fontSize;
  const across = Math.min(
    curves.length,
    Math.max(1, Math.floor(pen.width / (14 * pen.fontSize))),
    curves.length === 4 ? 2 : 4,
  );
  const down = Math.min(
    Math.ceil(curves.length / across),
    Math.max(1, Math.floor(room / (9.5 * pen.fontSize))),
  );
  const shown = curves.slice(0, across * down);
  const domain = extent(
    shown.flatMap(({ outputs }) => lines.flatMap(({ k }) => [...columnOf(outputs, k)])),
    0.08,
  );
  const [width, height] = [pen.width / across, room / down];
  for (const [n, curve] of shown.entries())
    drawCurve(
      pen,
      { x: (n % across) * width, y: Math.floor(n / across) * height, width, height },
      curve,
      lines,
      domain,
    );
  const rest = curves.slice(shown.length);
  if (rest.length === 0) return;
  const words = `${counted(rest.length, "further input")}: none moves the output by more than ${number(rest[0].span, 2)}.`;
  label(
    pen,
    words,
    { x: 0, y: pen.height },
    { align: "left", baseline: "bottom", maxWidth: pen.width },
  );
}

/** For pictures: how far each pixel can move an output. */
function drawSpans(pen: Pen, curves: Curve[], [rows, columns]: number[]): void {
  const values = new Float64Array(rows * columns);
  for (const { inputs, span } of curves) values[inputs[0]] = span;
  const box = fitted(
    { x: 0, y: 4, width: pen.width - 6 * pen.fontSize, height: pen.height - 8 },
    columns / rows,
  );
  const shading = { ramp: "sequential", domain: [0, curves[0].span] } as const;
  heatMap(pen, { rows, columns, values }, box, { ...shading, gaps: true });
  colorBar(pen, { ...box, x: box.x + box.width + 12, width: 9 }, shading);
}

/** Partial dependence on each column, those that move the output most first. */
export async function readDependence(
  subject: Subject,
  options: ReadingOptions = {},
): Promise<Reading> {
  const { results, data, columns, shape } = subject;
  const { output = 0, signal, progress } = options;
  const lines: Line[] = data.classOf
    ? data.classes.map((label, k) => ({ k, label, paint: k }))
    : [{ k: output, label: data.targetNames[output], paint: "output" }];
  const curves: Curve[] = [];
  for (const [n, column] of columns.entries()) {
    signal?.throwIfAborted();
    progress?.(n / columns.length);
    const view = await results.view("rbf", { name: "dependence", columns: column.inputs });
    const spans = lines.map(
      ({ k }) => Math.max(...columnOf(view.outputs, k)) - Math.min(...columnOf(view.outputs, k)),
    );
    curves.push({ ...column, ...view, span: Math.max(0, ...spans) });
  }
  curves.sort((a, b) => b.span - a.span);

  const rows = curves.flatMap(({ column, categories, values, outputs }) =>
    Array.from(values, (value, i) => [
      withUnit(column),
      categories?.[i] ?? ownValue(column, value),
      ...lines.map(({ k }) => cell(outputs, i, k)),
    ]),
  );
  const outputNames = lines.map(({ label }) =>
    data.classOf ? `mean output for ${label}` : `mean ${label}`,
  );
  const least = Math.min(...curves.map(({ rows }) => rows));
  const over =
    least < (results.frame as RbfFrame).trainingRows
      ? `an even sample of at least ${number(least)} training rows`
      : "all training rows";
  const what = data.classOf ? "each class's output" : `the predicted ${lines[0].label}`;
  const drawn = lines.slice(0, 10);
  return {
    note: `Partial dependence: one input is set to a value in ${over}, and ${what} is averaged. An input goes through all its values if it has at most 20, and else from its 5th to its 95th percentile. ${shape ? "The picture shows how far each pixel can move it." : "The inputs that move it most come first."} This describes the network, not causes, and inputs that vary together can stand in for each other.`,
    tables: [
      { name: "Partial dependence", table: { header: ["input", "value", ...outputNames], rows } },
    ],
    figure: {
      name: "Partial dependence",
      description: `The output moves most with ${curves
        .slice(0, 3)
        .map(({ column, span }) => `${column.name} (by ${number(span)})`)
        .join(", ")}.`,
      legend: shape
        ? undefined
        : drawn.map(({ label, paint }) =>
            data.classOf ? { label, paint } : { label: `predicted ${label}`, paint, shape: "line" },
          ),
      height: shape
        ? 300
        : 40 + 150 * Math.min(4, Math.ceil(curves.length / (curves.length === 4 ? 2 : 4))),
      draw: (pen) => (shape ? drawSpans(pen, curves, shape) : drawCurves(pen, curves, drawn)),
    },
  };
}
