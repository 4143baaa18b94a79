import type { JSX } from "preact";
import { cell, indices } from "../../../../data/arrays.ts";
import { mark } from "../../../../draw/pen.ts";
import { PointPainter } from "../../../../import/paint/PointPainter.tsx";
import { side } from "../../../../import/paint/spray.ts";
import { useView } from "../../../../shell/hooks.ts";
import { useData, useRbf } from "../../run.ts";
import { drawRegions } from "../surface.ts";

const brushes = ["A", "B", "C"];

export function Paint(): JSX.Element {
  const { centers, weights } = useRbf().frame;
  const classes = useData()?.classes ?? [];
  const surface = useView("rbf", {
    name: "surface",
    x: [0, side],
    y: [0, side],
    width: 120,
    height: 120,
  });
  return (
    <PointPainter
      classes={brushes}
      legend={[
        { label: "centers", paint: "unit" },
        { label: "boundary", paint: "output", shape: "line" },
      ]}
      drawUnder={(pen, { box }) => {
        if (!surface || !weights) return;
        // A class keeps its brush's color when another has been erased.
        const colors = {
          ...pen.colors,
          classes: classes.map((name) => pen.colors.classes[brushes.indexOf(name)]),
        };
        drawRegions({ ...pen, colors }, surface, classes.length, box);
      }}
      drawOver={(pen, { at }) => {
        for (const j of indices(centers.rows))
          mark(pen, at(cell(centers, j, 0), cell(centers, j, 1)), { paint: "unit", size: 4 });
      }}
    />
  );
}
