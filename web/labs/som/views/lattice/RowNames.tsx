import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { times } from "../../../../data/arrays.ts";
import { Scroller } from "../../../../draw/Numbers.tsx";
import { useDisplaySetting } from "../../../../shell/hooks.ts";
import { rowName } from "../../../../shell/results/identity.ts";
import { Checkbox } from "../../../../ui/Choices.tsx";
import { counted } from "../../../../ui/format.ts";
import type { RowFits } from "../../reading/clusters.ts";
import { type MapProps, type MapShown, unitRows } from "../../run.ts";
import { useClusters, useFits, useFoundRows } from "../reading/hooks.tsx";
import { LatticeFigure } from "./LatticeFigure.tsx";
import { latticeSize } from "./layout.ts";
import { alongChain, drawNames, hexagonRoom, lineHeight, type Names } from "./names.ts";

const mostToAUnit = 40;
/** In font sizes, which keeps the canvas within what every browser allows. */
const largestSide = 170;

function namesByUnit(
  { table, data }: MapShown,
  { winners }: RowFits,
  found: number[] = [],
): Names[] {
  const all = times(data.places.rows, (): Names => ({ count: 0, names: [], found: 0 }));
  const first = new Set(found);
  const add = (row: number): void => {
    const unit: Names | undefined = all[winners[row]];
    if (!unit) return;
    if (unit.count++ < mostToAUnit) unit.names.push(rowName(table, row));
    if (first.has(row)) unit.found++;
  };
  for (const row of found) add(row);
  for (let row = 0; row < winners.length; row++) if (!first.has(row)) add(row);
  return all;
}

/** The width and the height, in font sizes, at which every name has a line of its own. */
function roomForAll(map: MapShown, all: Names[]): number[] {
  const most = (of: (names: Names) => number): number =>
    all.reduce((a, one) => Math.max(a, of(one)), 1);
  const width =
    0.58 *
      Math.min(
        28,
        most(({ names }) => Math.max(0, ...names.map(({ length }) => length))),
      ) +
    1;
  const [across, down] = latticeSize(map);
  const sides = alongChain(map)
    ? [(lineHeight * (map.data.count + 6)) / 2, 2 * width + 7]
    : [
        across * width,
        (down * lineHeight * (most(({ names }) => names.length) + 0.2)) / hexagonRoom,
      ];
  return sides.map((side) => Math.min(largestSide, side));
}

/** The rows' names where their winners are, over the colors of the clusters. */
export function RowNames({ map, large }: MapProps & { large?: boolean }): JSX.Element | null {
  const [fits, found, clusters] = [useFits(map), useFoundRows(map), useClusters(map, !map.cities)];
  const [enlarged, enlarge] = useDisplaySetting<boolean>("enlarged", false);
  const all = useMemo(
    () => fits && namesByUnit(map, fits, found),
    [fits, found, map.table, map.data],
  );
  if (!all) return null;
  const listed = ({ names, count }: Names): string =>
    names.join(", ") + (count > names.length ? ` and ${count - names.length} more` : "");
  const figure = (
    <LatticeFigure
      map={map}
      name="Names"
      description={`The names of ${counted(map.data.count, "row")}, each at its winner. A number counts those that have no room.`}
      table={() => ({
        columns: ["unit", "rows"],
        rows: unitRows(map, (unit) => [listed(all[unit])]),
      })}
      outlined
      draw={(pen) => [drawNames(pen, map, all, clusters?.found.clusters)]}
    />
  );
  if (!large) return figure;
  const [minWidth, minHeight] = roomForAll(map, all).map((side) => `${0.75 * side}rem`);
  return (
    <>
      {enlarged ? (
        <div class="som-enlarged">
          <Scroller name="Names, enlarged">
            <div class="pane" style={{ minWidth, minHeight }}>
              {figure}
            </div>
          </Scroller>
        </div>
      ) : (
        figure
      )}
      <div class="row som-bar">
        <Checkbox label="Enlarge to fit the names" checked={enlarged} onChange={enlarge} />
      </div>
    </>
  );
}
