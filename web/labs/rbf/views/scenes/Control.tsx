import type { JSX } from "preact";
import { indices } from "../../../../data/arrays.ts";
import { Chart, type Series } from "../../../../draw/Chart.tsx";
import { useView } from "../../../../shell/hooks.ts";
import { number } from "../../../../ui/format.ts";
import type { Steered } from "../../run.ts";
import { useData } from "../../run.ts";
import { Plane } from "../plane/Plane.tsx";

/** The plant under both controllers, above the inverse model that the network learns. */
export function Control(): JSX.Element | null {
  const data = useData();
  const loop = useView("rbf", {
    name: "control",
  });
  if (!data || !loop) return null;
  const x = indices(loop.target.length);
  const under = (name: string, { outputs, rmse }: Steered, paint: Series["paint"]): Series => ({
    label: `${name}, RMSE ${number(rmse, 2)}`,
    paint,
    x,
    y: outputs,
  });
  return (
    <>
      <Chart
        name="The plant's output"
        series={[
          under("linear controller", loop.linear, "bias"),
          ...(loop.network ? [under("network", loop.network, "output")] : []),
          { label: "target", paint: "ink", style: "dashed", x, y: loop.target },
        ]}
        x={{ label: "time step" }}
        y={{ label: "plant's output", domain: [-2, 2] }}
      />
      <div class="if-roomy">
        <Plane data={data} />
      </div>
    </>
  );
}
