import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Figure } from "../../draw/Figure.tsx";
import type { Drag } from "../../draw/gestures.ts";
import type { LegendEntry } from "../../draw/legend.tsx";
import {
  clipped,
  fitted,
  marks,
  type Pen,
  type Point,
  strokeBox,
  wholeBox,
} from "../../draw/pen.ts";
import { type Plot, plot } from "../../draw/plot.ts";
import { useDisplaySetting, useSession, useShown } from "../../shell/hooks.ts";
import { Button } from "../../ui/Button.tsx";
import { Segmented } from "../../ui/Choices.tsx";
import { counted } from "../../ui/format.ts";
import { until } from "../../ui/tasks.ts";
import { brushRadius, onStage, side, stroked } from "./spray.ts";

interface Dot {
  at: number[];
  label?: string;
}

interface PointPainterProps {
  /** The classes to paint with, if the network takes labels. */
  classes?: string[];
  legend?: LegendEntry[];
  /** The network, behind the points or in front of them. */
  drawUnder?(pen: Pen, axes: Plot): void;
  drawOver?(pen: Pen, axes: Plot): void;
}

const eraser = "Erase";
const mostDots = 5000;

/** A stage to paint points on. Each stroke becomes the recipe's data, and the run goes to its end. */
export function PointPainter({
  classes,
  legend = [],
  drawUnder,
  drawOver,
}: PointPainterProps): JSX.Element {
  const session = useSession();
  const { data, scene } = useShown();
  const brushes = classes ?? ["Paint"];
  const [tool, setTool] = useState(brushes[0]);
  // The stroke under way, until the run has it.
  const [stroke, setStroke] = useState<Dot[] | null>(null);
  const [empty] = useDisplaySetting<boolean>("empty", false);
  const labels = data.labels as string[] | undefined;
  const committed = (): Dot[] =>
    (data.inputs as number[][]).map((at, i) => ({ at, label: labels?.[i] }));
  const dots = stroke ?? (empty ? [] : committed());

  const commit = (all: Dot[]): void => {
    // A recipe cannot be empty. So an empty stage hides the scene's own points, and its run.
    const inputs = all.map(({ at }) => at);
    const painted =
      all.length > 0
        ? { inputs, labels: classes && all.map(({ label }) => label) }
        : scene.recipe.data;
    session.playback.pause();
    session.change(
      { data: painted, edits: [], display: { empty: all.length === 0 } },
      { to: all.length > 0 ? Infinity : 0 },
    );
    void until(() => !session.runner.opening.value).then(() =>
      setStroke((now) => (now === all ? null : now)),
    );
  };

  const grab = (start: Point, axes: Plot): Drag => {
    let [now, last] = [dots, axes.invert(start)];
    const add = (places: number[][]): void => {
      now = [...now, ...places.map((at) => ({ at, label: classes && tool }))].slice(0, mostDots);
    };
    const drag: Drag = (pixel, done) => {
      const [x, y] = axes.invert(pixel);
      const places = tool === eraser ? [] : stroked([...last, x, y], now.length);
      if (tool === eraser)
        now = now.filter(({ at }) => Math.hypot(at[0] - x, at[1] - y) > 1.5 * brushRadius);
      if (places.length > 0) last = [x, y];
      add(places);
      setStroke(now);
      if (done) commit(now);
    };
    session.playback.pause();
    if (tool !== eraser) add([last.map(onStage)]);
    drag(start, false);
    return drag;
  };

  const draw = (pen: Pen): Plot => {
    const axis = (label: string) => ({ domain: [0, side] as const, label });
    const axes = plot(pen, {
      x: axis("x1"),
      y: axis("x2"),
      box: fitted(wholeBox(pen), 1.02),
      grid: "none",
    });
    const learned = dots.length > 0;
    if (learned) clipped(pen, axes.box, () => drawUnder?.(pen, axes));
    strokeBox(pen, axes.box, { paint: "edge", width: 1 });
    for (const [k, brush] of brushes.entries()) {
      const place = (i: number): Point | null =>
        (dots[i].label ?? brush) === brush ? axes.at(dots[i].at[0], dots[i].at[1]) : null;
      marks(pen, dots.length, place, { paint: classes ? k : "data", size: 3 });
    }
    if (learned) clipped(pen, axes.box, () => drawOver?.(pen, axes));
    return axes;
  };

  return (
    <>
      <Figure<Plot>
        name="Painted points"
        description={`${counted(dots.length, "painted point")}, with what the network makes of them.`}
        legend={[...(classes ?? []).map((label, k) => ({ label, paint: k })), ...legend]}
        table={() => ({
          columns: ["x1", "x2", ...(classes ? ["class"] : [])],
          rows: dots.map(({ at, label }) => (label ? [...at, label] : at)),
        })}
        draw={draw}
        hover={() => "crosshair"}
        grab={grab}
      />
      <div class="row">
        <Segmented name="Brush" options={[...brushes, eraser]} value={tool} onChange={setTool} />
        <Button onClick={() => dots.length > 0 && commit([])}>Clear</Button>
        <p class="hint">
          {counted(dots.length, "point")}
          {dots.length === mostDots && ", the most that can be painted"}
        </p>
      </div>
    </>
  );
}
