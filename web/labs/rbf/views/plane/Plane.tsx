import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { compact, indices } from "../../../../data/arrays.ts";
import { Figure } from "../../../../draw/Figure.tsx";
import type { LegendEntry } from "../../../../draw/legend.tsx";
import { useAnswerHidden } from "../../../../draw/overlay.tsx";
import type { Pen } from "../../../../draw/pen.ts";
import type { Interval } from "../../../../draw/plot.ts";
import { useView } from "../../../../shell/hooks.ts";
import { counted } from "../../../../ui/format.ts";
import { rowOf } from "../../../../worker/protocol.ts";
import { type Data, useFit, useRbf } from "../../run.ts";
import { useOutput } from "../editing.tsx";
import { rowLegend } from "../points.ts";
import { useUnitState } from "../units.ts";
import { drawPlane, type PlanePlaces } from "./draw.ts";
import { usePlaneGestures } from "./gestures.ts";

/** Two inputs with the network's surface, or the projection of more, with the centers and widths. */
export function Plane({ data }: { data: Data }): JSX.Element {
  const { frame, recipe } = useRbf();
  const [fit, output, state] = [useFit(), useOutput(data), useUnitState(data)];
  const answerHidden = useAnswerHidden();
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
  const surface = useView(
    "rbf",
    flat && range && !(answerHidden && !frame.weights)
      ? { name: "surface", ...range, ...(data.classOf ? { ahead: true } : { output }) }
      : null,
  );

  const onRows = recipe.params.centerMethod === "all" || data.total <= 30;
  const draw = (pen: Pen): PlanePlaces => {
    const layout = drawPlane(pen, {
      ...state(),
      ...(pen.hidesStep && { focus: undefined }),
      fit,
      surface,
      onRows,
      hidesOwners: answerHidden,
    });
    if (String(area.peek()) !== String(layout.domains)) area.value = layout.domains;
    return layout;
  };

  const ahead = surface && data.classOf && !frame.weights;
  const line = data.classOf ? "boundary" : "middle level";
  const legend = compact<LegendEntry>(
    ...rowLegend(data, fit),
    { label: "centers", paint: "unit" },
    ahead && { label: "if solved now", paint: "output", shape: "dashed" },
    flat && frame.weights && { label: line, paint: "output", shape: "line" },
  );
  const sample = data.rows.length < data.total ? ` (${data.rows.length} of them drawn)` : "";
  return (
    <Figure<PlanePlaces>
      name={flat ? "Inputs and centers" : "Projection of the inputs and centers"}
      description={`${counted(data.total, "row")}${sample} and ${counted(units, "center")}${flat && frame.weights ? ", over the network's output" : ""}.`}
      legend={legend}
      table={() => ({
        columns: ["center", ...data.names, "width"],
        rows: indices(units).map((j) => [j + 1, ...rowOf(frame.centers, j), frame.widths[j]]),
      })}
      draw={draw}
      {...usePlaneGestures(data)}
    />
  );
}
