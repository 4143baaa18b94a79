import type { Gestures } from "../../../../draw/gestures.ts";
import type { Box } from "../../../../draw/pen.ts";
import { cellAt } from "../../../../draw/raster.ts";
import { useSession } from "../../../../shell/hooks.ts";
import { brushStroke } from "../outputs.ts";
import { type Drawings, digitsOf } from "./drawings.ts";

/** A drag inks the cells on its way, or erases them if it starts on an inked one. */
export function useSketchGestures(sketch: Drawings["sketch"]): Gestures<Box> {
  const session = useSession();
  const { values } = sketch;
  return {
    hover: () => "crosshair",
    grab(at, box) {
      const first = cellAt(sketch, box, at);
      if (first === null) return undefined;
      const [ink, gesture] = [values[first] === 1 ? -1 : 1, {}];
      return brushStroke(sketch, box, at, (covered) => {
        for (const i of covered) values[i] = ink;
        session.changeDisplay({ sketch: digitsOf(values) }, gesture);
      });
    },
  };
}
