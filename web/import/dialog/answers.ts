import { rowsOf } from "../../data/arrays.ts";
import type { CsvTable } from "../../shell/results/csv.ts";
import type { Predictor } from "../../shell/results/io.ts";
import { beside, column, gridRows } from "../../shell/results/results.ts";
import { counted, number, percent } from "../../ui/format.ts";
import type { NewRows } from "../parse/new-rows.ts";

/** How the answers compare with those that the file gives, if it gives any. */
async function scoreOf(
  { classColumn, rmse, targetNames = [] }: Predictor,
  { inputs, targets, labels }: NewRows,
  answers: CsvTable,
): Promise<string | undefined> {
  if (labels && classColumn) {
    const at = answers.header.indexOf(classColumn);
    const known = [...labels.keys()].filter((i) => labels[i] !== null);
    const right = known.filter((i) => answers.rows.at(i)?.[at] === labels[i]).length;
    if (known.length === 0) return undefined;
    return `Right on ${number(right)} of the ${counted(known.length, "row")} whose class the file gives: ${percent(right / known.length, 1)}.`;
  }
  if (!targets || !rmse) return undefined;
  const given = rowsOf<number | null>(targets);
  const known = <T>(rows: T[]): T[] => rows.filter((_, i) => !given[i].includes(null));
  if (known(given).length === 0) return undefined;
  const errors = await rmse(known(rowsOf(inputs)), known(given));
  const each = targetNames.map(
    (name, k) => number(errors[k]) + (targetNames.length > 1 ? ` for ${name}` : ""),
  );
  return `RMSE ${each.join(", ")} on the ${counted(known(given).length, "row")} whose target the file gives.`;
}

/** Each new row with the network's answer, and the file's own beside it. */
export async function answerRows(
  predictor: Predictor,
  rows: NewRows,
): Promise<{ csvTable: CsvTable; score?: string }> {
  const { inputs, targets, labels, rowNumbers } = rows;
  const answers = await predictor.answer(inputs);
  const csvTable = beside(
    column("row", rowNumbers),
    ...(labels ? [column(predictor.labelName ?? "class", labels)] : []),
    ...(targets ? [{ header: predictor.targetNames ?? [], rows: gridRows(targets) }] : []),
    answers,
    { header: predictor.inputNames, rows: gridRows(inputs) },
  );
  return { csvTable, score: await scoreOf(predictor, rows, answers) };
}
