import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { times } from "../../../data/arrays.ts";
import { Figure } from "../../../draw/Figure.tsx";
import type { LegendEntry } from "../../../draw/legend.tsx";
import { label, mark, marks, type Pen, type Point, segment } from "../../../draw/pen.ts";
import { extent } from "../../../draw/plot.ts";
import { useShown } from "../../../shell/hooks.ts";
import { number } from "../../../ui/format.ts";
import { type Grid, rowOf } from "../../../worker/protocol.ts";
import { verdictWords } from "../explain/explain.ts";
import { type MemoryFrame, patternName, useMemoryView } from "../run.ts";
import { StoredPatterns } from "./StoredPatterns.tsx";

const mostDots = 400;

/** The values in each column of some evenly spaced rows. */
function sampledColumns({ rows, columns, values }: Grid): number[][] {
  const length = Math.min(rows, mostDots);
  return times(columns, (j) =>
    Array.from({ length }, (_, i) => values[Math.floor((i * rows) / length) * columns + j]),
  );
}

const spelled = (value: number): string => (Number.isNaN(value) ? "?" : number(value, 4));

/** A table's row being recalled: a line for each column, in that column's own units. */
export function Columns(): JSX.Element | null {
  const shown = useShown<MemoryFrame>();
  const setup = useMemoryView("setup");
  const dots = useMemo(() => (setup ? sampledColumns(setup.patterns) : []), [setup]);
  const names = (shown.data.neuronNames ?? []) as string[];
  if (!setup || dots.length !== names.length) return null;
  const { state, target } = shown.frame;
  const stored = rowOf(setup.patterns, target);
  const readings = [
    { title: "Probe", paint: "input", values: setup.probe.values, size: 5 },
    { title: "State", paint: "focus", values: state.values, size: 5 },
    { title: "Stored", paint: "output", values: stored, size: 9 },
  ] as const;
  const cell = (values: ArrayLike<number>, j: number): number => values[j] ?? NaN;

  const draw = (pen: Pen): void => {
    const top = pen.fontSize * 2;
    const pitch = Math.min(pen.fontSize * 6, (pen.height - top) / names.length);
    const nameWidth = Math.min(pen.width * 0.3, pen.fontSize * 12);
    const cellWidth = Math.min(pen.width * 0.16, pen.fontSize * 5);
    const [left, right] = [nameWidth + 14, pen.width - 3 * cellWidth - 10];
    const edge = (k: number): number => pen.width - (2 - k) * cellWidth - 2;
    readings.forEach(({ title, paint }, k) => {
      label(pen, title, { x: edge(k), y: top / 2 }, { paint, bold: true, align: "right" });
    });
    names.forEach((name, j) => {
      const y = top + (j + 0.5) * pitch;
      const known = readings.map(({ values }) => cell(values, j)).filter(Number.isFinite);
      const [low, high] = extent([...dots[j], ...known]);
      const at = (value: number): Point => ({
        x: left + ((value - low) / (high - low)) * (right - left),
        y,
      });
      label(pen, name, { x: 2, y }, { paint: "ink", align: "left", maxWidth: nameWidth });
      segment(pen, at(low), at(high), { paint: "edge", width: 1 });
      marks(pen, dots[j].length, (i) => at(dots[j][i]), { paint: "data", opacity: 0.5 });
      if (pitch > pen.fontSize * 3) {
        label(pen, spelled(low), { x: left, y: y + 11 }, { align: "left", baseline: "top" });
        label(pen, spelled(high), { x: right, y: y + 11 }, { align: "right", baseline: "top" });
      }
      for (const k of [2, 1, 0]) {
        const { paint, values, size } = readings[k];
        const value = cell(values, j);
        if (!Number.isNaN(value)) mark(pen, at(value), { paint, size, hollow: paint === "output" });
        label(pen, spelled(value), { x: edge(k), y }, { paint, align: "right" });
      }
    });
  };
  const legend: LegendEntry[] = [
    { label: "rows", paint: "data" },
    { label: "probe", paint: "input" },
    { label: "state", paint: "focus" },
    { label: `stored: ${patternName(shown, target)}`, paint: "output", hollow: true },
  ];
  return (
    <div class="pane recall">
      <StoredPatterns setup={setup} />
      <Figure
        name="The recalled row"
        description={`The probe, the state and the stored row, column by column. ${verdictWords(shown) ?? ""}`}
        table={() => ({
          columns: ["column", ...readings.map(({ title }) => title)],
          rows: names.map((name, j) => [name, ...readings.map(({ values }) => cell(values, j))]),
        })}
        legend={legend}
        draw={draw}
      />
    </div>
  );
}
