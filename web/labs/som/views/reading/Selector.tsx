import type { JSX } from "preact";
import { toggled } from "../../../../data/arrays.ts";
import { useDisplaySetting } from "../../../../shell/hooks.ts";
import { LinkButton } from "../../../../ui/Button.tsx";
import { readSelection, selectedUnits, selectUnits } from "../../reading/rows.ts";
import type { MapProps } from "../../run.ts";
import { Groups } from "../lattice/colorings.tsx";
import { useClusters } from "./hooks.tsx";

/** The clusters on the lattice, on which a click or a drag selects units for the table of rows. */
export function Selector({ map }: MapProps): JSX.Element | null {
  const clusters = useClusters(map);
  const [select, setSelect] = useDisplaySetting<string>("select", "all");
  if (!clusters) return null;
  const { found, names } = clusters;
  const units = selectedUnits(readSelection(select, found), found);
  const pick = (first: number): ((unit: number) => void) => {
    let now = units;
    return (unit) => {
      if (now.includes(unit) !== units.includes(first)) return;
      now = toggled(now, unit);
      setSelect(selectUnits(now));
    };
  };
  return (
    <>
      <Groups
        map={map}
        name="Clusters"
        groups={found.clusters}
        names={names}
        selecting={{ units, pick }}
      />
      <p class="hint">
        Click or drag over units to list their rows.{" "}
        {units.length > 0 && <LinkButton onClick={() => setSelect("all")}>Select none</LinkButton>}
      </p>
    </>
  );
}
