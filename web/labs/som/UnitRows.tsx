import type { JSX } from "preact";
import type { SomViews } from "../../../wasm/library/networks/som.ts";
import { counted, number } from "../../draw/format.ts";
import { TextTable } from "../../draw/Numbers.tsx";
import { useView, useViewSetting } from "../../shell/hooks.ts";
import { rowOf } from "../../worker/protocol.ts";
import { columnName, type MapProps, unitName } from "./map.ts";

const mostColumns = 16;

/** A unit's weights, and the rows that it wins. */
export function UnitRows({
  map: { data, params },
  unit,
}: MapProps & { unit: number }): JSX.Element | null {
  const found = useView<SomViews["unit"]>({ name: "unit", unit });
  const [pinned, pin] = useViewSetting<number>("unit", -1);
  if (!found) return null;
  const labelled = data.classes.length > 0;
  const line = (name: string, label: string, cells: Iterable<number>): (string | number)[] => [
    name,
    ...(labelled ? [label] : []),
    ...[...cells].slice(0, mostColumns),
  ];
  const names = Array.from(found.weights.subarray(0, mostColumns), (_, j) => columnName(data, j));
  const rows = Array.from(found.labels, (k, i) =>
    line(number(found.rows[i] + 1), data.classes[k] ?? "", rowOf(found.inputs, i)),
  );
  const among = found.searched < data.count ? ` of ${number(found.searched)} sampled` : "";
  const title = `Unit ${unitName(params, found.unit)} wins ${counted(found.rows.length, "row")}${among}`;
  return (
    <>
      <div class="som-bar">
        <h2 class="eyebrow">{title}</h2>
        {pinned === unit && (
          <button type="button" class="link" onClick={() => pin(-1)}>
            Close
          </button>
        )}
      </div>
      <TextTable
        name={title}
        columns={["row", ...(labelled ? ["label"] : []), ...names]}
        rows={[line("weights", "", found.weights), ...rows]}
      />
      {rows.length < found.rows.length && <p class="hint">The first {rows.length} are listed.</p>}
    </>
  );
}
