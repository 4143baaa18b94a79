import type { JSX } from "preact";
import { useDisplaySetting } from "../../../shell/hooks.ts";
import { Segmented } from "../../../ui/Choices.tsx";
import { lazy } from "../../../ui/Lazy.tsx";
import { type Data, unitCount, useData, useRbf } from "../run.ts";
import { ClickTool, OutputChoice } from "./editing.tsx";
import { Plane } from "./plane/Plane.tsx";

type OfData = { data: Data };

const Curve = lazy(() => import("./curve/Curve.tsx"), "Curve");
const Forecast = lazy(() => import("./Forecast.tsx"), "Forecast");
const Hidden = lazy(() => import("./Hidden.tsx"), "Hidden");
const Matrices = lazy(() => import("./Matrices.tsx"), "Matrices");
const Agreement = lazy(() => import("./Agreement.tsx"), "Agreement");

/** The picture that suits the data: a forecast, a curve, a surface or a projection. */
export function FitView({ data }: OfData): JSX.Element {
  if (data.series) return <Forecast data={data} />;
  return data.names.length === 1 ? <Curve data={data} /> : <Plane data={data} />;
}

/** A table small enough to work by hand has room for everything at once. */
function ByHand({ data }: OfData): JSX.Element {
  return (
    <>
      <div class="split">
        <FitView data={data} />
        <Hidden data={data} />
      </div>
      <div class="if-roomy">
        <Matrices data={data} />
      </div>
    </>
  );
}

export function Stage(): JSX.Element | null {
  const data = useData();
  const units = unitCount(useRbf());
  const [tab, setTab] = useDisplaySetting<string>("stage", "fit");
  if (!data) return null;
  const small = data.total <= 6 && units <= 4;
  const tabs = [
    { key: "fit", label: data.series ? "Forecast" : "Fit", View: small ? ByHand : FitView },
    { key: "hidden", label: "Hidden space", View: Hidden },
    { key: "matrices", label: "Matrices", View: Matrices },
    { key: "agreement", label: data.classOf ? "Confusion" : "Predicted", View: Agreement },
  ];
  const { key, View } = tabs.find((candidate) => candidate.key === tab) ?? tabs[0];
  return (
    <>
      <div class="row">
        <Segmented name="View" options={tabs} value={key} onChange={setTab} />
        <span style={{ flex: 1 }} />
        <OutputChoice data={data} />
        {key === "fit" && data.names.length <= 2 && !data.series && <ClickTool data={data} />}
      </div>
      <div class="pane">
        <View data={data} />
      </div>
    </>
  );
}
