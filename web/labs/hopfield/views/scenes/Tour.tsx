import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Types } from "../../../../../wasm/library/generated/networks/hopfield-tsp.ts";
import { columnOf, rowsOf } from "../../../../data/arrays.ts";
import { Figure } from "../../../../draw/Figure.tsx";
import { type Drag, nearestMark } from "../../../../draw/gestures.ts";
import {
  clamped,
  fitted,
  heading,
  label,
  mark,
  middle,
  nameBeside,
  type Pen,
  type Point,
  polyline,
  segment,
  strokeBox,
  textWidth,
} from "../../../../draw/pen.ts";
import { extent, type Interval, type Plot, plot } from "../../../../draw/plot.ts";
import { cellBox, colorBar, heatMap } from "../../../../draw/raster.ts";
import { useSession, useShown, useView } from "../../../../shell/hooks.ts";
import type { Shown } from "../../../../shell/lab.ts";
import { Button } from "../../../../ui/Button.tsx";
import { counted, number } from "../../../../ui/format.ts";
import type { Grid } from "../../../../worker/protocol.ts";
import { cityName } from "../../explain/tour.ts";
import { changeData, type TourFrame } from "../../run.ts";
import { ringNeuron, stateTable } from "../outputs.ts";

export function bounds(plane: Grid, padding: number): [Interval, Interval] {
  return [extent(columnOf(plane, 0), padding), extent(columnOf(plane, 1), padding)];
}

/** The cities at `places`, joined by the tour, or by each leg as strongly as the outputs have it. */
export function drawTour(pen: Pen, shown: Shown<TourFrame>, places: Point[], named = true): void {
  const { links, tour, event } = shown.frame;
  const n = places.length;
  if (tour) polyline(pen, n + 1, (i) => places[tour[i % n]], { paint: "output", width: 3.5 });
  for (let a = 0; a < n && !tour; a++) {
    for (let b = 0; b < a; b++) {
      const strength = Math.min(1, links.values[a * n + b]);
      if (strength > (n > 26 ? 0.06 : 0.02))
        segment(pen, places[a], places[b], {
          paint: "output",
          width: 1 + 3 * strength,
          opacity: Math.min(1, 1.8 * strength),
        });
    }
  }
  places.forEach((at, city) => {
    mark(pen, at, {
      paint: city === event?.city && !tour && !pen.hidesStep ? "focus" : "input",
      shape: "circle",
      size: n > 26 ? 4 : 6,
    });
    const name = cityName(shown, city);
    const crowded = at.x + 9 + textWidth(pen, name, { bold: true }) > pen.width;
    if (named && n <= 26) nameBeside(pen, name, at, crowded, 80);
  });
}

function CityMap({ map }: { map: Types["views"]["map"] }): JSX.Element {
  const session = useSession();
  const shown = useShown<TourFrame>();
  const { tour, length } = shown.frame;
  const points = rowsOf(map.plane);
  const n = points.length;
  // The axes hold still under a drag.
  const held = useRef<[Interval, Interval] | null>(null);
  const [x, y] = held.current ?? bounds(map.plane, 0.09);
  const { metric } = shown.data;
  const movable = metric !== "GEO" && metric !== "globe";

  const [across, up] = metric === "globe" ? ["km east", "km north"] : [];
  const draw = (pen: Pen): Plot => {
    const axes = plot(pen, {
      x: { domain: x, label: across },
      y: { domain: y, label: up },
      equal: true,
      grid: "none",
    });
    const places = points.map((point) => axes.at(point[0], point[1]));
    drawTour(pen, shown, places);
    return axes;
  };
  const cityAt = (at: Point | null, axes: Plot): number => {
    const place = (city: number): Point => axes.at(points[city][0], points[city][1]);
    return movable ? (nearestMark(n, place, at, 18) ?? -1) : -1;
  };
  const grab = (at: Point, axes: Plot): Drag | undefined => {
    const city = cityAt(at, axes);
    if (city < 0) return undefined;
    held.current = [x, y];
    const gesture = {};
    return (to, done) => {
      if (done) held.current = null;
      if (to === at || (shown.title !== undefined && !done)) return;
      const cities = points.with(city, axes.invert(clamped(to, axes.box)));
      changeData(
        session,
        shown,
        { data: { cities, generator: undefined, count: undefined } },
        { gesture },
      );
    };
  };

  return (
    <Figure<Plot>
      name="Map of the cities"
      description={`${counted(n, "city", "cities")}. ${tour ? `The tour ${Array.from(tour, (city) => cityName(shown, city)).join(", ")} has length ${number(length, 4)}.` : "The outputs are no valid tour."}`}
      table={() => ({
        columns: ["city", ...(movable ? ["x", "y"] : ["latitude", "longitude"]), "position"],
        rows: rowsOf(map.cities).map((point, city) => [
          cityName(shown, city),
          ...point,
          tour ? tour.indexOf(city) + 1 : null,
        ]),
      })}
      legend={[
        { label: movable ? "city (drag it)" : "city", paint: "input", shape: "circle" },
        { label: "leg, as sure as the network is", paint: "output", shape: "line" },
      ]}
      draw={draw}
      hover={(at, axes) => (cityAt(at, axes) < 0 ? "" : "grab")}
      grab={grab}
    />
  );
}

