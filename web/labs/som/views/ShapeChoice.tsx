import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { useSession, useShownPart } from "../../../shell/hooks.ts";
import { Select } from "../../../ui/Choices.tsx";

const sheetShapes = {
  fan: "Fan",
  square: "Square",
  triangle: "Triangle",
  ring: "Ring",
  clusters: "Clusters",
};

/** The choice of synthetic data for the scene of the first view. */
export function ShapeChoice(): JSX.Element {
  const [session, id] = [useSession(), useId()];
  return (
    <div class="control control-head">
      <label for={id}>Data</label>
      <Select<string>
        id={id}
        options={sheetShapes}
        value={String(useShownPart("recipe").data.generator)}
        onChange={(generator) =>
          session.change({ data: { generator, noise: undefined }, edits: [] })
        }
      />
    </div>
  );
}
