import { indices } from "../../../data/arrays.ts";
import type { Cell } from "../../../shell/results/csv.ts";
import { counted, percent } from "../../../ui/format.ts";
import { rowOf } from "../../../worker/protocol.ts";
import type { RbfFrame } from "../run.ts";
import { cardsFigure } from "./pictures.ts";
import {
  columnNames,
  ownCells,
  type Reading,
  type ReadingOptions,
  type Subject,
} from "./reading.ts";

/** Each unit's center in the table's own columns, those with the most rows first. */
export async function readPrototypes(
  subject: Subject,
  { output = 0 }: ReadingOptions = {},
): Promise<Reading> {
  const { results, data, columns, shape, nameOf } = subject;
  const view = await results.view("rbf", { name: "prototypes" });
  const { centers, members, means, nearest } = view;
  const units = indices(centers.rows).sort((a, b) => members[b] - members[a]);
  const typical = (j: number): Cell => {
    if (members[j] === 0) return null;
    const shares = Array.from(rowOf(means, j));
    if (!data.classOf) return shares[output];
    const most = Math.max(...shares);
    return `${data.classes[shares.indexOf(most)]} (${percent(most)})`;
  };
  const header = [
    "unit",
    "rows",
    data.classOf ? "commonest class" : `mean ${data.targetNames[output]}`,
    "nearest row",
  ];
  const rows = units.map((j) => [
    j + 1,
    members[j],
    typical(j),
    nameOf(nearest[j]),
    ...(shape ? [] : ownCells(columns, rowOf(centers, j))),
  ]);
  const cards = units.map((j) => ({
    pictures: [rowOf(centers, j), rowOf(view.nearestInputs, j)],
    lines: [`unit ${j + 1}, ${counted(members[j], "row")}`, nameOf(nearest[j])],
  }));
  const sampled = view.rows < (results.frame as RbfFrame).trainingRows;
  const sample = sampled
    ? ` Rows are counted and searched in an even sample of ${counted(view.rows, "training row")}.`
    : "";
  const hint =
    view.rows < 5 * units.length && view.rows > 30
      ? " With fewer centers, each would stand for more rows."
      : "";
  const shown = shape
    ? "Each center is on the left, and the real row nearest to it on the right."
    : "It is given in the table's own columns, after the real row that is nearest to it.";
  return {
    note: `A unit's center is a prototype: it stands for the training rows that are nearer to it than to any other center. ${shown}${sample}${hint}`,
    tables: [
      {
        name: "Prototypes",
        table: { header: [...header, ...(shape ? [] : columnNames(columns))], rows },
      },
    ],
    figure: shape && cardsFigure("Prototypes", shape, cards),
  };
}
