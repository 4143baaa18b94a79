import type { JSX } from "preact";
import { times } from "../../../../data/arrays.ts";
import { Stats } from "../../../../draw/Numbers.tsx";
import { useChoice } from "../../../../shell/parts/Tabs.tsx";
import { LinkButton } from "../../../../ui/Button.tsx";
import { Segmented } from "../../../../ui/Choices.tsx";
import { number, percent } from "../../../../ui/format.ts";
import { useMedia } from "../../../../ui/hooks.ts";
import { lazy } from "../../../../ui/Lazy.tsx";
import type { Analysis, MapProps } from "../../run.ts";
import { useAnalysis } from "../analysis.ts";
import { Groups, Hits, UMatrix, Weights } from "./colorings.tsx";

const Planes = lazy(() => import("./Planes.tsx"), "Planes");

const tabs = [
  { key: "umatrix", label: "U-matrix" },
  { key: "hits", label: "Hits" },
  { key: "labels", label: "Labels" },
  { key: "clusters", label: "Clusters" },
  { key: "planes", label: "Planes" },
  { key: "weights", label: "Weights" },
] as const;

type TabKey = (typeof tabs)[number]["key"];

function Scores({ analysis, tab }: { analysis: Analysis; tab: TabKey }): JSX.Element {
  const {
    purity = Number.NaN,
    clusterAgreement = Number.NaN,
    testAccuracy = Number.NaN,
  } = analysis;
  const shares: [string, number][] = [
    ["Topographic error", analysis.topographicError],
    tab === "clusters"
      ? ["Clusters agree with labels", clusterAgreement]
      : ["Rows with their unit's label", purity],
    ["Held-out rows right", testAccuracy],
  ];
  const items = shares
    .filter(([, share]) => !Number.isNaN(share))
    .map(([label, share]) => ({ label, value: percent(share, 1) }));
  return (
    <Stats
      items={[{ label: "Quantization error", value: number(analysis.quantizationError) }, ...items]}
    />
  );
}

type ColoringProps = MapProps & { tab: TabKey; analysis?: Analysis; large?: boolean };

function Coloring({ map, tab, analysis, large }: ColoringProps): JSX.Element | null {
  const narrow = useMedia("(width < 62rem)");
  if (tab === "umatrix") return <UMatrix map={map} />;
  if (tab === "weights") return <Weights map={map} choice={large} />;
  if (tab === "planes") return <Planes map={map} most={large ? (narrow ? 6 : 16) : 4} />;
  if (!analysis) return null;
  if (tab === "hits") return <Hits map={map} analysis={analysis} />;
  if (tab === "labels" && analysis.labels) {
    return <Groups map={map} name="Labels" groups={analysis.labels} names={map.data.classes} />;
  }
  const names = times(Math.max(...analysis.clusters) + 1, (k) => `C${k + 1}`);
  return <Groups map={map} name="Clusters" groups={analysis.clusters} names={names} />;
}

/** The map as a lattice, in one of several colorings. It is either on the stage or beside it. */
export function LatticePanel({ map, large }: MapProps & { large?: boolean }): JSX.Element {
  const offered = tabs.filter(({ key }) => key !== "labels" || map.data.classes.length > 0);
  const [{ key: tab }, choose] = useChoice("lattice", offered);
  const { analysis, countAll } = useAnalysis(
    map,
    large || ["hits", "labels", "clusters"].includes(tab),
  );
  return (
    <>
      <div class="som-tabs">
        <Segmented name="Lattice view" options={offered} value={tab} onChange={choose} />
      </div>
      <div class="pane">
        <Coloring map={map} tab={tab} analysis={analysis} large={large} />
      </div>
      {large && analysis && (
        <div class="if-tall">
          <Scores analysis={analysis} tab={tab} />
        </div>
      )}
      {analysis && analysis.counted < map.data.count && (
        <p class="hint">
          From {number(analysis.counted)} of {number(map.data.count)} rows.{" "}
          <LinkButton disabled={!countAll} onClick={countAll}>
            {countAll ? "Count them all" : "Counting…"}
          </LinkButton>
        </p>
      )}
    </>
  );
}
