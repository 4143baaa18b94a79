import { indices } from "../../../../data/arrays.ts";
import { type Gestures, nearestMark } from "../../../../draw/gestures.ts";
import { contains, type Point } from "../../../../draw/pen.ts";
import { useSession, useShared } from "../../../../shell/hooks.ts";
import { type Data, focusOf, useProbe, useRbf } from "../../run.ts";
import { dragging, pointAt, useClick, useHeldUnit, widthEdit } from "../editing.tsx";
import { mostRings, type PlanePlaces } from "./draw.ts";

/** Pointing follows an input or a row. With two inputs, centers and rings can be dragged. */
export function usePlaneGestures(data: Data): Gestures<PlanePlaces> {
  const session = useSession();
  const { frame } = useRbf();
  const [probe, held, click] = [useProbe(), useHeldUnit(), useClick(data)];
  const tool = useShared("tool", 0);
  const [flat, units] = [!data.variances, frame.centers.rows];

  /** The width that would put unit j's ring through `at`. */
  const reach = ({ center, unit }: PlanePlaces, j: number, at: Point): number =>
    Math.hypot((at.x - center(j).x) / unit[0], (at.y - center(j).y) / unit[1]);
  const handleAt = (
    at: Point,
    layout: PlanePlaces,
  ): { unit: number; ring: boolean } | undefined => {
    const unit = nearestMark(units, layout.center, at, 11);
    if (unit !== null) return { unit, ring: false };
    const near = (j: number): boolean =>
      Math.abs(reach(layout, j, at) - layout.widths[j]) * layout.unit[0] <
      (j === held.peek() ? 8 : 3);
    const rings = [held.peek() ?? focusOf(frame) ?? -1, ...indices(units <= mostRings ? units : 0)];
    const ring = rings.find((j) => j >= 0 && j < units && near(j));
    return ring === undefined || !flat ? undefined : { unit: ring, ring: true };
  };

  return {
    hover(at, layout) {
      const inside = at && contains(layout.axes.box, at);
      const handle = inside ? handleAt(at, layout) : undefined;
      const shown = inside && !flat ? nearestMark(data.rows.length, layout.row, at, 40) : null;
      held.value = handle?.unit;
      if (flat) probe.value = inside ? { input: pointAt(layout.axes, at) } : null;
      else probe.value = shown === null ? null : { row: data.rows[shown] };
      return !flat || !handle || tool.peek() ? "crosshair" : handle.ring ? "ew-resize" : "grab";
    },
    grab(from, layout) {
      const handle = flat && !tool.peek() ? handleAt(from, layout) : undefined;
      if (!handle) return undefined;
      const { unit, ring } = handle;
      probe.value = null;
      return dragging(session, from, (at) =>
        ring
          ? widthEdit(unit, reach(layout, unit, at))
          : { kind: "moveCenter", unit, to: pointAt(layout.axes, at) },
      );
    },
    click(at, { axes, row }) {
      if (flat && contains(axes.box, at))
        click(pointAt(axes, at), 0, nearestMark(data.rows.length, row, at, 14));
    },
  };
}
