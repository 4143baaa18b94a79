import type { JSX } from "preact";
import type { StageView } from "../../../shell/lab.ts";
import { lazy } from "../../../ui/Lazy.tsx";
import { type Data, unitCount, useData, useRbf } from "../run.ts";
import { ClickTool, OutputChoice } from "./editing.tsx";
import { Network } from "./network/Network.tsx";
import { withData } from "./withData.tsx";

type OfData = { data: Data };

const Plane = lazy(() => import("./plane/Plane.tsx"), "Plane");
const Curve = lazy(() => import("./curve/Curve.tsx"), "Curve");
const Forecast = lazy(() => import("./Forecast.tsx"), "Forecast");
const Hidden = lazy(() => import("./Hidden.tsx"), "Hidden");
const Matrices = lazy(() => import("./Matrices.tsx"), "Matrices");
const Results = lazy(() => import("./Results.tsx"), "Results");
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

const views = {
  fit: withData(FitView),
  byHand: withData(ByHand),
  network: withData(Network),
  hidden: withData(Hidden),
  matrices: withData(Matrices),
  results: withData(Results),
  agreement: withData(Agreement),
};

const Tools = withData(OutputChoice);
const FitTools = withData(({ data }) => (
  <>
    <OutputChoice data={data} />
    {data.names.length <= 2 && !data.series && <ClickTool data={data} />}
  </>
));

export function useViews(): StageView[] {
  const data = useData();
  const units = unitCount(useRbf());
  if (!data) return [];
  const small = data.total <= 6 && units <= 4;
  return [
    {
      key: "fit",
      label: data.series ? "Forecast" : "Fit",
      View: small ? views.byHand : views.fit,
      Tools: FitTools,
    },
    { key: "network", label: "Network", View: views.network, Tools },
    { key: "hidden", label: "Hidden space", View: views.hidden, Tools },
    { key: "matrices", label: "Matrices", View: views.matrices, Tools },
    {
      key: "agreement",
      label: data.classOf ? "Confusion" : "Predicted",
      View: views.agreement,
      Tools,
    },
    { key: "results", label: "Results", View: views.results, Tools },
  ];
}
