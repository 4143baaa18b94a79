import type { JSX } from "preact";
import { Figure } from "../../../../draw/Figure.tsx";
import type { Drag } from "../../../../draw/gestures.ts";
import type { LegendEntry } from "../../../../draw/legend.tsx";
import { useSecret } from "../../../../draw/overlay.tsx";
import {
  clipped,
  contains,
  type LineStyle,
  mark,
  marks,
  type Pen,
  type Point,
  polyline,
  segment,
} from "../../../../draw/pen.ts";
import { type Plot, plot } from "../../../../draw/plot.ts";
import { useGlide, useSession, useShared, useView } from "../../../../shell/hooks.ts";
import { counted } from "../../../../ui/format.ts";
import { type Grid, rowOf } from "../../../../worker/protocol.ts";
import {
  cell,
  column,
  type Data,
  focusOf,
  indices,
  role,
  rowOfStep,
  useProbe,
  useRbf,
} from "../../run.ts";
import { dragging, nearestPlace, pointAt, useClick, useOutput, widthDeed } from "../editing.tsx";
import { boundsOf, pointSize } from "../points.ts";

/** A row for each unit, output or component, at the places `x`. */
export interface Curves {
  x: Float64Array;
  bumps?: Grid;
  outputs?: Grid;
  /** The bias with a linear term. */
  line?: Float64Array;
  densities?: Grid;
  density?: Float64Array;
}

const mostBumps = 80;

function legendOf(data: Data, trained: boolean, bias: string | false): LegendEntry[] {
  const entries: (LegendEntry | false)[] = [
    ...(data.classOf
      ? data.classes.slice(0, 10).map((label, paint) => ({ label, paint }))
      : [{ label: "training", paint: "ink" } as const]),
    !data.classOf &&
      data.roles.includes(role.heldOut) && { label: "held out", paint: "error", hollow: true },
    !!data.truth && {
      label: data.classOf ? "true probability" : "true curve",
      paint: "muted",
      shape: "dashed",
    },
    { label: trained && !data.classOf ? "weighted bumps" : "units", paint: "unit", shape: "line" },
    trained && bias !== false && !data.classOf && { label: bias, paint: "bias", shape: "dashed" },
    trained && !data.classOf && { label: "sum", paint: "output", shape: "line" },
  ];
  return entries.filter((entry) => entry !== false);
}

