import { compact, indices } from "../../../data/arrays.ts";
import type { Cell } from "../../../shell/results/csv.ts";
import type {
  ReportBlock,
  ReportSection,
  ReportTools,
  Results,
} from "../../../shell/results/io.ts";
import { counted } from "../../../ui/format.ts";
import { relevanceWords } from "../explain/choices.ts";
import { readDependence } from "../readings/dependence.ts";
import { readPrototypes } from "../readings/prototypes.ts";
import { type Reading, type Subject, subjectOf } from "../readings/reading.ts";
import { readScores } from "../readings/scores.ts";
import { readWorst } from "../readings/worst.ts";
import { type RbfShown, unitCount } from "../run.ts";

/** What fits on paper. */
const [mostRows, mostColumns, mostInputs, mostTargets] = [25, 14, 100, 4];

const scalings: Record<string, string> = {
  standard: "The columns do not look like one unit, so each is divided by its standard deviation.",
  common: "The columns look like one unit, so all are divided by one number.",
};

/** Each main setting with its reason: the rule that chose it, or else that it was given. */
function reasons({ results }: Subject): ReportBlock[] {
  const shown = results as Results & RbfShown;
  const { params, auto = [] } = shown.recipe;
  const byHeart = auto.includes("ridge") && params.ridge === 0 && params.solver === "svd";
  const searched = (rule: string): string =>
    byHeart ? "The table lists every case once, so it is learned exactly." : rule;
  const fixed = params.widthRule === "fixed";
  const downhill = searched("Walked up and down to the least validation error.");
  const settings = compact<[string, string, Cell, string]>(
    [
      "centers",
      "Hidden units",
      unitCount(shown),
      searched(
        "Doubled while that lowered the validation error by 1%, or halved while it cost less.",
      ),
    ],
    [
      fixed ? "width" : "widthScale",
      fixed ? "Width, in scaled units" : "Width factor",
      Number(fixed ? params.width : params.widthScale),
      downhill,
    ],
    params.solver !== "average" && ["ridge", "Ridge", Number(params.ridge), downhill],
    [
      "linear",
      "Linear term",
      params.linear ? "yes" : "no",
      shown.data.series
        ? "A series needs one for where it leaves its past."
        : searched("Kept only where it lowers the validation error."),
    ],
    [
      "relevance",
      "Columns weighed",
      params.relevance ? relevanceWords(shown) : "no",
      searched(
        "Kept only where weighing them by their effect clearly lowers the validation error.",
      ),
    ],
    ["scaling", "Scaling", String(params.scaling), scalings[String(params.scaling)]],
  );
  const rows = settings.map(([key, name, value, why]) => [
    name,
    value,
    auto.includes(key) ? why : "Set by the recipe.",
  ]);
  const validated = !byHeart && settings.some(([key]) => key !== "scaling" && auto.includes(key));
  return compact<ReportBlock>(
    validated &&
      "The automatic settings were chosen on the training rows alone, by the error on rows that were left out of each trial fit. The held-out rows had no say.",
    { caption: "The main settings", table: { header: ["setting", "value", "why"], rows } },
  );
}

function blocksOf({ note, tables, figure }: Reading): ReportBlock[] {
  if (figure) return [note, { caption: figure.description, figure }];
  return [
    note,
    ...tables.map(({ name, table: { header, rows } }) => {
      const length = Math.min(rows.length, name === "Prototypes" ? mostRows : Infinity);
      const cuts = compact(
        length < rows.length && `the first ${length} of ${counted(rows.length, "row")}`,
        header.length > mostColumns && `the first ${mostColumns} of ${header.length} columns`,
      );
      return {
        caption: cuts.length ? `${name}: ${cuts.join(", and ")}` : name,
        table: {
          header: header.slice(0, mostColumns),
          rows: { length, at: (i: number) => rows.at(i)?.slice(0, mostColumns) },
        },
      };
    }),
  ];
}

export async function report(results: Results, { display }: ReportTools): Promise<ReportSection[]> {
  if (!(results as Results & RbfShown).frame.weights) {
    const blocks = ["The network has no weights at this step. Play to the end for its scores."];
    return [{ title: "How well it predicts", blocks }];
  }
  const subject = await subjectOf(results);
  const { classOf, targetNames } = subject.data;
  const chosen = Number(display.output) in targetNames ? Number(display.output) : 0;
  const outputs =
    classOf || targetNames.length > mostTargets
      ? [classOf ? 0 : chosen]
      : indices(targetNames.length);
  const each = async (make: (output: number) => Promise<ReportBlock[]>): Promise<ReportBlock[]> =>
    (await Promise.all(outputs.map(make))).flat();
  const agreement = outputs.map((output) => ({
    caption: classOf
      ? "How each class was answered"
      : `Predicted against true ${targetNames[output]}`,
    display: { stage: "agreement", output },
  }));
  return [
    { title: "Why these settings", blocks: reasons(subject) },
    {
      title: "How well it predicts",
      blocks: [...blocksOf(await readScores(subject)), ...agreement],
    },
    {
      title: "How the output moves with each input",
      blocks:
        subject.columns.length > mostInputs
          ? [
              `Left out here, since there are over ${mostInputs} inputs. The page has it under Results.`,
            ]
          : await each(async (output) => blocksOf(await readDependence(subject, { output }))),
    },
    {
      title: "Prototypes",
      blocks: blocksOf(await readPrototypes(subject, { output: outputs[0] })),
    },
    {
      title: "The worst rows",
      blocks: await each(async (output) => blocksOf(await readWorst(subject, { output }))),
    },
  ];
}
