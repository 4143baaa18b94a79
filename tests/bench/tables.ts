// The job tables-auto: an RBF network with no setting touched, against scikit-learn's grid search.
// Each table is learned from four folds and answered on the fifth, and all answers are pooled.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { mean, shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import { measure } from "./compare.ts";
import { type Rows, table } from "./data.ts";
import { python, trefoil } from "./jobs.ts";
import { figure, printRow } from "./print.ts";
import { foldError } from "./quality.ts";
import type { Task } from "./task.ts";

/** `folds` holds one or more deals, each of which gives every row a fold from 0 to 4. */
interface Table {
  inputs: Rows;
  labels?: string[];
  targets?: number[];
  folds: number[][];
}

const readJson = (path: string) => JSON.parse(readFileSync(path, "utf8"));

/** The inputs of a built-in table as a range of its columns, and the column to predict. */
const builtIn = {
  iris: [0, 4, 4],
  wine: [0, 13, 13],
  penguins: [2, 6, 0],
  digits: [0, 64, 64],
  vowels: [4, 8, 3],
  "seattle-weather": [1, 4, 4],
};

function builtInTable(name: string): Table {
  const [first, end, outcome] = builtIn[name];
  const rows = readJson(`web/data/tables/${name}.json`).rows.filter(
    (row) => !row.slice(first, end).includes(null),
  );
  const answers = rows.map((row) => row[outcome]);
  return {
    inputs: rows.map((row) => row.slice(first, end)),
    ...(answers.every((answer) => typeof answer === "string" || Number.isInteger(answer))
      ? { labels: answers.map(String) }
      : { targets: answers }),
    folds: Array.from({ length: rows.length < 500 ? 3 : 1 }, (_, deal) =>
      shuffler(randomLcg((deal + 1) / 7))(rows.map((_, i) => i % 5)),
    ),
  };
}

function tablesIn(folder?: string): [string, Table][] {
  if (!folder) return Object.keys(builtIn).map((name) => [name, builtInTable(name)]);
  const files = readdirSync(folder).filter((file) => file.endsWith(".json"));
  if (files.length === 0) throw new Error(`${folder} holds no .json table.`);
  return files.map((file) => [basename(file, ".json"), readJson(join(folder, file))]);
}

/** A class crosses as its number. */
function taskOf({ inputs, labels, targets, folds }: Table): Task {
  const classes = [...new Set(labels)].sort();
  const answers = targets ?? labels.map((label) => classes.indexOf(label));
  return {
    settings: { classes: classes.length },
    matrices: {
      inputs,
      targets: answers.map((answer) => [answer]),
      folds: table(inputs.length, folds.length, (i, deal) => folds[deal][i]),
    },
  };
}

const entries = [
  trefoil("rbfAutomatic"),
  python("grid search", "sklearn_grid"),
  python("linear", "sklearn_linear"),
];
const geometricMean = (values: number[]): number => Math.exp(mean(values, Math.log));

/** Times are for one fold. Over the tables they are geometric means, as the ratios are. */
export function compareTables(folder?: string) {
  const widths = [-18, 9, 9, 9, 9, 9, 9];
  console.log(
    `\ntables-auto: ${folder ?? "the built-in tables"}; the share wrong or the RMSE, and ms a fold`,
  );
  printRow(widths, ["", "Trefoil", "grid", "linear", "ms", "grid ms", "ratio"]);
  const tables = tablesIn(folder).map(([name, given]) => {
    const task = taskOf(given);
    const results = entries.map((entry) => measure(foldError, task, entry));
    const [error, tuned, linear] = results.map(({ quality }) => quality);
    const [ms, tunedMs] = results.map((result) => result.ms / (5 * given.folds.length));
    printRow(widths, [
      `  ${name}`,
      ...[error, tuned, linear, ms, tunedMs, tunedMs / ms].map(figure),
    ]);
    return { name, error, tuned, linear, ms, tunedMs };
  });
  // No error at all counts as one in a thousand, so that a ratio exists.
  const over = (ours: number, theirs: number): number => (ours || 1e-3) / (theirs || 1e-3);
  const errorRatio = geometricMean(tables.map(({ error, tuned }) => over(error, tuned)));
  const worstRatio = Math.max(
    ...tables.map(({ error, tuned, linear }) => over(error, Math.min(tuned, linear))),
  );
  console.log(`  Error over the grid search's: ${figure(errorRatio)} (goal 0.97)`);
  console.log(`  Worst table, over the better peer: ${figure(worstRatio)} (goal 1.25)`);
  const [ms, tunedMs] = ["ms", "tunedMs"].map((key) =>
    geometricMean(tables.map((row) => row[key])),
  );
  const peers = { "scikit-learn grid search": tunedMs };
  return {
    job: "tables-auto",
    ms,
    peers,
    goal: 4,
    ratio: tunedMs / ms,
    errorRatio,
    worstRatio,
    worseThan: [],
    tables,
  };
}
