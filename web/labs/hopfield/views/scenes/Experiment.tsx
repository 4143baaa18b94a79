import type { JSX } from "preact";
import { Bars } from "../../../../draw/Bars.tsx";
import { Chart, type ChartProps, type Series } from "../../../../draw/Chart.tsx";
import { useJobs, useSession, useShown } from "../../../../shell/hooks.ts";
import { Tabs } from "../../../../shell/parts/Tabs.tsx";
import { counted, percent } from "../../../../ui/format.ts";
import { resumable } from "../../../../ui/tasks.ts";
import type { Job } from "../../../../worker/protocol.ts";
import { viewsOf } from "../../../../worker/protocol.ts";
import { type MemoryFrame, neuronsOf, useMemoryView } from "../../run.ts";
import {
  capacityTrials,
  comparedRules,
  conditions,
  noiseTrials,
  type Trial,
  takesPart,
  trialJob,
} from "../../scenes/experiments.ts";
import { Recall } from "../Recall.tsx";
import { MemorySide } from "../Side.tsx";

interface CurvesProps extends Pick<ChartProps, "name" | "x" | "guides"> {
  trials: Trial[];
  /** The keys of the recipe that the trials set. */
  varied: string[];
  /** Where the run on screen lies along x. */
  here: number;
}

/** Mean final overlap for each rule, computed on every core. A click opens one of a point's trials. */
function Curves({ trials: all, varied, here, ...chart }: CurvesProps): JSX.Element {
  const session = useSession();
  const { recipe, frame } = useShown<MemoryFrame>();
  const trials = all.filter(({ curve }) => takesPart(recipe, curve));
  const results = useJobs(
    () => trials.map((trial) => trialJob(recipe, trial)),
    [conditions(recipe, varied)],
  );
  const done = trials.flatMap((trial, i) =>
    viewsOf("hopfield", "trials", results[i]).map((outcome) => ({ trial, outcome })),
  );
  const points = comparedRules.map((_, curve) => done.filter(({ trial }) => trial.curve === curve));
  const series: Series[] = comparedRules.map(({ label }, curve) => ({
    label,
    paint: curve + 1,
    style: "both",
    x: points[curve].map(({ trial }) => trial.x),
    y: points[curve].map(({ outcome }) => outcome.mean),
    error: points[curve].map(({ outcome }) => outcome.error),
  }));
  const open = (curve: number, index: number): void => {
    session.setDisplay({ stage: "trial" });
    const drawn = points.filter((_, k) => takesPart(recipe, k));
    if (curve >= drawn.length) return;
    const { trial, outcome } = drawn[curve][index];
    session.change(
      {
        data: trial.data,
        params: { ...trial.params, cue: outcome.typical, start: "pattern" },
        edits: [],
      },
      { to: Infinity },
    );
  };
  const current = {
    label: "the open trial",
    paint: "focus",
    style: "points",
    x: [here],
    y: [frame.overlaps[frame.target]],
  } as const;
  const lowest = Math.min(0, ...series.flatMap(({ y }) => Array.from(y)));
  const waiting = results.filter((result) => result === undefined).length;
  const refused = results.filter((result) => result === null).length;
  const state =
    resumable.value.length > 0
      ? `Stopped with ${counted(waiting, "point")} missing.`
      : `${counted(waiting, "point")} to go.`;
  const chartView = (
    <div class="pane">
      <Chart
        {...chart}
        series={[...series.filter((_, curve) => takesPart(recipe, curve)), current]}
        y={{ domain: [lowest, 1.03], label: "mean final overlap" }}
        onPick={open}
      />
      <p class="hint">
        Random synthetic patterns. Bars are one standard error; the modern network shows the
        pattern's share of its blend.{" "}
        {trials.length < all.length &&
          "The dense and modern rules have no wires to cut, and are left out. "}
        {refused > 0 && `${counted(refused, "point")} would pass a limit of size. `}
        {waiting > 0 ? state : "Click a point to open its most typical trial."}
      </p>
    </div>
  );
  const tabs = [
    { key: "curves", label: "Experiment", content: chartView },
    { key: "trial", label: "The open trial", content: <Recall /> },
  ];
  return <Tabs setting="stage" name="View" tabs={tabs} />;
}

export function Capacity(): JSX.Element {
  const shown = useShown<MemoryFrame>();
  const ticks = [0.06, 0.1, 0.14, 0.2, 0.3, 0.5, 0.7];
  return (
    <Curves
      name="Recall against load"
      trials={capacityTrials(shown.recipe)}
      varied={["count"]}
      here={shown.frame.overlaps.length / neuronsOf(shown)}
      x={{
        label: "load: patterns for each neuron, q / n",
        logarithmic: true,
        domain: [0.055, 0.75],
        ticks,
      }}
      guides={[
        { x: 0.15, label: "0.15 n, Hopfield's estimate" },
        { x: 0.138, label: "0.138 n, theory", paint: "bias", side: "left" },
      ]}
    />
  );
}

export function Noise(): JSX.Element {
  const x = {
    label: "share of the probe that is flipped",
    domain: [0, 0.5] as const,
    format: (share: number) => percent(share),
  };
  return (
    <Curves
      name="Recall against noise"
      trials={noiseTrials()}
      varied={["noise"]}
      here={Number(useShown().recipe.params.noise)}
      x={x}
    />
  );
}

function Accuracy(): JSX.Element {
  const { recipe } = useShown();
  const cues = useMemoryView("setup")?.cues;
  const jobs = (): Job[] =>
    comparedRules.map(({ params }) => trialJob(recipe, { params, data: {}, count: 10_000 }));
  const outcomes = useJobs(jobs, [conditions(recipe, [])]).map((result) =>
    viewsOf("hopfield", "trials", result).at(0),
  );
  const bars = comparedRules
    .map(({ label }, i) => ({
      label,
      value: outcomes[i]?.accuracy ?? NaN,
      paint: "output" as const,
    }))
    .filter((_, i) => takesPart(recipe, i));
  const baseline = {
    label: "Nearest pattern",
    value: outcomes[0]?.baseline ?? NaN,
    paint: "bias" as const,
  };
  return (
    <>
      <Bars
        name="Share recalled exactly"
        bars={[...bars, baseline]}
        domain={[0, 1]}
        format={(share) => percent(share)}
      />
      <p class="hint">
        Exact recall of the right pattern, from all {counted(cues ?? 0, "cue")} with this damage.
        The baseline is no network: it picks the nearest pattern.
      </p>
    </>
  );
}

/** How often each rule recalls the right pattern, over every cue of the scene. */
export function AccuracySide(): JSX.Element {
  return <MemorySide first={{ key: "accuracy", label: "Accuracy", content: <Accuracy /> }} />;
}
