import { partTitle } from "../../../../draw/network.ts";
import type { Paint } from "../../../../draw/palette.ts";
import { dot, label, type Pen } from "../../../../draw/pen.ts";
import { counted } from "../../../../ui/format.ts";
import type { Layout } from "./layout.ts";
import { type NetworkState, signPaints, unitCountOf } from "./state.ts";

function surfaceWords({ data, view, output }: NetworkState): string {
  const slice = data.variances ? "A slice through this row: " : "";
  let words = "all the bumps, weighted and added up.";
  if (!view.weights) words = "no weights yet, only the bumps.";
  else if (data.classes.length > 2) words = "how far the best class leads.";
  else if (slice || data.targetNames.length > 2)
    words = data.classOf ? "the sum." : `${data.targetNames[output]}.`;
  return slice ? slice + words : words[0].toUpperCase() + words.slice(1);
}

export function drawTitles(pen: Pen, state: NetworkState, { titles, tiles, wide }: Layout): void {
  const units = unitCountOf(state);
  const roomy = pen.width > 500;
  const folded = tiles.length < units;
  const hidden = counted(units, roomy ? "hidden neuron" : "neuron");
  const { variances } = state.data;
  const parts: [Paint, string, string][] = [
    [
      "input",
      "Input",
      variances ? "Projected. Pick a row." : wide ? "Drag the orange point." : "Drag the point.",
    ],
    folded
      ? ["unit", `${tiles.length} of ${hidden}`, "The most active are shown."]
      : [
          "unit",
          hidden,
          `${units > 1 ? "Each" : "It"} ${state.local ? "fires near its own spot" : "answers by distance"}.`,
        ],
    ["output", variances && !roomy ? "Output, in a slice" : "Output", surfaceWords(state)],
  ];
  parts.forEach(([paint, title, line], k) => {
    const at = { x: titles[k], y: 4, width: titles[k + 1] - titles[k] - 6 };
    partTitle(pen, at, paint, title, roomy ? line : undefined);
  });
}

/** What the wires mean, in the corners that they leave free. */
export function drawWireKey(pen: Pen, state: NetworkState, { tiles, sum, surface }: Layout): void {
  const [up, down] = signPaints(state);
  const x = tiles[0].x + tiles[0].width * 0.35 + (sum.x - tiles[0].x) * 0.55;
  const style = { align: "left", scale: 1.1, halo: true } as const;
  const lines: [Paint, string, number][] = [
    [up, "+ raises a hill", surface.y - pen.fontSize],
    [down, "− digs a hollow", surface.y + 0.5 * pen.fontSize],
  ];
  for (const [paint, words, y] of lines) {
    dot(pen, { x: x + 6, y }, { paint, shape: "circle", size: 6.5 });
    label(pen, words[0], { x: x + 6, y }, { paint: "card", bold: true });
    label(pen, words.slice(2), { x: x + 18, y }, { ...style, paint: "ink" });
  }
  label(pen, "thicker: more weight", { x, y: surface.y + 2 * pen.fontSize }, style);
}
