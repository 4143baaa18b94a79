import type { JSX } from "preact";
import { type Bar, Bars } from "../../../draw/Bars.tsx";
import { useView } from "../../../shell/hooks.ts";
import { number, percent } from "../../../ui/format.ts";
import { type Data, role, type Score, useFit, useRbf } from "../run.ts";

const names = { linear: "linear", persistence: "persistence", nearest: "nearest row" } as const;

/** The network beside simpler methods, on the same rows. */
export function Baselines({ data }: { data: Data }): JSX.Element {
  const fit = useFit();
  const scores =
    useView("rbf", { name: "baselines" }, useRbf().recipe.edits?.length ? "rest" : "run") ?? {};
  // A few targets may each have a unit of their own. Many are the pixels of one picture.
  const several = !data.classOf && data.targetNames.length > 1 && data.targetNames.length <= 12;
  const value = (score?: Score | null): number =>
    score?.accuracy ?? (several ? score?.meanNormalizedRmse : score?.rmse) ?? Number.NaN;

  const own = fit?.heldOut ?? fit?.training;
  const bars: Bar[] = [{ label: "RBF network", value: value(own), paint: "output" }];
  for (const key of ["linear", "persistence", "nearest"] as const) {
    if (scores[key]) bars.push({ label: names[key], value: value(scores[key]), paint: "bias" });
  }
  const rows = data.roles.includes(role.heldOut) ? "held-out" : "training";
  const normalized =
    data.series && own
      ? ` Over the targets' standard deviation, the network's is ${number(own.normalizedRmse, 2)}, and linear's ${number(scores.linear?.normalizedRmse, 2)}.`
      : "";
  return (
    <>
      <Bars
        name="Baselines"
        bars={bars}
        {...(data.classOf && { domain: [0, 1], format: (share) => percent(share, 1) })}
      />
      <p class="hint">
        {data.classOf
          ? `Accuracy on the ${rows} rows.`
          : several
            ? `Each target's RMSE over its standard deviation, averaged, on the ${rows} rows; lower is better.${own ? ` The network's RMSE: ${data.targetNames.map((name, k) => `${name} ${number(own.rmses[k])}`).join(", ")}.` : ""}`
            : `RMSE on the ${rows} rows; lower is better.${normalized}`}
      </p>
    </>
  );
}
