import { mean } from "d3-array";
import type { JSX } from "preact";
import { indices } from "../../../../data/arrays.ts";
import { Bars } from "../../../../draw/Bars.tsx";
import { Chart } from "../../../../draw/Chart.tsx";
import { type Outcome, useJobs } from "../../../../shell/hooks.ts";
import { counted, percent } from "../../../../ui/format.ts";
import { type Job, laidOver, type PageRecipe, viewsOf } from "../../../../worker/protocol.ts";
import { type Fit, useData, useRbf } from "../../run.ts";
import { FitView } from "../Stage.tsx";

// Stages that set the run on screen beside many others.

function variant(
  recipe: PageRecipe,
  params: PageRecipe["params"],
  data: PageRecipe["data"] = {},
  seed = recipe.seed,
): Job {
  const changed = { ...laidOver(recipe, { params, data }), seed, edits: [] };
  return { recipe: changed, views: [{ name: "fit" }] };
}

function scoreOf(result: Outcome): Fit["training"] {
  const fit = viewsOf("rbf", "fit", result).at(0);
  return fit?.heldOut ?? fit?.training;
}

/** What a set of jobs depends on: the jobs themselves. */
function useResults(jobs: Job[]): Outcome[] {
  return useJobs(() => jobs, [JSON.stringify(jobs)]);
}

function Run(): JSX.Element | null {
  const data = useData();
  return data ? <FitView data={data} /> : null;
}

const trials = 200;

export function Cover(): JSX.Element {
  const { recipe, frame } = useRbf();
  const { recipe: points } = variant(recipe, { centers: 1 });
  const [result] = useResults([
    { recipe: points, target: 0, views: [{ name: "separability", trials }] },
  ]);
  const { shares = [], theory = [] } = viewsOf("rbf", "separability", result).at(0) ?? {};
  const x = indices(shares.length).map((i) => i + 1);
  return (
    <div class="split">
      <Run />
      <Chart
        name="Separable labellings"
        series={[
          { label: `${trials} labellings`, paint: "unit", style: "points", x, y: shares },
          { label: "Cover's theorem", paint: "muted", x, y: theory },
        ]}
        x={{ label: "hidden units", whole: true }}
        y={{
          label: "share that a line splits",
          domain: [0, 1],
          format: (share) => percent(share),
        }}
        guides={[{ label: "this run", x: frame.centers.rows, paint: "focus" }]}
      />
    </div>
  );
}

const draws = 30;

export function FewLabels(): JSX.Element {
  const { recipe } = useRbf();
  const results = useResults(
    [true, false].flatMap((useUnlabelled) =>
      indices(draws).map((i) => variant(recipe, { useUnlabelled }, {}, i + 1)),
    ),
  );
  const accuracy = (first: number): number =>
    mean(results.slice(first, first + draws), (result) => scoreOf(result)?.accuracy) ?? Number.NaN;
  return (
    <>
      <Run />
      <div class="if-tall">
        <h2 class="eyebrow">Held-out accuracy, over {draws} draws of the labels</h2>
        <Bars
          name="Accuracy with and without the unlabelled rows"
          bars={[
            { label: "with unlabelled", value: accuracy(0), paint: "output" },
            { label: "labelled alone", value: accuracy(draws), paint: "bias" },
          ]}
          domain={[0, 1]}
          format={percent}
        />
      </div>
    </>
  );
}

const sizes = [2, 4, 8, 16, 32, 64, 128, 256];
const dimensionCounts = [1, 2, 3, 4, 5];

export function Dimensions(): JSX.Element {
  const { recipe, frame } = useRbf();
  // Few dimensions have long since reached a tiny error when many still need more centers.
  const sizesFor = (dimensions: number): number[] => sizes.slice(0, 2 * dimensions + 1);
  const cases = dimensionCounts.flatMap((dimensions) =>
    sizesFor(dimensions).map((centers) => ({ dimensions, centers })),
  );
  const results = useResults(
    cases.map(({ dimensions, centers }) => variant(recipe, { centers }, { dimensions })),
  );
  const series = dimensionCounts.map((dimensions, paint) => ({
    label: counted(dimensions, "input"),
    paint,
    style: "both" as const,
    x: sizesFor(dimensions),
    y: results
      .filter((_, i) => cases[i].dimensions === dimensions)
      .map((result) => scoreOf(result)?.normalizedRmse ?? Number.NaN),
  }));
  return (
    <div class="split">
      <Run />
      <Chart
        name="Held-out error against the number of centers"
        series={series}
        x={{ label: "centers", logarithmic: true, ticks: sizes }}
        y={{ label: "normalized RMSE", domain: [-0.12, 1.05], ticks: [0, 0.25, 0.5, 0.75, 1] }}
        guides={[{ label: "this run", x: Math.max(1, frame.centers.rows), paint: "focus" }]}
      />
    </div>
  );
}
