import type { JSX } from "preact";
import type {
  MeasuredTour,
  Types,
} from "../../../../../wasm/library/generated/networks/hopfield-tsp.ts";
import { rowsOf } from "../../../../data/arrays.ts";
import { Figure } from "../../../../draw/Figure.tsx";
import type { Paint } from "../../../../draw/palette.ts";
import { fitted, label, marks, type Pen, type Point, polyline } from "../../../../draw/pen.ts";
import { useJobs, useShown } from "../../../../shell/hooks.ts";
import { TraceChart } from "../../../../shell/parts/TraceChart.tsx";
import { Card } from "../../../../ui/Card.tsx";
import { number } from "../../../../ui/format.ts";
import type { Frame, Job } from "../../../../worker/protocol.ts";
import { viewsOf } from "../../../../worker/protocol.ts";
import type { TourFrame } from "../../run.ts";
import { bounds, useMap } from "./Tour.tsx";

interface Entry {
  name: string;
  paint: Paint;
  found?: Partial<MeasuredTour> | null;
  /** Said in place of a length. */
  lacking: string;
}

/** The network's tour beside the other methods' tours of the same cities. */
function TourComparison({ map }: { map: Types["views"]["map"] }): JSX.Element {
  const { recipe, data, frame } = useShown<TourFrame>();
  const jobs = (): Job[] => {
    const cities = {
      ...recipe,
      data: { cities: rowsOf(map.cities), metric: data.metric },
      params: {},
      auto: [],
    };
    return [
      { recipe: cities, target: 0, views: [{ name: "baselines" }] },
      { recipe: { ...cities, network: "som" } },
    ];
  };
  const [exact, ring] = useJobs<Frame & Partial<MeasuredTour>>(jobs, [
    map.cities.values.join(),
    recipe.seed,
    data.metric,
  ]);
  const baselines = viewsOf("hopfield-tsp", "baselines", exact).at(0);
  const own = frame.tour && { tour: frame.tour, length: frame.length };
  const entries: Entry[] = [
    {
      name: "Hopfield",
      paint: "output",
      found: own,
      lacking: frame.status === "running" ? "not yet" : "no tour",
    },
    {
      name: "Optimum",
      paint: "bias",
      found: baselines?.optimum,
      lacking: baselines ? "unknown" : "…",
    },
    { name: "2-opt", paint: "bias", found: baselines?.twoOpt, lacking: "…" },
    { name: "Kohonen", paint: "unit", found: ring?.frame, lacking: "…" },
  ];
  const said = ({ found, lacking }: Entry): string => (found ? number(found.length, 4) : lacking);
  const points = rowsOf(map.plane);
  const [x, y] = bounds(map.plane, 0.06);
  const draw = (pen: Pen): void => {
    const [width, line] = [pen.width / entries.length, pen.fontSize * 1.4];
    entries.forEach((entry, e) => {
      const box = fitted(
        { x: e * width + 3, y: line, width: width - 6, height: pen.height - 2.1 * line },
        (x[1] - x[0]) / (y[1] - y[0]),
      );
      const at = (city: number): Point => ({
        x: box.x + (box.width * (points[city][0] - x[0])) / (x[1] - x[0]),
        y: box.y + (box.height * (y[1] - points[city][1])) / (y[1] - y[0]),
      });
      const tour = entry.found?.tour;
      if (tour)
        polyline(pen, tour.length + 1, (i) => at(tour[i % tour.length]), { paint: entry.paint });
      marks(pen, points.length, at, { paint: "muted", size: 1.5 });
      const center = (e + 0.5) * width;
      label(
        pen,
        entry.name,
        { x: center, y: 0 },
        { baseline: "top", paint: entry.paint, bold: true },
      );
      label(pen, said(entry), { x: center, y: pen.height }, { baseline: "bottom", paint: "ink" });
    });
  };
  return (
    <Figure
      name="Tour lengths"
      description={`${entries.map((entry) => `${entry.name}: ${said(entry)}`).join("; ")}.`}
      height={104}
      draw={draw}
    />
  );
}

export function TourSide(): JSX.Element {
  const map = useMap();
  return (
    <>
      <Card title="Tour lengths">{map && <TourComparison map={map} />}</Card>
      <Card grow={1}>
        <TraceChart
          name="Energy"
          curves={[{ key: "energy", label: "energy", paint: "ink" }]}
          y={{ label: "energy" }}
        />
      </Card>
    </>
  );
}
