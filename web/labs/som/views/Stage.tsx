import type { ComponentType, JSX } from "preact";
import { useShown } from "../../../shell/hooks.ts";
import { Segmented } from "../../../ui/Choices.tsx";
import { lazy } from "../../../ui/Lazy.tsx";
import { type MapProps, type MapShown, useMap } from "../run.ts";
import { LatticePanel } from "./lattice/LatticePanel.tsx";
import { InputSpace, useSolid } from "./space/InputSpace.tsx";
import "./som.css";
import { useChoice } from "../../../shell/parts/Tabs.tsx";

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
  hand: { label: "By hand", View: lazy(() => import("./ByHand.tsx"), "ByHand") },
  tour: { label: "Tour", View: lazy(() => import("./scenes/Tour.tsx"), "Tour") },
  arm: { label: "Arm", View: lazy(() => import("./scenes/Arm.tsx"), "Arm") },
  coding: {
    label: "Picture",
    View: lazy(() => import("./scenes/Picture.tsx"), "Coding"),
  },
  regions: {
    label: "Regions",
    View: lazy(() => import("./scenes/Picture.tsx"), "Regions"),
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
  return [offered, ...useChoice("stage", offered)];
}

const depths = { flat: "2-D", solid: "3-D" };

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
