import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { cell, indices } from "../../../../data/arrays.ts";
import { Key } from "../../../../draw/legend.tsx";
import { Scroller } from "../../../../draw/Numbers.tsx";
import { palette } from "../../../../draw/palette.ts";
import { shade } from "../../../../draw/raster.ts";
import { useSession } from "../../../../shell/hooks.ts";
import { LinkButton } from "../../../../ui/Button.tsx";
import { counted, number, percent } from "../../../../ui/format.ts";
import {
  givenNames,
  longestName,
  mixOf,
  notable,
  setApartBy,
  withName,
} from "../../reading/clusters.ts";
import { meanText, type RowColumn } from "../../reading/columns.ts";
import { columnNames, type MapProps } from "../../run.ts";
import { type NamedClusters, type Profile, useProfile } from "./hooks.tsx";
import { RowPicture } from "./RowPicture.tsx";

const mostInputs = 100;

function NameBox({ clusters: { found }, k }: { clusters: NamedClusters; k: number }): JSX.Element {
  const session = useSession();
  const [typed, setTyped] = useState<string | null>(null);
  const display = session.display.value;
  return (
    <span class="som-name">
      <Key label="" paint={k} />
      <input
        aria-label={`Name of cluster ${k + 1}`}
        placeholder={`C${k + 1}: name it`}
        maxLength={longestName}
        value={typed ?? givenNames(found, display)[k]}
        data-typing={typed ?? undefined}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => {
          session.changeDisplay(withName(found, display, k, event.currentTarget.value));
          setTyped(null);
        }}
      />
    </span>
  );
}

interface MeansProps {
  column: Pick<RowColumn, "name" | "date">;
  profile: Profile;
  j: number;
}

/** A column's mean in each cluster, tinted by how far it is from that of all rows. */
function Means({
  column,
  profile: { means, effects, overall },
  j,
}: MeansProps): JSX.Element | null {
  if (!means || !effects || !overall) return null;
  return (
    <tr>
      <th scope="row">{column.name}</th>
      {indices(means.rows).map((k) => {
        const effect = Math.max(-2, Math.min(2, cell(effects, k, j)));
        const background = shade(palette.value, { ramp: "diverging", domain: [-4.5, 4.5] }, effect);
        const stands = Math.abs(effect) >= notable;
        return (
          <td key={k} style={stands ? { background } : undefined}>
            {stands && (effect > 0 ? "▲ " : "▼ ")}
            {meanText(column, cell(means, k, j))}
          </td>
        );
      })}
      <td>{meanText(column, overall[j])}</td>
    </tr>
  );
}

function Mix({ profile, k }: { profile: Profile; k: number }): JSX.Element {
  const mix = mixOf(profile, k);
  const total = mix.reduce((sum, { rows }) => sum + rows, 0);
  const line = ({ category, rows }: (typeof mix)[number]): string =>
    `${profile.categories?.[category]}: ${percent(rows / total)}`;
  return (
    <td class="som-lines" title={mix.map(line).join(", ")}>
      {mix.slice(0, 3).map(line).join(",\n")}
      {mix.length > 3 && `,\n${number(mix.length - 3)} more`}
    </td>
  );
}

type TableProps = MapProps & { clusters: NamedClusters };

/** The line of a column that the map does not learn from. */
function About({ map, clusters, column }: TableProps & { column: RowColumn }): JSX.Element | null {
  const profile = useProfile(map, { column, by: clusters.found });
  if (!profile) return null;
  if (!profile.counts) return <Means column={column} profile={profile} j={0} />;
  return (
    <tr>
      <th scope="row">{column.name}</th>
      {clusters.names.map((_, k) => (
        <Mix key={k} profile={profile} k={k} />
      ))}
      <td />
    </tr>
  );
}

/** A column for each cluster: its name, its size, what sets it apart, its classes and its means. */
export function ProfileTable(props: TableProps & { about: RowColumn[] }): JSX.Element {
  const { map, clusters, about } = props;
  const session = useSession();
  const profile = useProfile(map, { by: clusters.found });
  const inputs = columnNames(map.data);
  const all = indices(clusters.found.count);
  const total = profile?.sizes.reduce((sum, size) => sum + size, 0) ?? 0;
  const list = (select: string): void => session.setDisplay({ stage: "rows", select, find: "" });
  return (
    <Scroller name="Profiles of the clusters">
      <table class="numbers som-profiles">
        <thead>
          <tr>
            <td />
            {all.map((k) => (
              <th key={k} scope="col">
                <NameBox clusters={clusters} k={k} />
                {/* For a handout, which takes the text of a table. */}
                <span hidden>{clusters.names[k]}</span>
              </th>
            ))}
            <th scope="col">All</th>
          </tr>
        </thead>
        {profile && (
          <tbody>
            <tr>
              <th scope="row">Size</th>
              {all.map((k) => (
                <td key={k}>
                  <LinkButton onClick={() => list(`cluster:${k + 1}`)}>
                    {counted(profile.sizes[k], "row")}
                  </LinkButton>{" "}
                  ({percent(profile.sizes[k] / total)})
                </td>
              ))}
              <td>{number(total)}</td>
            </tr>
            <tr>
              <th scope="row">{map.shape ? "Mean picture" : "Set apart by"}</th>
              {all.map((k) => (
                <td key={k} class="som-lines som-words">
                  {map.shape && profile.means ? (
                    <RowPicture map={map} rows={profile.means} row={k} name={clusters.names[k]} />
                  ) : (
                    setApartBy(profile, k, inputs).join(",\n")
                  )}
                </td>
              ))}
              <td />
            </tr>
            {about.map((column) => (
              <About key={column.key} map={map} clusters={clusters} column={column} />
            ))}
            {inputs.slice(0, map.shape ? 0 : mostInputs).map((name, j) => (
              <Means key={j} column={{ name }} profile={profile} j={j} />
            ))}
          </tbody>
        )}
      </table>
      <p class="hint">
        Numbers are means. ▲ and ▼ mark those at least {notable} standard deviations from the mean
        of all rows.
        {!map.shape &&
          inputs.length > mostInputs &&
          ` Export has all ${number(inputs.length)} inputs.`}
      </p>
    </Scroller>
  );
}
