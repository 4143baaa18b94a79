import { bin } from "d3-array";
import type { JSX } from "preact";
import { cell, columnOf, indices } from "../../../../data/arrays.ts";
import { Figure } from "../../../../draw/Figure.tsx";
import { clipped, fillBox, mark, type Pen, polyline } from "../../../../draw/pen.ts";
import { plot } from "../../../../draw/plot.ts";
import { useView } from "../../../../shell/hooks.ts";
import { counted } from "../../../../ui/format.ts";
import { rowOf } from "../../../../worker/protocol.ts";
import { focusOf, useData, useRbf } from "../../run.ts";
import { boundsOf } from "../points.ts";

/** The rows' histogram under the mixture's Gaussians and their sum. */
export function Density(): JSX.Element | null {
  const data = useData();
  const { frame } = useRbf();
  const domain = data && boundsOf(data.planeBounds, 0, 0.04);
  const curves = useView("rbf", domain ? { name: "curves", x: domain, count: 300 } : null);
  if (!data || !domain) return null;
  const bins = bin().thresholds(40)(columnOf(data.plane));
  const width = (bins[1]?.x1 ?? 1) - (bins[1]?.x0 ?? 0);
  const heights = bins.map(({ length }) => length / data.rows.length / width);

  const draw = (pen: Pen): void => {
    const axes = plot(pen, {
      x: { domain, label: data.names[0] },
      y: { domain: [0, 1.2 * Math.max(...heights)], label: "density" },
    });
    clipped(pen, axes.box, () => {
      bins.forEach(({ x0 = 0, x1 = 0 }, i) => {
        const corner = axes.at(x0, heights[i]);
        fillBox(
          pen,
          { ...corner, width: axes.x(x1) - corner.x - 1, height: axes.y(0) - corner.y },
          "data",
          0.55,
        );
      });
      const { x = [], densities, density } = curves ?? {};
      if (!densities || !density) return;
      polyline(pen, x.length, (i) => axes.at(x[i], density[i]), {
        paint: "output",
        width: 6,
        opacity: 0.6,
      });
      for (const j of indices(densities.rows)) {
        polyline(pen, x.length, (i) => axes.at(x[i], rowOf(densities, j)[i]), {
          paint: j === focusOf(frame) && !pen.hidesStep ? "focus" : "unit",
          width: 1.75,
        });
      }
    });
    for (const j of indices(frame.centers.rows))
      mark(pen, axes.at(cell(frame.centers, j), 0), {
        paint: j === focusOf(frame) && !pen.hidesStep ? "focus" : "unit",
      });
  };
  return (
    <Figure
      name="Density"
      description={`A histogram of ${counted(data.rows.length, "point")}, under a mixture of ${counted(frame.centers.rows, "Gaussian")}.`}
      legend={[
        { label: "histogram", paint: "data", shape: "square" },
        { label: "Gaussians", paint: "unit", shape: "line" },
        { label: "their sum", paint: "output", shape: "line" },
      ]}
      draw={draw}
    />
  );
}
