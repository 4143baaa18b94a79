import { sum } from "d3-array";
import { compact, indices } from "../../../data/arrays.ts";
import type { Cell, CsvTable } from "../../../shell/results/csv.ts";
import { rowOf } from "../../../worker/protocol.ts";
import type { Score } from "../run.ts";
import type { Reading, Subject } from "./reading.ts";

/** More targets than this are the pixels of one picture, and are scored together. */
const mostTargets = 12;

const orNull = (value: number | null | undefined): Cell =>
  Number.isFinite(value) ? (value as number) : null;

/** The mean's R² is a hair below 0, which should read as 0. */
const rounded = (r2: number): number => Math.round(1e4 * r2) / 1e4 + 0;

function classTable(classes: string[], { confusion, precisions, recalls }: Score): CsvTable {
  return {
    header: ["class", "rows", "precision", "recall"],
    rows: classes.map((name, k) => [
      name,
      confusion && sum(rowOf(confusion, k)),
      orNull(precisions?.[k]),
      orNull(recalls?.[k]),
    ]),
  };
}

/** The network beside simpler methods, and for classes each one's precision and recall. */
export async function readScores({ results, data }: Subject): Promise<Reading> {
  const { training, heldOut } = await results.view("rbf", { name: "fit" });
  const { constant, linear, nearest, persistence } = await results.view("rbf", {
    name: "baselines",
  });
  const judged = heldOut ? (results.table.test ? "test" : "held-out") : "training";
  const own = (heldOut ?? training) as Score;
  const methods = compact<[string, string, Score]>(
    ["RBF network", judged, own],
    linear && ["Linear regression", judged, linear],
    nearest && ["Nearest training row", judged, nearest],
    persistence && ["Latest value", judged, persistence],
    constant && [data.classOf ? "Commonest class" : "Mean of the training rows", judged, constant],
    heldOut && training && ["RBF network", "training", training],
  );
  const caveats = compact(
    !heldOut && "No rows are held out, so these scores flatter every method.",
    constant &&
      own.rows < constant.rows &&
      "The network is scored on an even sample of this long table.",
  );
  const head = ["method", "scored on", "rows"];
  if (data.classOf) {
    const rows = methods.map(([method, on, score]) => [method, on, score.rows, score.accuracy]);
    return {
      note: [
        "Accuracy is the share of right answers. Precision is the share of a class's answers that are right, and recall the share of its rows that are found.",
        ...caveats,
      ].join(" "),
      tables: [
        { name: "Scores", table: { header: [...head, "accuracy"], rows } },
        { name: `Classes, on the ${judged} rows`, table: classTable(data.classes, own) },
      ],
    };
  }
  const { targetNames } = data;
  const apart = targetNames.length > 1 && targetNames.length <= mostTargets;
  const rows = indices(apart ? targetNames.length : 1).flatMap((k) =>
    methods.map(([method, on, { rows, rmse, rmses, mae, maes, r2, r2s }]) => [
      ...(apart ? [targetNames[k]] : []),
      method,
      on,
      rows,
      ...(apart ? [rmses[k], maes[k], rounded(r2s[k])] : [rmse, mae, rounded(r2)]).map(orNull),
    ]),
  );
  const unit = targetNames.length === 1 ? targetNames[0] : "the targets";
  return {
    note: [
      `The root mean squared error (RMSE) and the mean absolute error (MAE) are in the unit of ${unit}; lower is better. R² is 1 for perfect answers, and 0 for answers no better than the scored rows' own mean.`,
      ...caveats,
    ].join(" "),
    tables: [
      {
        name: "Scores",
        table: { header: [...(apart ? ["target"] : []), ...head, "RMSE", "MAE", "R²"], rows },
      },
    ],
  };
}
