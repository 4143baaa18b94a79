import type { Outline, Target } from "../../worker/protocol.ts";
import type { Presentation } from "../lab.ts";

type Phase = Outline["phases"][number];

/** The same point in another run: its start, its end, or the same step of the same phase. */
export function samePoint(step: number, ended: boolean, { phases }: Outline): Target {
  if (step === 0) return 0;
  if (ended) return Infinity;
  const index = phases.findIndex(({ end }) => step <= end);
  if (index < 0) return step;
  const { name, start } = phases[index];
  const after = phases.slice(0, index).map((phase) => phase.name);
  // A phase's name finds its first occurrence, so after an edit has reopened it the step must do.
  return after.includes(name) ? step : { phase: name, step: step - start, after };
}

/** A long phase gets more of the time than a short one, but far from all of it. */
function secondsOf(phase: Phase, phases: Phase[], pace: Presentation["pace"]): number {
  if (typeof pace === "object" && phase.name in pace) return pace[phase.name];
  const weight = ({ start, end }: Phase): number => Math.log2(1 + end - start);
  const total = typeof pace === "number" ? pace : 14;
  return (total * weight(phase)) / phases.reduce((sum, other) => sum + weight(other), 0);
}

/** Steps a second at 1×. A long phase starts slowly and speeds up, since most happens early. */
export function stepsPerSecond(step: number, outline: Outline, pace: Presentation["pace"]): number {
  if (typeof pace === "function") return pace(step, stepsPerSecond(step, outline, undefined));
  const { phases } = outline;
  const phase = phases.find(({ end }) => step < end);
  if (!phase) return 10;
  const steps = phase.end - phase.start;
  const average = steps / secondsOf(phase, phases, pace);
  if (average < 40) return Math.max(average, 0.4);
  // The rate at which steps grow as the cube of time.
  return Math.max(6, 3 * average * ((step - phase.start) / steps) ** (2 / 3));
}

/** A pace at which the first steps can be followed one by one. It adds about four seconds. */
export const slowStart = (step: number, usual: number): number => Math.min(usual, 1.25 ** step);
