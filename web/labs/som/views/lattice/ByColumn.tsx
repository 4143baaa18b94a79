import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { extent } from "../../../../draw/plot.ts";
import type { Shading } from "../../../../draw/raster.ts";
import { useChoice } from "../../../../shell/parts/Tabs.tsx";
import { Select } from "../../../../ui/Choices.tsx";
import { mixOf } from "../../reading/clusters.ts";
import { meanText, type RowColumn } from "../../reading/columns.ts";
import { type MapProps, unitRows } from "../../run.ts";
import { useColumns, useProfile } from "../reading/hooks.tsx";
import { Groups } from "./colorings.tsx";
import { LatticeFigure, scaledLattice } from "./LatticeFigure.tsx";

/** As many categories as there are colors. */
const mostCategories = 10;

function Colored({ map, column }: MapProps & { column: RowColumn }): JSX.Element | null {
  const profile = useProfile(map, { column, most: mostCategories });
  if (profile?.categories) {
    const groups = profile.sizes.map((_, unit) => mixOf(profile, unit)[0]?.category ?? Number.NaN);
    return (
      <Groups
        map={map}
        name={column.name}
        groups={groups}
        names={profile.categories}
        mix={profile}
      />
    );
  }
  if (!profile?.means) return null;
  const { values } = profile.means;
  const shading: Shading = { ramp: "sequential", domain: extent(values) };
  const [low, high] = shading.domain.map((mean) => meanText(column, mean));
  return (
    <LatticeFigure
      map={map}
      name={column.name}
      description={`The mean of ${column.name} over each unit's rows, from ${low} to ${high}. A unit with no row is crossed.`}
      legend={
        values.some(Number.isNaN)
          ? [{ label: "no row with a value", paint: "edge", shape: "cross" }]
          : undefined
      }
      table={() => ({
        columns: ["unit", "rows", `mean of ${column.name}`],
        rows: unitRows(map, (unit) => [profile.sizes[unit], meanText(column, values[unit])]),
      })}
      outlined
      draw={(pen) => {
        const lattice = scaledLattice(
          pen,
          map,
          shading,
          column.date ? [`(${low})`, "days"] : ["", ""],
        );
        lattice.shade(pen, values, shading);
        lattice.cross(pen, (unit) => Number.isNaN(values[unit]), "edge");
        return [lattice];
      }}
    />
  );
}

function Choice({ map, columns }: MapProps & { columns: RowColumn[] }): JSX.Element {
  const id = useId();
  const [column, choose] = useChoice("column", columns);
  const options = columns.map(({ key, name }) => ({ key, label: name }));
  return (
    <>
      <div class="row som-bar">
        <label for={id}>Color by</label>
        <Select id={id} options={options} value={column.key} onChange={choose} />
      </div>
      <Colored key={column.key} map={map} column={column} />
    </>
  );
}

/** The lattice in the colors of any column: each unit's mean, or its mix of categories. */
export function ByColumn({ map }: MapProps): JSX.Element | null {
  const columns = useColumns(map);
  return columns ? <Choice map={map} columns={columns} /> : null;
}
