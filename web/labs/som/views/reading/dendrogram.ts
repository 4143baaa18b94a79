import { cell } from "../../../../data/arrays.ts";
import { label, marks, type Pen, polyline, segment, textWidth } from "../../../../draw/pen.ts";
import { type Plot, plot } from "../../../../draw/plot.ts";
import type { Grid } from "../../../../worker/protocol.ts";
import type { NamedClusters } from "./hooks.tsx";

/** The height of the merge that leaves `count` clusters. */
export const heightOf = (linkage: Grid, count: number): number =>
  count > linkage.rows ? 0 : cell(linkage, linkage.rows - count, 2);

/** How many clusters a cut at this height leaves. */
export function countAt(linkage: Grid, height: number): number {
  let count = 1;
  while (count <= linkage.rows && heightOf(linkage, count) > height) count++;
  return count;
}

/** The top of Ward's tree, with as many branches as there is room for, and the cut through it. */
export function drawDendrogram(pen: Pen, { found, names }: NamedClusters, linkage: Grid): Plot {
  const points = linkage.rows + 1;
  const tips = Math.min(points, Math.max(found.count, Math.min(40, Math.floor(pen.width / 11))));
  const axes = plot(pen, {
    x: { domain: [0, tips], ticks: [] },
    y: { domain: [0, 1.04 * heightOf(linkage, 1) || 1], label: "Ward distance" },
    grid: "none",
  });
  const clusterOf = (node: number): number =>
    node < points ? found.clusters[found.leaves[node]] : clusterOf(cell(linkage, node - points));
  const spans = names.map(() => [Infinity, 0]);
  let placed = 0;
  const drawNode = (node: number): { x: number; height: number; cluster?: number } => {
    // The last `tips - 1` merges are drawn, and those before them are folded into the tips.
    if (node < 2 * points - tips) {
      const [x, cluster] = [placed++ + 0.5, clusterOf(node)];
      spans[cluster] = [Math.min(spans[cluster][0], x - 0.5), x + 0.5];
      marks(pen, 1, () => axes.at(x, 0), { paint: cluster, size: 2.75 });
      return { x, height: 0, cluster };
    }
    const [left, right] = [0, 1].map((side) => drawNode(cell(linkage, node - points, side)));
    const height = cell(linkage, node - points, 2);
    const cluster = left.cluster === right.cluster ? left.cluster : undefined;
    for (const child of [left, right]) {
      const bends = [
        axes.at(child.x, child.height),
        axes.at(child.x, height),
        axes.at((left.x + right.x) / 2, height),
      ];
      polyline(pen, 3, (i) => bends[i], { paint: child.cluster ?? "muted", width: 1.5 });
    }
    return { x: (left.x + right.x) / 2, height, cluster };
  };
  drawNode(2 * points - 2);
  spans.forEach(([from, to], k) => {
    const [room, { x, y }] = [axes.x(to) - axes.x(from), axes.at((from + to) / 2, 0)];
    if (room >= textWidth(pen, "C8"))
      label(pen, names[k], { x, y: y + 5 }, { paint: "ink", baseline: "top", maxWidth: room + 2 });
  });
  if (found.count > 1) {
    const cut = (heightOf(linkage, found.count) + heightOf(linkage, found.count - 1)) / 2;
    segment(pen, axes.at(0, cut), axes.at(tips, cut), {
      paint: "focus",
      width: 1.25,
      dash: [4, 3],
    });
  }
  return axes;
}
