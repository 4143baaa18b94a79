import type { JSX } from "preact";
import { cell, indices } from "../../../../data/arrays.ts";
import { Figure } from "../../../../draw/Figure.tsx";
import { TextTable } from "../../../../draw/Numbers.tsx";
import { clipped, label, marks, type Pen } from "../../../../draw/pen.ts";
import { plot } from "../../../../draw/plot.ts";
import { colorBar, type Shading } from "../../../../draw/raster.ts";
import { useDisplaySetting, useJobs, useView } from "../../../../shell/hooks.ts";
import { number, percent } from "../../../../ui/format.ts";
import { Slider } from "../../../../ui/Slider.tsx";
import {
  type Frame,
  type Grid,
  type Job,
  makeRecipe,
  type Networks,
  type PageRecipe,
  viewsOf,
} from "../../../../worker/protocol.ts";
import { type Data, unitCount, useData, useRbf } from "../../run.ts";
import { drawHeights, drawRegions } from "../surface.ts";

/** Well beyond the moons, to show what happens far from the data. */
const area = { name: "surface", x: [-4.5, 5.5], y: [-2.25, 2.75], width: 120, height: 60 } as const;
const places = indices(50_000).flatMap((i) => [
  (i % 250) / 62 - 1.5,
  Math.floor(i / 250) / 100 - 0.75,
]);
const probes: Grid = { rows: places.length / 2, columns: 2, values: Float64Array.from(places) };

function perceptron({ seed, data, params }: PageRecipe, units: number): PageRecipe {
  const { scaling, testFraction } = params;
  return makeRecipe("rbf-mlp", data, { units, scaling, testFraction, epochs: 100 }, seed);
}

interface PanelProps {
  name: string;
  data: Data;
  surface?: Grid;
  /** For a hidden unit's response; without it, class regions. */
  shading?: Shading;
}

function Panel({ name, data, surface, shading }: PanelProps): JSX.Element {
  const draw = (pen: Pen): void => {
    const [top, bar] = [pen.fontSize * 1.2, pen.fontSize * 2.6];
    const axes = plot(pen, {
      x: { domain: area.x },
      y: { domain: area.y },
      box: { x: 0, y: top, width: pen.width - bar, height: pen.height - top },
      grid: "none",
    });
    const { box } = axes;
    label(
      pen,
      name,
      { x: box.x, y: 0 },
      { align: "left", baseline: "top", paint: "ink", bold: true },
    );
    clipped(pen, box, () => {
      const ready = surface && !Number.isNaN(surface.values[0]);
      if (ready && shading) drawHeights(pen, surface, box, shading);
      else if (ready) drawRegions(pen, surface, data.classes.length, box);
      else label(pen, "Press Play", { x: box.x + box.width / 2, y: box.y + pen.fontSize });
      for (const paint of indices(data.classes.length)) {
        const place = (i: number) =>
          data.classOf?.[i] === paint
            ? axes.at(cell(data.plane, i, 0), cell(data.plane, i, 1))
            : null;
        marks(pen, data.rows.length, place, { paint, size: 1.5 });
      }
    });
    if (shading)
      colorBar(pen, { x: pen.width - bar - 4, y: box.y, width: 8, height: box.height }, shading);
  };
  return (
    <Figure
      name={name}
      description={
        shading
          ? "The unit's response over the plane."
          : "The class answered over the plane, in deeper color where the network is surer."
      }
      draw={draw}
    />
  );
}

/** Both networks on the same rows, with as many hidden units. The times are this machine's own. */
export function Versus(): JSX.Element | null {
  const { recipe } = useRbf();
  const data = useData();
  const units = unitCount(useRbf());
  const [chosen, choose] = useDisplaySetting<number>("unit", 1);
  const unit = Math.max(1, Math.min(units, Math.round(chosen) || 1)) - 1;
  const regions = useView("rbf", area);
  const response = useView("rbf", { ...area, unit });
  const [other] = useJobs(
    () => [
      {
        recipe: perceptron(recipe, units),
        views: [area, ...indices(Math.min(units, 100)).map((j) => ({ ...area, unit: j }))],
      },
    ],
    [recipe],
  );
  // A worker's first run is slowed by compiling, so each is run a few times and the best counts.
  const timed = useJobs<Frame & Partial<Networks["rbf-mlp"]["frame"]>>(
    () =>
      indices(12).map(
        (i): Job =>
          i % 2
            ? { recipe: perceptron(recipe, units), predict: probes }
            : { recipe, predict: probes, views: [{ name: "fit" }] },
      ),
    [recipe],
  );
  if (!data) return null;
  const row = (name: string, parity: number): string[] => {
    const runs = timed.filter((_, i) => i % 2 === parity).filter((run) => !!run);
    const best = (key: "train" | "predict"): string =>
      runs.length ? `${number(Math.min(...runs.map((run) => run.milliseconds[key])), 2)} ms` : "…";
    const scores = parity ? runs[0]?.frame : viewsOf("rbf", "fit", runs[0]).at(0);
    return [
      name,
      best("train"),
      best("predict"),
      percent(scores?.heldOut?.accuracy ?? Number.NaN, 1),
    ];
  };
  return (
    <>
      <div class="if-roomy">
        <div class="split">
          <Panel
            name={`RBF unit ${unit + 1}`}
            data={data}
            surface={response}
            shading={{ ramp: "sequential", domain: [0, 1] }}
          />
          <Panel
            name={`Perceptron unit ${unit + 1}`}
            data={data}
            surface={viewsOf("rbf-mlp", "surface", other)[1 + unit]}
            shading={{ ramp: "diverging", domain: [-1, 1] }}
          />
        </div>
      </div>
      <div class="split">
        <Panel name="RBF network's answer" data={data} surface={regions} />
        <Panel
          name="Perceptron's answer"
          data={data}
          surface={viewsOf("rbf-mlp", "surface", other)[0]}
        />
      </div>
      <div class="row" style={{ justifyContent: "space-between", fontSize: "0.8125rem" }}>
        <div class="if-roomy">
          <Slider
            label="Unit shown"
            whole
            min={1}
            max={Math.max(2, Math.min(units, 100))}
            value={unit + 1}
            onChange={choose}
          />
        </div>
        <TextTable
          name="Costs on this machine, and held-out accuracy"
          columns={["On this machine", "training", `${number(probes.rows)} answers`, "accuracy"]}
          rows={[row("RBF network", 0), row("MLP, 100 epochs", 1)]}
        />
      </div>
    </>
  );
}
