import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { TextTable } from "../../../draw/Numbers.tsx";
import { useDisplaySetting, useSession, useView } from "../../../shell/hooks.ts";
import { givenName, rowNumber } from "../../../shell/results/identity.ts";
import { LinkButton } from "../../../ui/Button.tsx";
import { counted, number } from "../../../ui/format.ts";
import { Pager } from "../../../ui/Pager.tsx";
import { rowOf } from "../../../worker/protocol.ts";
import { selectUnits } from "../reading/rows.ts";
import { columnName, type MapProps, unitName } from "../run.ts";
import { useAnalysis } from "./analysis.ts";

const rowsToAPage = 50;

/** A unit's weights, and the rows that it wins. */
export function UnitRows({ map, unit }: MapProps & { unit: number }): JSX.Element | null {
  const { data, params, table, cities, pointer } = map;
  const session = useSession();
  const [page, turn] = useState({ unit, first: 0 });
  // Where Hits has counted all rows, so does this list.
  const winners = useAnalysis(map, true).analysis?.winners;
  const won = useMemo(
    () => winners && [...winners.keys()].filter((i) => winners[i] === unit),
    [winners, unit],
  );
  const found = useView("som", {
    name: "unit",
    unit,
    rows: won,
    first: page.unit === unit ? page.first : 0,
  });
  const [pinned, pin] = useDisplaySetting<number>("unit", -1);
  if (!found) return null;
  const labelled = data.classes.length > 0 || !!cities;
  const line = (name: string, label: string, cells: Iterable<number>): (string | number)[] => [
    name,
    ...(labelled ? [label] : []),
    ...cells,
  ];
  // On the globe, a unit's weights are not in the cities' own coordinates.
  const names = cities?.onGlobe
    ? ["latitude", "longitude"]
    : Array.from(found.weights, (_, j) => columnName(data, j));
  const weights = cities?.onGlobe ? [] : [line("weights", "", found.weights)];
  const rows = Array.from(found.labels, (k, i) => {
    const row = found.rows[found.first + i];
    const place = (!cities && givenName(table, row)) || number(rowNumber(table, row));
    if (cities)
      return line(
        place,
        cities.names[row],
        cities.onGlobe ? cities.coordinates(row) : rowOf(found.inputs, i),
      );
    return line(place, data.classes[k] ?? "", rowOf(found.inputs, i));
  });
  // A finger's tap also leaves the pointer on the unit.
  const close = (): void => {
    pin(-1);
    pointer.value = null;
  };
  const list = (): void =>
    session.setDisplay({ stage: "rows", select: selectUnits([unit]), find: "", unit: -1 });
  const among = found.searched < data.count ? ` of ${number(found.searched)} sampled` : "";
  const title = `Unit ${unitName(params, found.unit)} wins ${counted(found.rows.length, "row")}${among}`;
  return (
    <>
      <div class="row som-bar">
        <h2 class="eyebrow">{title}</h2>
        {pinned === unit && !map.frame.tour && !data.pixels && (
          <LinkButton onClick={list}>Full table</LinkButton>
        )}
        {pinned === unit && <LinkButton onClick={close}>Close</LinkButton>}
      </div>
      <TextTable
        name={title}
        columns={[
          table.rowNames && !cities ? "name" : table.rowNumbers ? "row in file" : "row",
          ...(labelled ? [cities ? "city" : "label"] : []),
          ...names,
        ]}
        rows={[...weights, ...rows]}
      />
      {rows.length < found.rows.length && (
        <Pager
          noun="Rows"
          first={found.first}
          count={rowsToAPage}
          total={found.rows.length}
          onTurn={(first) => turn({ unit, first })}
        />
      )}
    </>
  );
}
