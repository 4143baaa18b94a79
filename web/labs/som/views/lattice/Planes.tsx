import type { JSX } from "preact";
import { columnOf, times } from "../../../../data/arrays.ts";
import { heading, label, type Pen, textWidth } from "../../../../draw/pen.ts";
import { extent } from "../../../../draw/plot.ts";
import { colorBar, type Shading } from "../../../../draw/raster.ts";
import { useDisplaySetting } from "../../../../shell/hooks.ts";
import { Select } from "../../../../ui/Choices.tsx";
import { number } from "../../../../ui/format.ts";
import { columnName, type MapProps, useWeights } from "../../run.ts";
import { LatticeFigure } from "./LatticeFigure.tsx";
import { LatticeLayout, latticeSize } from "./layout.ts";

/** How many of `count` panels to put side by side, so that their lattices are largest. */
function bestAcross(pen: Pen, count: number, ratio: number, margin: number): number {
  const size = (across: number): number =>
    Math.min(pen.width / across - 12, (pen.height / Math.ceil(count / across) - margin) * ratio);
  return times(count, (i) => i + 1).reduce((best, across) =>
    size(across) > size(best) ? across : best,
  );
}

/** A heat map of the lattice for each column, `most` to a page. */
export function Planes({ map, most }: MapProps & { most: number }): JSX.Element | null {
  const weights = useWeights(map);
  const [asked, turn] = useDisplaySetting<number>("plane", 0);
  if (weights?.rows !== map.frame.points.rows) return null;
  const first = Math.max(0, Math.floor(Math.min(asked, weights.columns - 1) / most) * most);
  const planes = times(Math.min(most, weights.columns - first), (k) => {
    const values = columnOf(weights, first + k);
    const shading: Shading = { ramp: "sequential", domain: extent(values) };
    const range = [
      values.reduce((a, b) => Math.min(a, b)),
      values.reduce((a, b) => Math.max(a, b)),
    ];
    return { name: columnName(map.data, first + k), values, shading, range };
  });

  const draw = (pen: Pen): LatticeLayout[] => {
    const [top, bottom] = [pen.fontSize * 1.4, pen.fontSize * 2.6];
    const [wide, tall] = latticeSize(map);
    const across = bestAcross(pen, planes.length, wide / tall, top + bottom);
    const [width, height] = [pen.width / across, pen.height / Math.ceil(planes.length / across)];
    return planes.map(({ name, values, shading, range }, k) => {
      const corner = { x: (k % across) * width + 6, y: Math.floor(k / across) * height + top };
      const lattice = new LatticeLayout(map, {
        ...corner,
        width: width - 12,
        height: height - top - bottom,
      });
      const { box } = lattice;
      const middle = box.x + box.width / 2;
      const bar = Math.min(width - 12, Math.max(box.width, 72));
      lattice.shade(pen, values, shading);
      // Long names are cut, and may then all look alike.
      const title = textWidth(pen, name) > width - 8 ? `${first + k + 1}. ${name}` : name;
      heading(pen, title, box, { bold: false, gap: 3, maxWidth: width - 8 });
      const under = { x: middle - bar / 2, y: box.y + box.height + 4, width: bar, height: 4 };
      if (range[0] < range[1]) colorBar(pen, under, shading);
      else label(pen, `all ${number(range[0])}`, { x: middle, y: under.y }, { baseline: "top" });
      return lattice;
    });
  };
  const ranges = planes.map(({ name, range }) => [name, ...range]);
  const pages = times(Math.ceil(weights.columns / most), (page) => ({
    key: page * most,
    label: `Columns ${page * most + 1} to ${Math.min((page + 1) * most, weights.columns)} of ${weights.columns}`,
  }));
  return (
    <div class="pane som-planes" style={{ "--lines": Math.ceil(planes.length / 4) }}>
      <LatticeFigure
        map={map}
        name="Component planes"
        description={`One column's weights over the lattice in each: ${planes.map(({ name, range }) => `${name} from ${number(range[0])} to ${number(range[1])}`).join("; ")}.`}
        table={() => ({ columns: ["column", "lowest weight", "highest weight"], rows: ranges })}
        outlined
        draw={draw}
      />
      {pages.length > 1 && (
        <Select
          class="som-page"
          name="Columns shown"
          options={pages}
          value={first}
          onChange={turn}
        />
      )}
    </div>
  );
}
