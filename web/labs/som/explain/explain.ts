import type { Event as SomEvent } from "../../../../wasm/library/generated/networks/som.ts";
import { cell } from "../../../data/arrays.ts";
import { named, type Sentence, say, type Words } from "../../../draw/Formula.tsx";
import { as, elided, num, tex, vector } from "../../../draw/tex.ts";
import type { Explanation, Shown } from "../../../shell/lab.ts";
import { counted, number, percent } from "../../../ui/format.ts";
import { type MapFrame, type MapParams, paramsOf, unitName } from "../run.ts";

export const [w, x] = [as("focus", "w"), as("input", "x")];
export const onlineRule = tex`${w} \leftarrow ${w} + \alpha\, h\, (${x} - ${w})`;
export const batchRule = tex`${w} \leftarrow \textstyle\sum h\, ${x} \,/ \sum h`;

/** The terms of a unit's squared distance to the input, one for each filled cell. */
export function distanceTerms(
  event: SomEvent,
  scaled: boolean,
  unit: number,
  square: (x: number, w: number) => string,
  most: number,
): string {
  const input = (scaled ? event.scaledInput : event.input) ?? [];
  const before = scaled ? event.scaledBefore : event.weightsBefore;
  if (!before) return tex`\textstyle\sum_j (${x}_j - w_j)^2`;
  const filled = [...input.keys()].filter((j) => !Number.isNaN(input[j]));
  const term = (k: number): string => square(input[filled[k]], cell(before, unit, filled[k]));
  return elided(filled.length, term, " + ", most);
}

function short(values: ArrayLike<number> = []): string {
  return vector(values, 3, 4);
}

function unitOf(params: MapParams, event: SomEvent): Words {
  return named("focus", unitName(params, event.unit ?? 0));
}

function explainStart(params: MapParams): Explanation {
  const starts = {
    pca: "spread evenly along the data's principal axes",
    random: "at small random values around the data's mean",
    sample: "on rows drawn from the data",
  };
  const units = named("unit", counted(params.rows * params.columns, "unit"));
  const start = params.initialWeights ? "at the given weights" : starts[params.start];
  if (params.algorithm === "batch") {
    return {
      sentence: say`The map has ${units}, ${start}. In each epoch, every unit becomes a weighted mean of the ${named("input", "inputs")} won near it.`,
      formula: batchRule,
    };
  }
  return {
    sentence: say`The map has ${units}, ${start}. Each step shows it one ${named("input", "input")}. The closest unit, the ${named("focus", "winner")}, moves toward it.`,
    formula: onlineRule,
    numbers: tex`\alpha = ${num(params.rate)}, \quad r = ${num(params.radius)}`,
  };
}

function neighborsDo({ neighborhood }: MapParams, { radius, strengths }: SomEvent): string {
  const others = (strengths?.filter((h) => h > 0).length ?? 1) - 1;
  if (others === 0) return "No other unit moves.";
  return neighborhood === "bubble"
    ? `So ${others === 1 ? "does" : "do"} the ${counted(others, "unit")} within radius ${number(radius, 2)}.`
    : `Its neighbors move less (radius ${number(radius, 2)}).`;
}

export function shareOfTheWay(rate: number): string {
  return rate > 0 && rate < 0.001 ? "less than 0.1%" : percent(rate, rate < 0.02 ? 1 : 0);
}

function explainInput(params: MapParams, event: SomEvent): Explanation {
  const input = named("input", event.kind === "present" ? "your input" : "the input");
  if (event.unit === null) {
    return { sentence: say`Every cell of ${input} is blank, so no unit wins and none moves.` };
  }
  const rate = event.rate ?? 0;
  const blanks = event.input?.some(Number.isNaN);
  return {
    sentence: say`Unit ${unitOf(params, event)} is closest to ${input}, so it moves ${shareOfTheWay(rate)} of the way there. ${neighborsDo(params, event)}`,
    formula: onlineRule,
    numbers: tex`= ${as("focus", short(event.before))} + ${num(rate)} \cdot 1 \cdot ${short(event.difference)}`,
    result: `= ${short(event.after)}`,
    note: blanks ? say`A blank cell (–) takes no part in the match or the move.` : undefined,
  };
}

function explainBatch(params: MapParams, event: SomEvent): Explanation {
  const mass = event.mass?.[event.unit ?? 0] ?? 0;
  const moved = event.after?.some((weight, j) => weight !== event.before?.[j]);
  return {
    sentence: say`Each unit becomes the mean of the ${named("input", "inputs")}, weighted by how near their winners are (radius ${number(event.radius, 2)}). ${moved ? say`Unit ${unitOf(params, event)} moved most.` : "None moved."}`,
    formula: batchRule,
    numbers: mass > 0 ? tex`= ${as("input", short(event.weightedSum))} \,/\, ${num(mass)}` : [],
    result: `= ${short(event.after)}`,
  };
}

function explainMove(params: MapParams, event: SomEvent): Explanation {
  return {
    sentence: say`You moved unit ${unitOf(params, event)}. Press Play: whenever a neighbor wins, it is pulled back toward its place.`,
    numbers: tex`${w} = ${as("focus", short(event.before))}`,
    result: tex`\to ${short(event.after)}`,
  };
}

const endings = {
  epochs: "That was the last epoch.",
  steady: "It stops here: the weights are steady.",
  tolerance: "It stops here: the error is within the tolerance.",
};

export function explain(shown: Shown): Explanation {
  const { event, stop, status } = shown.frame as MapFrame;
  const explainers = {
    start: explainStart,
    sample: explainInput,
    present: explainInput,
    batch: explainBatch,
    move: explainMove,
  };
  const explanation = explainers[event.kind](paramsOf(shown.recipe), event);
  const ends = stop && status !== "running" && event.kind !== "present" && event.kind !== "start";
  return ends ? { ...explanation, note: [endings[stop]] } : explanation;
}

export function progress(shown: Shown): Sentence {
  const { event, rowsPerEpoch, phase } = shown.frame as MapFrame;
  const { epochs, algorithm } = paramsOf(shown.recipe);
  if (event.kind === "start" && epochs === 0) return say`No epochs`;
  if (event.kind === "start") return say`Before epoch ${named(undefined, 1)} of ${number(epochs)}`;
  const epoch = say`${phase === "healing" ? "Healing: epoch" : "Epoch"} ${named(undefined, number(event.epoch + 1))} of ${number(epochs)}`;
  if (event.kind === "present") return say`${epoch} · your input`;
  if (event.kind === "move") return say`${epoch} · your move`;
  if (algorithm === "batch") return epoch;
  return say`${epoch} · sample ${named(undefined, number(event.place + 1))} of ${number(rowsPerEpoch)}`;
}
