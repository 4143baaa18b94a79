import { cell } from "../../data/arrays.ts";
import { codingOf, inOwnUnit, withUnit } from "../../shell/results/columns.ts";
import type { Cell, CsvTable } from "../../shell/results/csv.ts";
import type { LabIo, Predictor, Results } from "../../shell/results/io.ts";
import { beside, column, gridRows } from "../../shell/results/results.ts";
import { counted, number, percent } from "../../ui/format.ts";
import type { Score } from "../io.ts";
import type { NewRows, Trained } from "../parse/new-rows.ts";

export interface Answered {
  rows: NewRows;
  /** The predictor's own columns. */
  answers: CsvTable;
  /** Each new row with the network's answer, and the file's own beside it. */
  csvTable: CsvTable;
  score?: Score;
  /** The score in a sentence. */
  verdict?: string;
}

/** What new rows must fit, as plain data for the reader's worker. */
export function trainedOf(
  { table }: Results,
  { inputNames, targetNames, classes }: Predictor,
): Trained {
  return { inputNames, targetNames, classes, columns: table.columns, shape: table.shape };
}

/** A memory has no score of its own: it is right where it recalls the pattern that a row names. */
function namesRight({ classColumn = "" }: Predictor, labels: Cell[], answers: CsvTable): Score {
  const at = answers.header.indexOf(classColumn);
  const known = [...labels.keys()].filter((i) => labels[i] !== null);
  const right = known.filter((i) => answers.rows.at(i)?.[at] === labels[i]).length;
  return { rows: known.length, methods: [{ name: "network", accuracy: right / known.length }] };
}

function verdictOf(
  { rows, methods: [{ accuracy, rmses = [] }] }: Score,
  targetNames: string[],
): string {
  if (typeof accuracy === "number")
    return `Right on ${number(Math.round(accuracy * rows))} of the ${counted(rows, "row")} whose class the file gives: ${percent(accuracy, 1)}.`;
  const each = targetNames.map(
    (name, k) => number(rmses[k]) + (targetNames.length > 1 ? ` for ${name}` : ""),
  );
  return `RMSE ${each.join(", ")} on the ${counted(rows, "row")} whose target the file gives.`;
}

/** For each target: its answer without the logarithm, and what the answer falls short of the truth by. */
function besideTargets(
  { table }: Results,
  targetNames: string[],
  { targets }: NewRows,
  answers: CsvTable,
): CsvTable[] {
  return codingOf(table, targetNames).flatMap(({ column: target }, k) => {
    const of = (name: string, make: (answer: number, i: number) => number): CsvTable => ({
      header: [name],
      rows: {
        length: answers.rows.length,
        at: (i) => [make(Number(answers.rows.at(i)?.[k] ?? Number.NaN), i)],
      },
    });
    return [
      ...(target.logarithm
        ? [of(`predicted ${withUnit(target)}`, (answer) => inOwnUnit(target, answer))]
        : []),
      ...(targets
        ? [of(`residual of ${targetNames[k]}`, (answer, i) => cell(targets, i, k) - answer)]
        : []),
    ];
  });
}

/** The network's answers to new rows, and their score where the file gives the right ones. */
export async function answerRows(
  io: LabIo,
  results: Results,
  predictor: Predictor,
  rows: NewRows,
): Promise<Answered> {
  const { inputs, targets, labels, rowNumbers, rowNames } = rows;
  const { targetNames = [], inputNames } = predictor;
  const answers = await predictor.answer(inputs);
  const known = labels?.some((label) => label !== null) || targets?.values.some(Number.isFinite);
  const score = known
    ? ((await io.score?.(results, rows)) ?? namesRight(predictor, labels ?? [], answers))
    : undefined;
  const nameColumn = results.table.columns.find(({ role }) => role === "name");
  const csvTable = beside(
    column("row", rowNumbers),
    ...(rowNames ? [column(nameColumn?.name ?? "name", rowNames)] : []),
    ...(labels ? [column(rows.labelName ?? "class", labels)] : []),
    ...(targets ? [{ header: targetNames, rows: gridRows(targets) }] : []),
    ...(score?.answers ? [score.answers] : []),
    answers,
    ...besideTargets(results, targetNames, rows, answers),
    { header: inputNames, rows: gridRows(inputs) },
  );
  return { rows, answers, csvTable, score, verdict: score && verdictOf(score, targetNames) };
}
