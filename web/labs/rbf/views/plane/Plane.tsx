import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Figure } from "../../../../draw/Figure.tsx";
import type { Drag } from "../../../../draw/gestures.ts";
import { useSecret } from "../../../../draw/overlay.tsx";
import {
  arrow,
  clipped,
  contains,
  mark,
  marks,
  type Pen,
  type Point,
  segment,
  stroke,
} from "../../../../draw/pen.ts";
import { type Interval, type Plot, plot } from "../../../../draw/plot.ts";
import { colorBar } from "../../../../draw/raster.ts";
import { useGlide, useSession, useShared, useView } from "../../../../shell/hooks.ts";
import { counted, percent } from "../../../../ui/format.ts";
import { type Grid, rowOf } from "../../../../worker/protocol.ts";
import {
  cell,
  type Data,
  type Fit,
  focusOf,
  indices,
  type RbfFrame,
  role,
  rowOfStep,
  useFit,
  useProbe,
  useRbf,
} from "../../run.ts";
import { dragging, nearestPlace, pointAt, useClick, useOutput, widthDeed } from "../editing.tsx";
import { boundsOf, drawRows, pointSize, rowLegend, targetShading } from "../points.ts";
import { drawHeights, drawRegions } from "../surface.ts";

/** More rings than this would hide the data. */
const mostRings = 40;

interface Layout {
  axes: Plot;
  row(i: number): Point;
  center(j: number): Point;
  /** The pixels of one scaled unit, across and down. */
  unit: [number, number];
}

/** Scaled units for each unit of an axis. A projection is in scaled units already. */
function factorsOf(data: Data): number[] {
  return [0, 1].map((j) => (data.variances ? 1 : data.factors[j] || 1));
}

/** The data's range, widened within reason so that a unit's ring is round. */
function domainsOf(data: Data, width: number, height: number): Interval[] {
  const padding = data.total <= 12 ? 0.4 : 0.06;
  const factors = factorsOf(data);
  const spans = [0, 1].map((j) => boundsOf(data.planeBounds, j, padding));
  const density = spans.map(([low, high], j) => ((high - low) * factors[j]) / [width, height][j]);
  return spans.map(([low, high], j) => {
    const half =
      (Math.min(data.total <= 12 ? 2.5 : 1.5, Math.max(...density) / density[j]) * (high - low)) /
      2;
    return [(low + high) / 2 - half, (low + high) / 2 + half];
  });
}

function axisName(data: Data, j: number): string {
  return data.variances
    ? `axis ${j + 1} (${percent(data.variances[j])} of variance)`
    : data.names[j];
}

function drawRing(
  pen: Pen,
  at: Point,
  [across, down]: number[],
  lit: boolean,
  glow: boolean,
): void {
  if (!(across > 0 && across < 1e5 && down < 1e5)) return;
  const paint = lit ? "focus" : "unit";
  stroke(pen, { paint, width: lit ? 2 : 1, opacity: lit ? 1 : glow ? 0.55 : 0.3 }, (context) => {
    context.ellipse(at.x, at.y, across, down, 0, 0, 2 * Math.PI);
    // A fill that is wider than the picture would only tint it.
    if (!glow || across > pen.width) return;
    context.save();
    context.globalAlpha = lit ? 0.12 : 0.05;
    context.fillStyle = pen.colors[paint];
    context.fill();
    context.restore();
  });
}

/** Which rows belong to which center, a map's lattice, and the step's own construction lines. */
function drawTies(
  pen: Pen,
  { row, center, axes }: Layout,
  data: Data,
  frame: RbfFrame,
  fit?: Fit,
): void {
  const { event, edges = [] } = frame;
  if (event.kind === "assign" || event.kind === "move") {
    stroke(
      pen,
      { paint: "unit", width: 1, opacity: data.rows.length > 600 ? 0.12 : 0.28 },
      (context) => {
        fit?.owners?.forEach((owner, i) => {
          if (owner < 0 || data.roles[i] === role.heldOut) return;
          context.moveTo(row(i).x, row(i).y);
          context.lineTo(center(owner).x, center(owner).y);
        });
      },
    );
  }
  for (let i = 0; i < edges.length; i += 2)
    segment(pen, center(edges[i]), center(edges[i + 1]), { paint: "unit", opacity: 0.6 });
  if (event.kind === "width") {
    for (const other of event.neighbors ?? [])
      segment(pen, center(event.unit), center(other), { paint: "unit", width: 2, dash: [5, 3] });
  }
  if ("from" in event && !data.variances)
    arrow(pen, axes.at(event.from[0], event.from[1]), center(event.unit), {
      paint: "focus",
      width: 2,
    });
}

