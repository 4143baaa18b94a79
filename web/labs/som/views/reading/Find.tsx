import type { JSX } from "preact";
import { useDisplaySetting } from "../../../../shell/hooks.ts";
import { rowName } from "../../../../shell/results/identity.ts";
import { number } from "../../../../ui/format.ts";
import { type MapProps, unitName } from "../../run.ts";
import { useFits, useFoundRows } from "./hooks.tsx";

export function Find({ map }: MapProps): JSX.Element {
  const [query, setQuery] = useDisplaySetting<string>("find", "");
  return (
    <input
      class="som-find"
      type="search"
      aria-label="Find a row"
      placeholder={map.table.rowNames ? "Find a name" : "Find row no."}
      maxLength={100}
      value={query}
      onInput={(event) => setQuery(event.currentTarget.value)}
    />
  );
}

const mostTold = 3;

/** Where the rows that were searched for lie, in words. */
export function Found({ map }: MapProps): JSX.Element | null {
  const rows = useFoundRows(map);
  const fits = useFits(map, !!rows);
  if (!rows) return null;
  const placed = (row: number): string => {
    const unit = fits?.winners[row] ?? Number.NaN;
    return rowName(map.table, row) + (unit >= 0 ? ` is on unit ${unitName(map.params, unit)}` : "");
  };
  const more = rows.length > mostTold ? `; and ${number(rows.length - mostTold)} more` : "";
  return (
    <p class="hint role-input" role="status">
      {rows.length > 0
        ? `${rows.slice(0, mostTold).map(placed).join("; ")}${more}.`
        : `No row has that ${map.table.rowNames ? "name or " : ""}number.`}
    </p>
  );
}
