import type { JSX } from "preact";
import { indices } from "../../../data/arrays.ts";
import { Chart } from "../../../draw/Chart.tsx";
import { Numbers } from "../../../draw/Numbers.tsx";
import { useView } from "../../../shell/hooks.ts";
import { fixed, number } from "../../../ui/format.ts";
import { eventSubject, type Grid } from "../../../worker/protocol.ts";
import { type Data, useRbf } from "../run.ts";

function blanks(rows: number, columns: number): Grid {
  return { rows, columns, values: new Float64Array(rows * columns).fill(Number.NaN) };
}

export function Spectrum(): JSX.Element {
  const { singularValues, rank, trainingRows } = useRbf().frame;
  if (!singularValues)
    return <p class="hint">The singular values of Φ come when the weights are found by SVD.</p>;
  const values = singularValues
    .slice(0, trainingRows)
    .map((value) => Math.max(value, singularValues[0] * 1e-17));
  const x = indices(values.length).map((k) => k + 1);
  return (
    <Chart
      name="Singular values"
      series={[
        {
          label: "singular value",
          paint: "unit",
          x,
          y: values,
          style: values.length > 60 ? "line" : "both",
        },
      ]}
      x={{ label: `singular values of Φ, which has rank ${rank}`, whole: true }}
      y={{ logarithmic: true, format: (value) => number(value, 1) }}
      guides={
        rank !== null && rank < values.length
          ? [{ label: "rank", x: rank + 0.5, paint: "error" }]
          : []
      }
    />
  );
}

/** Φ W = T with its numbers, and Φ⁺. */
export function Matrices({ data }: { data: Data }): JSX.Element {
  const { frame, recipe } = useRbf();
  const firsts = useView("rbf", { name: "matrices" }, "rest");
  const { event, trainingRows } = frame;
  const units = frame.centers.rows;
  const byHand = data.total <= 6 && units <= 4;
  if (!firsts && !byHand)
    return <p class="hint">The matrices appear once the units have their widths. Press Play.</p>;

  const { bias, linear, ridge, solver, persistence } = recipe.params;
  const firstSlope = units + Number(bias);
  const columns = firsts?.phi.columns ?? firstSlope + (linear ? data.names.length : 0);
  const rows = firsts?.rows ?? data.rows;
  const current = rows.indexOf(eventSubject(frame, "row") ?? -1);
  const filled =
    event.kind === "hidden"
      ? current + 1
      : event.kind === "width" && trainingRows <= 12
        ? 0
        : Infinity;
  const phi = firsts
    ? {
        ...firsts.phi,
        values: firsts.phi.values.map((value, i) => (i < filled * columns ? value : Number.NaN)),
      }
    : blanks(rows.length, columns);
  const unitName = (j: number): string =>
    j < units ? `φ${j + 1}` : j < firstSlope ? "bias" : data.names[j - firstSlope];
  const rowName = (i: number): string => `row ${rows[i] + 1}`;
  const outputName = (k: number): string =>
    `${persistence ? "change in " : ""}${data.targetNames[k]}`;
  const decimals = (value: number): string =>
    Math.abs(value) < 1e4 ? fixed(value, byHand ? 4 : 3) : number(value);
  const marked = (i: number): "input" | null => (i === current ? "input" : null);
  const outputs = data.targets.columns;
  const inverseName =
    solver === "regularization" ? "(ΦᵀΦ + λK)⁻¹Φᵀ" : ridge ? "(ΦᵀΦ + λI)⁻¹Φᵀ" : "Φ⁺";
  const block = (title: string, grow: number, table: JSX.Element): JSX.Element => (
    <div
      class="pane"
      style={{ flex: byHand ? "none" : `${grow} 1 0`, gap: 0, fontSize: "0.75rem" }}
    >
      <h2 style={{ fontSize: "0.8125rem" }}>{title}</h2>
      {table}
    </div>
  );
  const size = (down: number, across: number): string =>
    byHand ? "" : ` (${number(down)} × ${number(across)})`;
  const most: [number, number] = [20, 17];
  const design = block(
    `Φ${size(trainingRows, columns)}`,
    3,
    <Numbers
      name="Activations"
      cells={phi}
      most={most}
      rowName={rowName}
      columnName={unitName}
      format={decimals}
      roleAt={marked}
    />,
  );
  const targets = block(
    `T${size(trainingRows, outputs)}`,
    outputs > 2 ? 1.6 : 1,
    <Numbers
      name="Targets"
      cells={firsts?.targets ?? data.targets}
      most={most}
      columnName={outputName}
      roleAt={marked}
    />,
  );
  const inverse = block(
    `${inverseName}${size(columns, trainingRows)}`,
    3,
    <Numbers
      name="Pseudo-inverse"
      cells={firsts?.inverse ?? blanks(columns, rows.length)}
      most={most}
      rowName={unitName}
      columnName={rowName}
      format={decimals}
    />,
  );
  const weights = block(
    `W${size(columns, outputs)}`,
    outputs > 2 ? 1.6 : 1,
    <Numbers
      name="Weights"
      cells={firsts?.weights ?? blanks(columns, outputs)}
      most={most}
      columnName={outputName}
      format={decimals}
      roleAt={(j) => (j < units ? "unit" : "bias")}
    />,
  );
  if (byHand) {
    return (
      <div class="row" style={{ alignItems: "start", justifyContent: "space-between" }}>
        {design}
        {targets}
        {inverse}
        {weights}
      </div>
    );
  }
  return (
    <>
      <div class="split">
        {design}
        {targets}
      </div>
      <div class="split">
        {inverse}
        {weights}
      </div>
    </>
  );
}
