import type { JSX } from "preact";
import { times } from "../../../../data/arrays.ts";
import { PointPainter } from "../../../../import/paint/PointPainter.tsx";
import { useGlide, useShown } from "../../../../shell/hooks.ts";
import { type MapFrame, useMap } from "../../run.ts";
import { drawMesh } from "../space/mesh.ts";

export function Paint(): JSX.Element {
  const map = useMap();
  const { points } = useShown<MapFrame>().frame;
  const values = useGlide(points.values);
  return (
    <PointPainter
      legend={[{ label: "units", paint: "unit" }]}
      drawOver={(pen, { at }) => {
        const spots = times(points.rows, (unit) => at(values[2 * unit], values[2 * unit + 1]));
        if (map) drawMesh(pen, map, spots);
      }}
    />
  );
}
