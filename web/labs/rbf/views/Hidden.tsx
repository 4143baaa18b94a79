import type { JSX } from "preact";
import { cell, columnOf } from "../../../data/arrays.ts";
import { Figure } from "../../../draw/Figure.tsx";
import { nearestMark } from "../../../draw/gestures.ts";
import { clipped, mark, type Pen, type Point, segment } from "../../../draw/pen.ts";
import { extent, type Plot, plot } from "../../../draw/plot.ts";
import { useView } from "../../../shell/hooks.ts";
import { eventSubject } from "../../../worker/protocol.ts";
import { type Data, useFit, useProbe, useRbf } from "../run.ts";
import { useOutput } from "./editing.tsx";
import { drawRows, rowLegend } from "./points.ts";

const axisNames = {
  units: ["φ₁", "φ₂"],
  weights: ["activations along the weights", "their main other direction"],
  principal: ["principal axis 1 of the activations", "principal axis 2"],
};

function drawLine(pen: Pen, axes: Plot, [a, b, c]: Float64Array): void {
  const [from, to] =
    Math.abs(a) > Math.abs(b)
      ? axes.y.domain().map((y) => axes.at(-(b * y + c) / a, y))
      : axes.x.domain().map((x) => axes.at(x, -(a * x + c) / b));
  segment(pen, from, to, { paint: "output", width: 2.5 });
}

/** The rows as the output layer sees them, where the boundary is a straight line. */
export function Hidden({ data }: { data: Data }): JSX.Element {
  const { frame } = useRbf();
  const space = useView("rbf", { name: "hidden" });
  const [fit, probe, output] = [useFit(), useProbe(), useOutput(data)];
  const { event } = frame;
  const names = axisNames[space?.axes ?? (frame.centers.rows === 2 ? "units" : "principal")];
  // Worked by hand, the rows arrive one at a time.
  const last =
    event.kind === "hidden"
      ? event.row
      : event.kind === "width" && data.total <= 12
        ? -1
        : Infinity;
  const place = (axes: Plot, i: number): Point =>
    space && data.rows[i] <= last
      ? axes.at(cell(space.points, i, 0), cell(space.points, i, 1))
      : { x: -99, y: -99 };

  const draw = (pen: Pen): Plot => {
    const [x, y] = [0, 1].map((j) => ({
      domain: extent(space ? columnOf(space.points, j) : [0, 1], data.total <= 12 ? 0.35 : 0.06),
      label: names[j],
    }));
    const axes = plot(pen, { x, y, grid: "both" });
    clipped(pen, axes.box, () => {
      if (space?.line) drawLine(pen, axes, space.line);
      drawRows(pen, data, fit, (i) => place(axes, i), output);
      const row =
        probe.value && "row" in probe.value ? probe.value.row : (eventSubject(frame, "row") ?? -1);
      if (!pen.hidesStep && data.rows.includes(row))
        mark(pen, place(axes, data.rows.indexOf(row)), { paint: "input" });
    });
    return axes;
  };
  return (
    <Figure<Plot>
      name="Hidden space"
      description={
        space
          ? `The rows, placed by their activations${space.line ? ", and the straight line that the output layer draws between them" : ""}.`
          : "Empty until the units have widths."
      }
      legend={[
        ...rowLegend(data, fit),
        space
          ? {
              label: space.line ? "the same boundary, in hidden space" : "hidden space",
              paint: space.line ? "output" : "muted",
              shape: space.line ? "line" : "circle",
            }
          : { label: "hidden space: empty until the units have widths", paint: "muted" },
      ]}
      draw={draw}
      hover={(at, axes) => {
        const shown = nearestMark(data.rows.length, (i) => place(axes, i), at, 40);
        probe.value = shown === null ? null : { row: data.rows[shown] };
      }}
    />
  );
}
