import { useGlide } from "../../../shell/hooks.ts";
import { eventSubject } from "../../../worker/protocol.ts";
import { type Data, focusOf, type Probe, type RbfFrame, useProbe, useRbf } from "../run.ts";
import { useHeldUnit, useOutput } from "./editing.tsx";

/** What both the curve and the plane draw from. */
export interface UnitState {
  data: Data;
  frame: RbfFrame;
  output: number;
  /** The centers in the data's plane, and the widths, as they glide. */
  places: ArrayLike<number>;
  widths: ArrayLike<number>;
  /** The unit under the pointer, or else the step's own. */
  focus?: number;
  /** The input under the pointer, or else the step's own row. */
  probe: Probe;
}

/** Call the result while drawing, so that a move of the pointer only draws again. */
export function useUnitState(data: Data): () => UnitState {
  const { frame } = useRbf();
  const [pointed, held, output] = [useProbe(), useHeldUnit(), useOutput(data)];
  const [places, widths] = [useGlide(frame.plane.values), useGlide(frame.widths)];
  return () => {
    const probe = pointed.value ?? { row: eventSubject(frame, "row") ?? -1 };
    return { data, frame, output, places, widths, focus: held.value ?? focusOf(frame), probe };
  };
}