function OutputMatrix(): JSX.Element {
  const shown = useShown<TourFrame>();
  const { outputs, perCity, perPosition, event, status } = shown.frame;
  const n = outputs.rows;
  const shading = { ramp: "sequential", domain: [0, 1] } as const;
  const draw = (pen: Pen): void => {
    const line = pen.fontSize * 1.5;
    const margin = shown.data.names ? Math.min(line * 3.6, pen.width / 3) : line * 1.6;
    const box = fitted(
      {
        x: margin,
        y: line * 1.5,
        width: pen.width - margin - line * 0.8,
        height: pen.height - line * 5.6,
      },
      1,
    );
    heatMap(pen, outputs, box, { ...shading, gaps: true });
    strokeBox(pen, box, { paint: "edge", width: 1 });
    heading(pen, pen.width < 220 ? "Outputs" : "Outputs: city by position", box, { paint: "ink" });
    const bottom = box.y + box.height;
    const every = Math.ceil((line * 0.8 * n) / box.width);
    for (let i = 0; i < n; i++) {
      const at = middle(cellBox(outputs, box, i * n + i));
      if (i % every === 0)
        label(
          pen,
          cityName(shown, i),
          { x: box.x - 4, y: at.y },
          { align: "right", maxWidth: margin - 4 },
        );
      if (i % (every * (n > 9 ? 2 : 1)) === 0)
        label(pen, String(i + 1), { x: at.x, y: bottom + 4 }, { baseline: "top" });
      if (status === "running") continue;
      const fault = { paint: "error", width: 2 } as const;
      if (perCity[i] !== 1)
        strokeBox(pen, { ...cellBox(outputs, box, i * n), width: box.width }, fault);
      if (perPosition[i] !== 1)
        strokeBox(pen, { ...cellBox(outputs, box, i), height: box.height }, fault);
    }
    label(
      pen,
      "position in the tour",
      { x: middle(box).x, y: bottom + line * 1.1 },
      { baseline: "top" },
    );
    colorBar(pen, { x: box.x, y: bottom + line * 2.4, width: box.width, height: 6 }, shading, [
      "off",
      "on",
    ]);
    if (event && status === "running")
      ringNeuron(pen, outputs, box, event.city * n + event.position);
  };
  const placed = perCity.filter((count) => count === 1).length;
  return (
    <Figure
      name="City-by-position matrix"
      description={`${placed} of ${n} cities hold exactly one position.`}
      table={() => stateTable(outputs)}
      draw={draw}
    />
  );
}

export function useMap(): Types["views"]["map"] | undefined {
  const map = useView("hopfield-tsp", { name: "map" }, "run");
  return map?.plane.rows === useShown<TourFrame>().frame.perCity.length ? map : undefined;
}

export function TourStage(): JSX.Element {
  const map = useMap();
  return (
    <div class="split">
      <div class="pane" style={{ flexGrow: 1.5 }}>
        {map && <CityMap map={map} />}
      </div>
      <div class="pane">
        <OutputMatrix />
      </div>
    </div>
  );
}

/** Once a city has been dragged the map is typed data, and this brings the generator back. */
export function TourTools(): JSX.Element | null {
  const session = useSession();
  const { recipe, frame, title } = useShown<TourFrame>();
  if (recipe.data.generator || title !== undefined) return null;
  const scatter = (): void =>
    session.change({
      data: { cities: undefined, generator: "cities", count: frame.perCity.length },
    });
  return <Button onClick={scatter}>Scatter the cities again</Button>;
}
