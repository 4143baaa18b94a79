import { type Gestures, nearestMark } from "../../../../draw/gestures.ts";
import { contains, type Point } from "../../../../draw/pen.ts";
import { useSession, useShared } from "../../../../shell/hooks.ts";
import { type Data, focusOf, useProbe, useRbf } from "../../run.ts";
import { dragging, pointAt, useClick, useHeldUnit, widthEdit } from "../editing.tsx";
import type { CurvePlaces } from "./draw.ts";

type Handle = { unit: number; part: "center" | "edge" | "bar" };

/** Pointing follows an input, a drag on the rail moves a center or a width, and a click edits. */
export function useCurveGestures(data: Data): Gestures<CurvePlaces> {
  const session = useSession();
  const { frame } = useRbf();
  const [probe, held, click] = [useProbe(), useHeldUnit(), useClick(data)];
  const tool = useShared("tool", 0);

  /** A unit stays picked while the pointer is on its bar, so that the ends can be reached. */
  const handleAt = (at: Point, { rail, center, edge }: CurvePlaces): Handle | undefined => {
    if (Math.abs(at.y - rail) > 14) return undefined;
    const picked = held.peek() ?? focusOf(frame);
    const ends = picked === undefined ? [] : [edge(picked, -1).x, edge(picked, 1).x];
    if (picked !== undefined && ends.some((x) => Math.abs(x - at.x) < 7))
      return { unit: picked, part: "edge" };
    const unit = nearestMark(frame.centers.rows, center, { x: at.x, y: rail }, 8);
    if (unit !== null) return { unit, part: "center" };
    const onBar = picked !== undefined && at.x > ends[0] && at.x < ends[1];
    return onBar ? { unit: picked, part: "bar" } : undefined;
  };

  return {
    hover(at, layout) {
      const { axes } = layout;
      const handle = at ? handleAt(at, layout) : undefined;
      held.value = handle?.unit;
      probe.value =
        at && !handle && contains(axes.box, at) ? { input: [pointAt(axes, at)[0]] } : null;
      return { center: "grab", edge: "ew-resize", bar: "crosshair" }[handle?.part ?? "bar"];
    },
    grab(from, layout) {
      const handle = handleAt(from, layout);
      if (!handle || handle.part === "bar" || tool.peek()) return undefined;
      const { unit, part } = handle;
      return dragging(session, from, (at) => {
        const [x] = pointAt(layout.axes, at);
        return part === "edge"
          ? widthEdit(unit, layout.widthTo(unit, x))
          : { kind: "moveCenter", unit, to: [x] };
      });
    },
    click(at, { axes, row }) {
      const [x, y] = pointAt(axes, at);
      if (contains(axes.box, at)) click([x], y, nearestMark(data.rows.length, row, at, 14));
    },
  };
}
