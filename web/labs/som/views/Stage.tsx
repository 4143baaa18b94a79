import type { ComponentType, JSX } from "preact";
import { useShown, useViewSetting } from "../../../shell/hooks.ts";
import { Segmented } from "../../../ui/Choices.tsx";
import { lazy } from "../../../ui/Lazy.tsx";
import { type MapProps, type MapShown, useMap } from "../run.ts";
import { LatticePanel } from "./lattice/LatticePanel.tsx";
import { InputSpace, useSolid } from "./space/InputSpace.tsx";
import "./som.css";

interface StageView {
  key: string;
  label: string;
  View: ComponentType<MapProps>;
}

function Space({ map }: MapProps): JSX.Element {
  return <InputSpace map={map} />;
}

const views = {
  space: { label: "Input space", View: Space },
  map: { label: "Lattice", View: ({ map }: MapProps) => <LatticePanel map={map} large /> },
  hand: { label: "By hand", View: lazy(() => import("./ByHand.tsx").then((file) => file.ByHand)) },
  tour: { label: "Tour", View: lazy(() => import("./scenes/Tour.tsx").then((file) => file.Tour)) },
  arm: { label: "Arm", View: lazy(() => import("./scenes/Arm.tsx").then((file) => file.Arm)) },
  coding: {
    label: "Picture",
    View: lazy(() => import("./scenes/Picture.tsx").then((file) => file.Coding)),
  },
  regions: {
    label: "Regions",
    View: lazy(() => import("./scenes/Picture.tsx").then((file) => file.Regions)),
  },
};

function keysFor({ data, frame, params }: MapShown, generator: unknown): (keyof typeof views)[] {
  if (frame.tour) return ["tour", "map", "hand"];
  const usual = ["space", "map", "hand"] as const;
  if (data.pixels) return [params.features === "texture" ? "regions" : "coding", ...usual];
  return generator === "arm" ? ["arm", ...usual] : [...usual];
}

/** The views that suit the data, the one that is open, and the way to open another. */
export function useStageView(map: MapShown): [StageView[], StageView, (key: string) => void] {
  const offered = keysFor(map, useShown().data.generator).map((key) => ({ key, ...views[key] }));
  const [wanted, choose] = useViewSetting<string>("stage", offered[0].key);
  return [offered, offered.find(({ key }) => key === wanted) ?? offered[0], choose];
}

const depths = [
  { key: "flat", label: "2-D" },
  { key: "solid", label: "3-D" },
];

function Views({ map }: MapProps): JSX.Element {
  const [offered, { key, View }, choose] = useStageView(map);
  const [solid, setSolid] = useSolid(map);
  const inSpace = key === "space" || key === "tour";
  return (
    <>
      <div class="pane" key={key}>
        <View map={map} />
      </div>
      <div class="som-bar">
        <Segmented name="Stage view" options={offered} value={key} onChange={choose} />
        {inSpace && (
          <p class="hint">
            {solid
              ? "Drag to turn, or click to present an input."
              : "Click to present an input, or drag a unit."}
          </p>
        )}
        {inSpace && map.data.points.columns === 3 && (
          <Segmented
            name="Axes"
            options={depths}
            value={solid ? "solid" : "flat"}
            onChange={(depth) => setSolid(depth === "solid")}
          />
        )}
      </div>
    </>
  );
}

export function Stage(): JSX.Element | null {
  const map = useMap();
  return map ? <Views map={map} /> : null;
}
