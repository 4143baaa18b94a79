import type { JSX } from "preact";
import { Figure } from "../../../draw/Figure.tsx";
import { Formula } from "../../../draw/Formula.tsx";
import {
  type Box,
  fitted,
  heading,
  label,
  middle,
  type Pen,
  strokeBox,
} from "../../../draw/pen.ts";
import { type Cells, cellAt, cellBox, colorBar, heatMap } from "../../../draw/raster.ts";
import { as, num } from "../../../draw/tex.ts";
import { useShared, useShown } from "../../../shell/hooks.ts";
import { number } from "../../../ui/format.ts";
import { weightSum } from "../explain/explain.ts";
import { type MemoryFrame, neuronsOf, patternName, useMemoryView } from "../run.ts";
import { ringNeuron, stateTable } from "./outputs.ts";
import { weightShading } from "./Recall.tsx";

function drawMatrix(pen: Pen, cells: Cells, box: Box, largest: number): void {
  heatMap(pen, cells, box, { ...weightShading(largest), gaps: true });
  strokeBox(pen, box, { paint: "edge", width: 1 });
  const side = box.width / cells.columns;
  if (side < pen.fontSize * 3) return;
  for (let i = 0; i < cells.values.length; i++) {
    const paint = Math.abs(cells.values[i]) > 0.7 * largest ? "card" : "ink";
    label(pen, number(cells.values[i], 2), middle(cellBox(cells, box, i)), {
      paint,
      scale: Math.min(1.8, side / 48),
    });
  }
}

/** The weight matrix, beside the outer product that the last pattern added to it. */
export function Weights(): JSX.Element | null {
  const shown = useShown<MemoryFrame>();
  const { frame, recipe } = shown;
  const view = useMemoryView("weights", { added: true });
  const pointed = useShared<number | null>("weight", null);
  const side = view?.neurons.length ?? 1;
  const cell = pointed.value !== null && pointed.value < side * side ? pointed.value : null;
  const pair =
    view && cell !== null
      ? { i: view.neurons[Math.floor(cell / side)], j: view.neurons[cell % side] }
      : null;
  const typed = recipe.params.rule === "given";
  const sum = useMemoryView("weight", typed ? null : pair);
  if (!view) return null;
  const { weights, added, largest, neurons } = view;
  const n = neuronsOf(shown);

  const draw = (pen: Pen): Box => {
    const line = pen.fontSize * 1.5;
    const left = line * (n > 999 ? 3.4 : 2.6);
    const width = (pen.width - left) * (added ? 0.64 : 0.8);
    const box = fitted({ x: left, y: line * 1.3, width, height: pen.height - line * 3 }, 1);
    drawMatrix(pen, weights, box, largest);
    heading(
      pen,
      typed ? "W" : `W after ${number(frame.stored)} of ${number(frame.overlaps.length)}`,
      box,
      { paint: "unit" },
    );
    const bottom = box.y + box.height + 4;
    for (const k of new Set([0, side - 1])) {
      const at = middle(cellBox(weights, box, k * side + k));
      label(pen, number(neurons[k] + 1), { x: box.x - 5, y: at.y }, { align: "right" });
      label(pen, number(neurons[k] + 1), { x: at.x, y: bottom }, { baseline: "top" });
    }
    label(pen, "from neuron j", { x: middle(box).x, y: bottom }, { baseline: "top" });
    label(pen, "into neuron i", { x: box.x - line, y: middle(box).y }, { upright: true });
    const x = box.x + box.width + line;
    const small = { x, y: box.y, width: Math.min(pen.width - x - 2, box.height * 0.6), height: 0 };
    if (added) {
      small.height = small.width;
      drawMatrix(pen, added, small, largest);
      heading(pen, `Added by ${patternName(shown, frame.stored - 1)}`, small, {
        paint: "focus",
        maxWidth: small.width + line,
      });
      if (cell !== null) ringNeuron(pen, added, small, cell);
    }
    const top = small.y + small.height + (added ? line : 0);
    colorBar(
      pen,
      { x, y: top, width: 10, height: Math.min(140, box.y + box.height - top) },
      weightShading(largest),
      pen.width < 480 ? ["", ""] : ["disagree", "agree"],
    );
    const row = frame.event.kind === "neuron" ? neurons.indexOf(frame.event.neuron) : -1;
    if (row >= 0 && !pen.hidesStep)
      strokeBox(
        pen,
        { ...cellBox(weights, box, row * side), width: box.width },
        { paint: "focus", width: 2 },
      );
    if (cell !== null) ringNeuron(pen, weights, box, cell);
    return box;
  };

  const value = cell === null ? 0 : weights.values[cell];
  const given = pair && `${as("unit", `w_{${pair.i + 1},${pair.j + 1}}`)} = ${num(value)}`;
  const formula = sum ? weightSum(shown, sum).join(" ") : typed && given;
  const sample = side < n ? `${side} evenly spaced neurons of ${number(n)} are shown. ` : "";
  return (
    <>
      <Figure<Box>
        name="Weight matrix"
        description={`${sample}The weights among ${side} neurons, of which the largest is ${number(largest)} in size.`}
        table={() => stateTable(weights)}
        draw={draw}
        hover={(at, box) => {
          pointed.value = at && cellAt(weights, box, at);
        }}
      />
      <p style={{ minHeight: "2.2rem", textAlign: "center" }}>
        {formula ? (
          <Formula tex={formula} />
        ) : (
          <span class="hint">{sample}Point at a weight to see its sum.</span>
        )}
        {sum && sum.weight !== 0 && value === 0 && ", but this connection is cut"}
      </p>
    </>
  );
}
