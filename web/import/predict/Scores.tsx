import { extent } from "d3-array";
import type { JSX } from "preact";
import { cell, indices } from "../../data/arrays.ts";
import { Chart } from "../../draw/Chart.tsx";
import { Numbers, TextTable } from "../../draw/Numbers.tsx";
import { percent } from "../../ui/format.ts";
import type { Score } from "../io.ts";
import type { Answered } from "./answers.ts";

const mostPoints = 2000;

/** The network beside its baselines, with a line for each target. */
function Methods({
  score: { methods },
  targetNames,
}: {
  score: Score;
  targetNames: string[];
}): JSX.Element {
  if (targetNames.length === 0) {
    const rows = methods.map(({ name, accuracy }) => [name, percent(accuracy ?? Number.NaN, 1)]);
    return <TextTable name="Baselines" columns={["method", "right"]} rows={rows} />;
  }
  const several = targetNames.length > 1;
  const rows = targetNames.flatMap((target, k) =>
    methods.map(({ name, rmses = [], maes = [], r2s = [] }) => [
      name,
      ...(several ? [target] : []),
      rmses[k],
      maes[k],
      r2s[k],
    ]),
  );
  return (
    <TextTable
      name="Baselines"
      columns={["method", ...(several ? ["target"] : []), "RMSE", "MAE", "R²"]}
      rows={rows}
    />
  );
}

/** The first target's residuals against its answers. Any trend in them is what the network missed. */
function Residuals({
  answered: { rows, answers },
  name,
}: {
  answered: Answered;
  name: string;
}): JSX.Element | null {
  const { targets } = rows;
  if (!targets) return null;
  const step = Math.ceil(targets.rows / mostPoints);
  const shown = indices(targets.rows).filter(
    (i) => i % step === 0 && !Number.isNaN(cell(targets, i)),
  );
  const x = shown.map((i) => Number(answers.rows.at(i)?.[0]));
  const y = shown.map((i, k) => cell(targets, i) - x[k]);
  const [low = 0, high = 0] = extent(x);
  return (
    <div class="residuals">
      <Chart
        name="Residuals"
        description={`The true ${name} less the predicted one, for ${shown.length} rows.`}
        series={[
          { label: "no error", paint: "muted", style: "dashed", x: [low, high], y: [0, 0] },
          { label: "rows", paint: "error", style: "points", x, y },
        ]}
        x={{ label: `predicted ${name}` }}
        y={{ label: "true − predicted" }}
      />
    </div>
  );
}

/** How the answers compare with the file's own: baselines, and a confusion matrix or residuals. */
export function Scores({
  answered,
  targetNames = [],
}: {
  answered: Answered;
  targetNames?: string[];
}): JSX.Element | null {
  const { score, verdict } = answered;
  if (!score) return null;
  const { confusion } = score;
  return (
    <>
      <p role="status">
        <strong>{verdict}</strong>
      </p>
      {score.methods.length > 1 && (
        <div class="scores">
          <div>
            <p class="eyebrow">Beside simpler methods</p>
            <Methods score={score} targetNames={targetNames} />
          </div>
          {confusion ? (
            <div>
              <p class="eyebrow">True class down, answer across</p>
              <Numbers
                name="Confusion matrix"
                cells={confusion.counts}
                rowName={(i) => confusion.classes[i]}
                columnName={(j) => confusion.classes[j]}
                roleAt={(i, j) => (i !== j && cell(confusion.counts, i, j) > 0 ? "error" : null)}
                most={[40, 40]}
              />
            </div>
          ) : (
            <Residuals answered={answered} name={targetNames[0]} />
          )}
        </div>
      )}
    </>
  );
}
