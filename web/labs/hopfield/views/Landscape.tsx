import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { drawLevels, levelLines, overscanned } from "../../../draw/contours.ts";
import { Figure } from "../../../draw/Figure.tsx";
import {
  clipped,
  label,
  mark,
  type Pen,
  type Point,
  polyline,
  textWidth,
  wholeBox,
} from "../../../draw/pen.ts";
import { extent, plot } from "../../../draw/plot.ts";
import { colorBar, heatMap } from "../../../draw/raster.ts";
import { useSession, useShown } from "../../../shell/hooks.ts";
import { fixed, number } from "../../../ui/format.ts";
import { isGray, type MemoryFrame, patternName, useMemoryView } from "../run.ts";
import { stateTable } from "./outputs.ts";

/** A plane through the space of states, shaded by energy, with the path of recall on it. */
export function Landscape(): JSX.Element | null {
  const shown = useShown<MemoryFrame>();
  const { frame } = shown;
  const view = useMemoryView("landscape");
  const traces = useSession().runner.traces.value;
  const rings = useMemo(() => (view ? levelLines(view.energies, 14) : []), [view]);
  if (!view) return null;
  const { energies, marks } = view;
  const [a, b] = [...new Set(marks.map(({ pattern }) => patternName(shown, pattern)))];
  const [own, other] = [a ?? "all on", b ?? "a second state"];
  const gray = isGray(shown);
  const labels = gray
    ? [`from ${own} toward ${other}`, "toward the probe"]
    : b
      ? [`overlap with ${own} where it agrees with ${b}`, `overlap with ${own} where they differ`]
      : [`overlap with ${own}, first half`, `overlap with ${own}, second half`];
  const shading = { ramp: "sequential", domain: extent(energies.values) } as const;

  const draw = (pen: Pen): void => {
    const words: [string, string] = pen.width < 480 ? ["", ""] : ["valley", "peak"];
    const widest = Math.max(
      ...shading.domain.map((energy, i) => textWidth(pen, `${number(energy, 2)} ${words[i]}`)),
    );
    const axes = plot(pen, {
      box: { ...wholeBox(pen), width: pen.width - 34 - widest },
      x: { domain: [view.x[0], view.x[1]], label: labels[0] },
      y: { domain: [view.y[0], view.y[1]], label: labels[1] },
    });
    const { box } = axes;
    clipped(pen, box, () => {
      const cover = overscanned(box, energies);
      heatMap(pen, energies, cover, { ...shading, upward: true, smooth: true });
      drawLevels(pen, rings, cover, { paint: "card", width: 1, opacity: 0.55 });
    });
    colorBar(pen, { ...box, x: box.x + box.width + 14, width: 10 }, shading, words);
    const path: Point[] = Array.from(traces?.steps ?? [])
      .filter((step) => step < frame.step)
      .map((_, i) => axes.at(traces?.curves.x[i] ?? NaN, traces?.curves.y[i] ?? NaN));
    const now = axes.at(frame.place[0], frame.place[1]);
    path.push(now);
    polyline(pen, path.length, (i) => path[i], { paint: "card", width: 5.5 });
    polyline(pen, path.length, (i) => path[i], { paint: "focus", width: 2.5 });
    for (const { pattern, sign, x, y } of marks) {
      const at = axes.at(x, y);
      const [right, top] = [at.x > box.x + box.width / 2, at.y < box.y + box.height / 2];
      mark(pen, at, { paint: "output", shape: "square", size: 6, hollow: sign < 0 });
      const corner = { x: at.x + (right ? -12 : 12), y: at.y + (top ? 16 : -16) };
      const name = `${sign < 0 ? "inverted " : ""}${patternName(shown, pattern)}`;
      label(pen, name, corner, {
        paint: "output",
        bold: true,
        halo: true,
        scale: 1.2,
        align: right ? "right" : "left",
      });
    }
    mark(pen, path[0], { paint: "input", size: 7 });
    mark(pen, now, { paint: "focus", size: 7 });
  };

  return (
    <>
      <Figure
        name="Energy landscape"
        description={`The energy ranges from ${number(shading.domain[0])} to ${number(shading.domain[1])}. The state lies at (${fixed(frame.place[0])}, ${fixed(frame.place[1])}).`}
        table={() => stateTable(energies)}
        legend={[
          { label: "probe", paint: "input" },
          { label: "state", paint: "focus" },
          { label: "stored", paint: "output", shape: "square" },
        ]}
        draw={draw}
      />
      <p class="hint">
        {gray
          ? `The true energy on the plane through ${own}, ${other} and the probe. The path is projected on that plane.`
          : "Each state is projected on two overlaps. The shade is the energy of one real state at each point; others there, such as those on the path, may lie higher or lower."}
      </p>
    </>
  );
}
