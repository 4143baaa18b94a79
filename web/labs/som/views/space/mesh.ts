import { mark, marks, type Pen, type Point, segment, stroke } from "../../../../draw/pen.ts";
import type { MapShown } from "../../run.ts";

/** The radius of a unit's dot: smaller where there are many, or the figure is small. */
export function dotSize(pen: Pen, units: number): number {
  return Math.min(units <= 12 ? 6 : 3.6, Math.min(pen.width, pen.height) / Math.sqrt(units) / 10);
}

/** The units and their links. */
export function drawMesh(
  pen: Pen,
  { data: { edges } }: MapShown,
  spots: Point[],
  opacity = 1,
): void {
  const size = dotSize(pen, spots.length);
  const style = {
    paint: "unit",
    width: Math.max(0.6, Math.min(1.4, size / 2.5)),
    opacity: 0.62 * opacity,
  } as const;
  // The cost of stroking a path grows faster than its length.
  const batch = 128;
  for (let first = 0; first < edges.length; first += batch) {
    stroke(pen, style, (context) => {
      for (let i = first; i < Math.min(edges.length, first + batch); i += 2) {
        context.moveTo(spots[edges[i]].x, spots[edges[i]].y);
        context.lineTo(spots[edges[i + 1]].x, spots[edges[i + 1]].y);
      }
    });
  }
  if (size >= 1) marks(pen, spots.length, (unit) => spots[unit], { paint: "unit", size, opacity });
}

/** A disc around each unit that learns in this step, with an area in proportion to its h. */
export function drawNeighborhood(pen: Pen, { frame }: MapShown, spots: Point[]): void {
  const { strengths } = frame.event;
  if (!strengths || pen.hidesStep) return;
  const learning = strengths.reduce((sum, h) => sum + h, 0);
  const widest = Math.min(pen.width, pen.height) / Math.max(28, 9 * Math.sqrt(learning));
  const levels = 8;
  for (let level = 1; level <= levels; level++) {
    const place = (unit: number): Point | null =>
      Math.round(Math.sqrt(strengths[unit]) * levels) === level ? spots[unit] : null;
    marks(pen, spots.length, place, {
      paint: "focus",
      size: (widest * level) / levels,
      opacity: 0.2,
    });
  }
}

/** The winner, tied to the input that it moves toward. */
export function drawStep(pen: Pen, winner?: Point, input?: Point): void {
  if (pen.hidesStep) return;
  if (winner && input) segment(pen, winner, input, { paint: "input", width: 1.25, dash: [3, 3] });
  if (winner) mark(pen, winner, { paint: "focus", size: 5.5 });
  if (input) mark(pen, input, { paint: "input", size: 6 });
}