/** One input: each weighted bump and their sum, with the centers and widths on a rail below. */
export function Curve({ data }: { data: Data }): JSX.Element {
  const session = useSession();
  const { frame } = useRbf();
  const [probe, output, click, tool] = [
    useProbe(),
    useOutput(data),
    useClick(data),
    useShared("tool", 0),
  ];
  const held = useShared<number | undefined>("unit", undefined);
  const [places, widths] = [useGlide(frame.plane.values), useGlide(frame.widths)];
  const domain = boundsOf(data.planeBounds, 0, data.total <= 12 ? 0.25 : 0.04);
  const curves = useView<Curves>({ name: "curves", x: domain, count: 400, output });
  const secret = useSecret();
  const ahead = useView<Curves | null>(
    frame.weights || data.classOf || secret
      ? null
      : { name: "curves", x: domain, count: 200, ahead: true },
  );
  const units = frame.centers.rows;
  const { classOf, truth } = data;
  const focus = held.value ?? focusOf(frame);
  const factor = data.factors[0] || 1;

  const rail = (axes: Plot): number => axes.box.y + axes.box.height - 12;
  const center = (axes: Plot, j: number): Point => ({ x: axes.x(places[j]), y: rail(axes) });
  const edge = (axes: Plot, j: number, side: number): Point => ({
    x: axes.x(places[j] + (side * widths[j]) / factor),
    y: rail(axes),
  });
  // Classes lie in bands above the plot's 1, scattered a little so that they can be told apart.
  const heightOf = (i: number): number =>
    classOf
      ? 1.1 + (0.2 * (Math.max(0, classOf[i]) + 0.7 * ((i * 0.618) % 1))) / data.classes.length
      : cell(data.targets, i, output);
  const row = (axes: Plot, i: number): Point => {
    const at = axes.at(cell(data.plane, i), heightOf(i));
    return Number.isNaN(at.y) ? { x: at.x, y: rail(axes) - 12 } : at;
  };

  const drawCurves = (
    pen: Pen,
    axes: Plot,
    { x, bumps, outputs, line: straight }: Curves,
  ): void => {
    const line = (
      values: ArrayLike<number>,
      y: (value: number) => number,
      style: LineStyle,
    ): void =>
      polyline(
        pen,
        x.length,
        (i) => ({ x: axes.x(x[i]), y: Math.max(-1e4, Math.min(1e4, y(values[i]))) }),
        style,
      );
    // Until they have weights, the bumps stand on the rail.
    const height = outputs
      ? axes.y
      : (value: number): number => rail(axes) - value * axes.box.height * 0.22;
    for (const j of indices(bumps?.rows ?? 0)) {
      const lit = j === focus;
      if (!bumps || (!lit && (units > mostBumps || (outputs && classOf)))) continue;
      line(rowOf(bumps, j), height, {
        paint: lit ? "focus" : "unit",
        width: lit ? 2.5 : 1.25,
        opacity: lit ? 1 : units > 24 ? 0.3 : 0.55,
      });
    }
    if (!outputs) return;
    const bias = frame.bias?.[output];
    const base = straight ?? (bias ? x.map(() => bias) : undefined);
    if (base && !classOf) line(base, axes.y, { paint: "bias", dash: [6, 4] });
    for (const k of classOf ? indices(outputs.rows) : [output])
      line(rowOf(outputs, k), axes.y, { paint: classOf ? k : "output", width: 3 });
  };

  const drawPoints = (pen: Pen, axes: Plot): void => {
    const size = Math.min(4.5, pointSize(data));
    const only = (test: (i: number) => boolean) => (i: number) => (test(i) ? row(axes, i) : null);
    const count = data.rows.length;
    marks(
      pen,
      count,
      only((i) => data.roles[i] === role.unlabelled),
      { paint: "data", size },
    );
    for (const paint of new Set(classOf ?? [])) {
      marks(
        pen,
        count,
        only((i) => classOf?.[i] === paint && data.roles[i] <= role.heldOut),
        { paint, size, opacity: 0.5 },
      );
    }
    if (classOf) return;
    marks(
      pen,
      count,
      only((i) => data.roles[i] === role.training),
      { paint: "ink", size, opacity: count > 400 ? 0.35 : 0.85 },
    );
    marks(
      pen,
      count,
      only((i) => data.roles[i] === role.heldOut),
      { paint: "error", size, hollow: true },
    );
  };

  const draw = (pen: Pen): Plot => {
    const [low, high] = boundsOf(data.targetBounds, output);
    const axes = plot(pen, {
      x: { domain, label: data.names[0] },
      y: classOf
        ? { domain: [-0.2, 1.32], label: "output", ticks: [0, 0.25, 0.5, 0.75, 1] }
        : {
            domain: [low - 0.35 * (high - low), high + 0.25 * (high - low)],
            label: data.targetNames[output],
          },
    });
    clipped(pen, axes.box, () => {
      if (curves) drawCurves(pen, axes, curves);
      if (ahead?.outputs) {
        const sum = rowOf(ahead.outputs, output);
        polyline(pen, sum.length, (i) => axes.at(ahead.x[i], sum[i]), {
          paint: "output",
          opacity: 0.6,
          dash: [5, 5],
        });
      }
      for (const k of truth ? (classOf ? indices(data.classes.length) : [output]) : []) {
        if (truth)
          polyline(pen, truth.rows, (i) => axes.at(cell(truth, i), cell(truth, i, 1 + k)), {
            paint: "muted",
            dash: [5, 4],
          });
      }
      drawPoints(pen, axes);
      if (units > mostBumps) marks(pen, units, (j) => center(axes, j), { paint: "unit", size: 2 });
      else
        for (const j of indices(units))
          mark(pen, center(axes, j), { paint: "unit", size: units > 24 ? 3.5 : 5.5 });
      if (focus !== undefined && focus < units) {
        segment(pen, edge(axes, focus, -1), edge(axes, focus, 1), { paint: "focus", width: 2 });
        for (const side of [-1, 1])
          mark(pen, edge(axes, focus, side), { paint: "focus", shape: "square", size: 4 });
        mark(pen, center(axes, focus), { paint: "focus", size: 6.5 });
      }
      const at = probe.value ?? { row: rowOfStep(frame) ?? -1 };
      if ("input" in at) {
        const x = axes.x(at.input[0]);
        segment(
          pen,
          { x, y: axes.box.y },
          { x, y: rail(axes) - 10 },
          { paint: "input", dash: [3, 3] },
        );
      } else if (data.rows.includes(at.row))
        mark(pen, row(axes, data.rows.indexOf(at.row)), { paint: "input" });
    });
    pen.places = {
      item: (j) => center(axes, j),
      point: (at) => ({ x: axes.x(at[0]), y: rail(axes) - 24 }),
    };
    return axes;
  };

  /** A unit stays picked while the pointer is on its bar, so that the ends can be reached. */
  const handleAt = (
    at: Point,
    axes: Plot,
  ): { unit: number; part: "center" | "edge" | "bar" } | undefined => {
    if (Math.abs(at.y - rail(axes)) > 14) return undefined;
    const picked = held.peek() ?? focusOf(frame);
    const ends = picked === undefined ? [] : [edge(axes, picked, -1).x, edge(axes, picked, 1).x];
    if (picked !== undefined && ends.some((x) => Math.abs(x - at.x) < 7))
      return { unit: picked, part: "edge" };
    const unit = nearestPlace(units, (j) => center(axes, j), { x: at.x, y: rail(axes) }, 8);
    if (unit !== undefined) return { unit, part: "center" };
    return picked !== undefined && at.x > ends[0] && at.x < ends[1]
      ? { unit: picked, part: "bar" }
      : undefined;
  };

  const hover = (at: Point | null, axes: Plot): string => {
    const handle = at ? handleAt(at, axes) : undefined;
    held.value = handle?.unit;
    probe.value =
      at && !handle && contains(axes.box, at) ? { input: [pointAt(axes, at)[0]] } : null;
    return handle?.part === "center" ? "grab" : handle?.part === "edge" ? "ew-resize" : "crosshair";
  };

  const grab = (from: Point, axes: Plot): Drag | undefined => {
    const handle = handleAt(from, axes);
    if (!handle || handle.part === "bar" || tool.peek()) return undefined;
    const { unit, part } = handle;
    return dragging(session, from, (at) => {
      const [x] = pointAt(axes, at);
      return part === "edge"
        ? widthDeed(unit, Math.abs(x - places[unit]) * factor)
        : { kind: "moveCenter", unit, to: [x] };
    });
  };

  const weights = frame.weights && column(frame.weights, output);
  return (
    <Figure<Plot>
      name="The fitted curve"
      description={`${counted(data.total, "point")} and ${counted(units, "unit")}${weights ? ", with the sum of their weighted bumps" : ""}.`}
      legend={[
        ...legendOf(
          data,
          !!weights,
          frame.slopes ? "linear term" : !!frame.bias?.[output] && "bias",
        ),
        ...(ahead ? [{ label: "if solved now", paint: "output", shape: "dashed" } as const] : []),
      ]}
      table={() => ({
        columns: ["unit", "center", "width", "weight"],
        rows: indices(units).map((j) => [
          j + 1,
          cell(frame.centers, j),
          frame.widths[j],
          weights?.[j] ?? null,
        ]),
      })}
      vector
      draw={draw}
      hover={hover}
      grab={grab}
      click={(at, axes) => {
        const [x, y] = pointAt(axes, at);
        if (contains(axes.box, at))
          click(
            [x],
            y,
            nearestPlace(data.rows.length, (i) => row(axes, i), at, 14),
          );
      }}
    />
  );
}
