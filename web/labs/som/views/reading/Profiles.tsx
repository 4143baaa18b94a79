import type { JSX } from "preact";
import { useId, useMemo } from "preact/hooks";
import { compact, indices, times } from "../../../../data/arrays.ts";
import { Chart } from "../../../../draw/Chart.tsx";
import { Figure } from "../../../../draw/Figure.tsx";
import type { Plot } from "../../../../draw/plot.ts";
import { useSession } from "../../../../shell/hooks.ts";
import { Segmented, Select } from "../../../../ui/Choices.tsx";
import { counted, number } from "../../../../ui/format.ts";
import { clusterChoice, type Method, methods } from "../../reading/clusters.ts";
import { describingColumns } from "../../reading/columns.ts";
import type { MapProps } from "../../run.ts";
import { countAt, drawDendrogram, heightOf } from "./dendrogram.ts";
import { Counted, type NamedClusters, useClusters, useLabelColumn } from "./hooks.tsx";
import { ProfileTable } from "./ProfileTable.tsx";

interface ChoosingProps {
  clusters: NamedClusters;
  choose(count: number): void;
}

function Silhouettes({ clusters: { found }, choose }: ChoosingProps): JSX.Element {
  const { silhouettes, count, bestCount } = found;
  const x = times(silhouettes.length, (i) => i + 2);
  return (
    <Chart
      name="Silhouette"
      description={`How well the units are parted, from −1 to 1, for each number of clusters. It is highest, ${number(silhouettes[bestCount - 2], 2)}, for ${bestCount}. Click a point to choose its number.`}
      series={[{ label: "silhouette", paint: "unit", x, y: silhouettes, style: "both" }]}
      x={{ label: "clusters", ticks: x, domain: [1.6, x.length + 1.4] }}
      y={{ label: "silhouette" }}
      guides={x.includes(count) ? [{ label: "chosen", x: count, paint: "focus" }] : []}
      onPick={(_, i) => choose(x[i])}
    />
  );
}

function Dendrogram({ clusters, choose }: ChoosingProps): JSX.Element {
  const { linkage, count, leaves } = clusters.found;
  if (!linkage) return <p class="hint">Only Ward's method on several units has a dendrogram.</p>;
  return (
    <Figure<Plot>
      name="Dendrogram"
      description={`Ward's last merges of ${counted(leaves.length, "unit")}, cut into ${counted(count, "cluster")}. Click at a height to cut there.`}
      table={() => ({
        columns: ["clusters left", "distance of the merge"],
        rows: times(Math.min(40, linkage.rows), (k) => [k + 1, heightOf(linkage, k + 1)]),
      })}
      draw={(pen) => drawDendrogram(pen, clusters, linkage)}
      hover={() => "pointer"}
      click={(at, axes) => choose(Math.min(40, countAt(linkage, axes.invert(at)[1])))}
    />
  );
}

/** How many clusters there are, and what each is like. */
export function Profiles({ map }: MapProps): JSX.Element {
  const [session, id] = [useSession(), useId()];
  const clusters = useClusters(map);
  const label = useLabelColumn(map);
  const about = useMemo(
    () => [...compact(label), ...describingColumns(map.table)],
    [label, map.table],
  );
  if (!clusters) return <progress aria-label="Clustering" />;
  const { found } = clusters;
  const asked = { ...map.params, ...clusterChoice(session.display.value) };
  const choose = (count: number): void =>
    session.changeDisplay({ clusters: count, outlines: true, select: "all" });
  const counts = new Set([...indices(Math.min(12, found.clusters.length) + 1), asked.clusters]);
  const options = [...counts].map((key) => ({
    key,
    label: key
      ? String(key)
      : `Highest silhouette (${Math.min(found.bestCount, found.clusters.length)})`,
  }));
  return (
    <>
      <div class="row som-bar">
        <label for={id}>Clusters of units</label>
        <Select id={id} options={options} value={asked.clusters} onChange={choose} />
        <Segmented<Method>
          name="Clustering"
          options={methods}
          value={asked.clusterMethod}
          onChange={(clusterMethod) => session.changeDisplay({ clusterMethod, select: "all" })}
        />
        {found.leaves.length < found.clusters.length && (
          <p class="hint">From {counted(found.leaves.length, "sampled unit")}.</p>
        )}
      </div>
      <div class="split som-choosing">
        {found.silhouettes.length > 0 && <Silhouettes clusters={clusters} choose={choose} />}
        <Dendrogram clusters={clusters} choose={choose} />
      </div>
      <Counted map={map}>
        <ProfileTable map={map} clusters={clusters} about={about} />
      </Counted>
    </>
  );
}