/** Two inputs with the network's surface, or the projection of more, with the centers and widths. */
export function Plane({ data }: { data: Data }): JSX.Element {
  const session = useSession();
  const { frame, recipe } = useRbf();
  const [fit, probe, output, click] = [useFit(), useProbe(), useOutput(data), useClick(data)];
  const held = useShared<number | undefined>("unit", undefined);
  const places = useGlide(frame.plane.values);
  const widths = useGlide(frame.widths);
  const secret = useSecret();
  const flat = !data.variances;
  const units = frame.centers.rows;

  // The surface covers whatever range the figure's size gives it. Gaussians are far cheaper than the rest.
  const area = useSignal<Interval[] | null>(null);
  const cheap =
    recipe.params.kernel === "gaussian" &&
    !recipe.params.normalized &&
    recipe.params.solver !== "average";
  const side = (cheap || units <= 50) && data.classes.length <= 12 ? 120 : 60;
  const range = area.value && {
    x: area.value[0],
    y: area.value[1],
    width: side * 1.25,
    height: side,
  };
  const surface = useView<Grid | null>(
    flat && range && !(secret && !frame.weights)
      ? { name: "surface", ...range, ...(data.classOf ? { ahead: true } : { output }) }
      : null,
  );

  const draw = (pen: Pen): Layout => {
    const bar = data.classOf ? 0 : pen.fontSize * 4.5;
    const [x, y] = domainsOf(
      data,
      pen.width - bar - pen.fontSize * 5,
      pen.height - pen.fontSize * 3.8,
    );
    if (String(area.peek()) !== String([x, y])) area.value = [x, y];
    const axes = plot(pen, {
      x: { domain: x, label: axisName(data, 0) },
      y: { domain: y, label: axisName(data, 1) },
      box: { x: 0, y: 0, width: pen.width - bar, height: pen.height },
      grid: flat && frame.weights ? "none" : "both",
    });
    const { box } = axes;
    const factors = factorsOf(data);
    const layout: Layout = {
      axes,
      row: (i) => axes.at(cell(data.plane, i, 0), cell(data.plane, i, 1)),
      center: (j) => axes.at(places[2 * j], places[2 * j + 1]),
      unit: [box.width / (x[1] - x[0]) / factors[0], box.height / (y[1] - y[0]) / factors[1]],
    };
    const shading = targetShading(data, output);
    if (bar) colorBar(pen, { x: pen.width - bar, y: box.y, width: 9, height: box.height }, shading);
    clipped(pen, box, () => {
      if (surface && data.classOf)
        drawRegions(pen, surface, data.classes.length, box, !frame.weights);
      else if (surface && frame.weights) drawHeights(pen, surface, box, shading);
      drawTies(pen, layout, data, frame, secret ? undefined : fit);
      const focus = held.value ?? focusOf(frame);
      for (const j of indices(units)) {
        const radii = layout.unit.map((pixels) => pixels * widths[j]);
        if (j === focus || (units <= mostRings && (flat || !frame.weights)))
          drawRing(pen, layout.center(j), radii, j === focus, !frame.weights);
      }
      drawRows(pen, data, fit, layout.row, output);
      drawCenters(pen, layout, focus);
      drawProbe(pen, layout);
    });
    pen.places = { item: layout.center, point: (at) => axes.at(at[0], at[1]) };
    return layout;
  };

  const drawCenters = (pen: Pen, { center }: Layout, focus?: number): void => {
    const onRows = recipe.params.centerMethod === "all" || data.total <= 30;
    const size = onRows
      ? pointSize(data) + (data.total <= 12 ? 6 : 2)
      : units > 100
        ? 2.5
        : units > mostRings
          ? 4
          : 5.5;
    if (onRows || units > 100)
      marks(pen, units, center, {
        paint: "unit",
        size,
        hollow: onRows,
        opacity: onRows && units > 12 ? 0.6 : 1,
      });
    else for (const j of indices(units)) mark(pen, center(j), { paint: "unit", size });
    if (focus !== undefined && focus < units && !onRows)
      mark(pen, center(focus), { paint: "focus", size: size + 1.5 });
  };

  const drawProbe = (pen: Pen, { axes, row }: Layout): void => {
    const at = probe.value ?? { row: rowOfStep(frame) ?? -1 };
    if ("input" in at && flat) mark(pen, axes.at(at.input[0], at.input[1]), { paint: "input" });
    else if ("row" in at && data.rows.includes(at.row))
      mark(pen, row(data.rows.indexOf(at.row)), { paint: "input" });
  };

  /** The width that would put unit j's ring through `at`. */
  const reach = ({ center, unit }: Layout, j: number, at: Point): number =>
    Math.hypot((at.x - center(j).x) / unit[0], (at.y - center(j).y) / unit[1]);
  const handleAt = (at: Point, layout: Layout): { unit: number; ring: boolean } | undefined => {
    const unit = nearestPlace(units, layout.center, at, 11);
    if (unit !== undefined) return { unit, ring: false };
    const near = (j: number): boolean =>
      Math.abs(reach(layout, j, at) - widths[j]) * layout.unit[0] < (j === held.peek() ? 8 : 3);
    const drawn = units <= mostRings ? indices(units) : [];
    const ring = [held.peek() ?? focusOf(frame) ?? -1, ...drawn].find(
      (j) => j >= 0 && j < units && near(j),
    );
    return ring === undefined || !flat ? undefined : { unit: ring, ring: true };
  };
  const tool = useShared("tool", 0);

  const hover = (at: Point | null, layout: Layout): string => {
    const inside = at && contains(layout.axes.box, at);
    const handle = inside ? handleAt(at, layout) : undefined;
    const shown = inside && !flat ? nearestPlace(data.rows.length, layout.row, at, 40) : undefined;
    held.value = handle?.unit;
    if (flat) probe.value = inside ? { input: pointAt(layout.axes, at) } : null;
    else probe.value = shown === undefined ? null : { row: data.rows[shown] };
    return !flat || !handle || tool.peek() ? "crosshair" : handle.ring ? "ew-resize" : "grab";
  };

  const grab = (from: Point, layout: Layout): Drag | undefined => {
    const handle = flat && !tool.peek() ? handleAt(from, layout) : undefined;
    if (!handle) return undefined;
    const { unit, ring } = handle;
    probe.value = null;
    return dragging(session, from, (at) =>
      ring
        ? widthDeed(unit, reach(layout, unit, at))
        : { kind: "moveCenter", unit, to: pointAt(layout.axes, at) },
    );
  };

  const sample = data.rows.length < data.total ? ` (${data.rows.length} of them drawn)` : "";
  return (
    <Figure<Layout>
      name={flat ? "Inputs and centers" : "Projection of the inputs and centers"}
      description={`${counted(data.total, "row")}${sample} and ${counted(units, "center")}${flat && frame.weights ? ", over the network's output" : ""}.`}
      legend={[
        ...rowLegend(data, fit),
        { label: "centers", paint: "unit" },
        ...(surface && data.classOf && !frame.weights
          ? [{ label: "if solved now", paint: "output", shape: "dashed" } as const]
          : []),
        ...(flat && frame.weights
          ? [
              {
                label: data.classOf ? "boundary" : "middle level",
                paint: "output",
                shape: "line",
              } as const,
            ]
          : []),
      ]}
      table={() => ({
        columns: ["center", ...data.names, "width"],
        rows: indices(units).map((j) => [j + 1, ...rowOf(frame.centers, j), frame.widths[j]]),
      })}
      draw={draw}
      hover={hover}
      grab={grab}
      click={(at, { axes, row }) => {
        if (flat && contains(axes.box, at))
          click(pointAt(axes, at), 0, nearestPlace(data.rows.length, row, at, 14));
      }}
    />
  );
}
