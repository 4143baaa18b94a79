import { named, say } from "../../../draw/Formula.tsx";
import { as, factor, matrix, num, tex, vector } from "../../../draw/tex.ts";
import type { Explanation, Shown } from "../../../shell/lab.ts";
import { number } from "../../../ui/format.ts";
import { type Grid, rowOf } from "../../../worker/protocol.ts";
import { type MapFrame, paramsOf, unitName } from "../run.ts";
import { distanceTerms, explain, onlineRule, x } from "./explain.ts";

/** A map up to this many units and columns is written out in full. */
const most = 12;
const digits = 4;

const whole = (values: ArrayLike<number> = []): string => vector(values, digits, most);

function weightsNow(weights: Grid): Explanation {
  return {
    sentence: say`The weights, with a unit in each row:`,
    numbers: `W = ${matrix(weights, digits, most)}`,
  };
}

function match({ event }: MapFrame, scaled: boolean): Explanation {
  const { scaledInput, squaredDistances = [], input } = event;
  const square = (x: number, w: number): string => `(${num(x, digits)} - ${factor(w, digits)})^2`;
  const line = (distance: number, unit: number): string => {
    const total = num(distance, digits);
    return `d_{${unit + 1}}^2 = ${distanceTerms(event, scaled, unit, square, most)} = ${unit === event.unit ? as("focus", total) : total}`;
  };
  return {
    sentence: say`The squared distance from the ${named("input", "input")} to each unit${scaled ? ", in scaled units" : ""}:`,
    formula: `${x} = ${whole(scaled ? scaledInput : input)}`,
    numbers: Array.from(squaredDistances, line),
  };
}

function moves(shown: Shown, weights: Grid, before: Grid): Explanation {
  const { strengths = [], rate = 0, input } = (shown.frame as MapFrame).event;
  const line = (h: number, unit: number): string[] => {
    const old = whole(rowOf(before, unit));
    const step = tex`${num(rate, digits)} \cdot ${num(h, digits)} \cdot (${whole(input)} - ${old})`;
    return h > 0 ? [`w_{${unit + 1}} = ${old} + ${step} = ${whole(rowOf(weights, unit))}`] : [];
  };
  return {
    ...explain(shown),
    formula: onlineRule,
    numbers: Array.from(strengths, line).flat(),
    result: undefined,
  };
}

function batchWinners(shown: Shown, winners: Float64Array): Explanation {
  const names = Array.from(winners, (unit) => unitName(paramsOf(shown.recipe), unit));
  return {
    sentence: say`The winners of the ${number(names.length)} inputs, in turn, are the units ${names.join(", ")}.`,
  };
}

/** A small map's step as a student writes it: every distance, every move, and the new weights. */
export function working(shown: Shown): Explanation[] {
  const frame = shown.frame as MapFrame;
  const { weights, event } = frame;
  if (!weights || weights.rows > most || weights.columns > most) return [explain(shown)];
  if (!event.input || !event.weightsBefore || event.unit === null) {
    return [
      ...(event.winners ? [batchWinners(shown, event.winners)] : []),
      explain(shown),
      weightsNow(weights),
    ];
  }
  const scaled = paramsOf(shown.recipe).scaling !== "none";
  return [match(frame, scaled), moves(shown, weights, event.weightsBefore), weightsNow(weights)];
}
