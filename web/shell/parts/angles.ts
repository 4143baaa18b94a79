import type { Drag } from "../../draw/gestures.ts";
import type { Point } from "../../draw/pen.ts";
import type { Angles } from "../../draw/terrain/camera.ts";
import { useDisplaySetting, useSession } from "../hooks.ts";

export interface Turning {
  angles: Angles;
  /** For a figure's `grab`, once nothing else has taken the press. */
  grab(from: Point): Drag;
  /** For a figure's `turn`. */
  turn(by: Point): void;
}

/** The angles from which a surface is seen. They go into the link. */
export function useTurning(initial: Angles): Turning {
  const session = useSession();
  const [[turn], [tilt]] = [
    useDisplaySetting("yaw", initial.turn),
    useDisplaySetting("pitch", initial.tilt),
  ];
  const raised = (degrees: number): number => Math.round(Math.max(12, Math.min(80, degrees)));
  const turnBy = ({ x, y }: Point): void =>
    session.setDisplay({ yaw: Math.round(turn - x / 3) % 360, pitch: raised(tilt + y / 4) });
  return {
    angles: { turn, tilt: raised(tilt) },
    grab: (from) => (to) => turnBy({ x: to.x - from.x, y: to.y - from.y }),
    turn: turnBy,
  };
}
