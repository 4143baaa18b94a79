import type { Presentation } from "../../shell/lab.ts";
import { stepsPerSecond } from "../../shell/run/pace.ts";
import type { Speed } from "../../shell/run/playback.ts";
import type { Outline } from "../../worker/protocol.ts";

/** A part of a run, from one step to another, and how fast to play it. */
export interface Stretch {
  from: number;
  to: number;
  speed: Speed;
}

/** One step, and the number of a video's frames for which it stays. */
export interface Shot {
  step: number;
  frames: number;
}

export const mostSeconds = 300;
/** The first and the last step stay this much longer, so that a loop can be followed. */
const held = { first: 0.5, last: 1.5 };
/** Play's clock ticks with the screen. */
const ticksPerSecond = 60;

/** The steps that Play would show at each frame's time. Null if that takes over `mostSeconds`. */
export function shotsOf(
  { from, to, speed }: Stretch,
  outline: Outline,
  pace: Presentation["pace"],
  framesPerSecond: number,
  leastMilliseconds = 0,
): Shot[] | null {
  const shots = [{ step: from, frames: Math.round(held.first * framesPerSecond) }];
  let [step, credit, ticks] = [from, 0, 0];
  for (let frame = 1; step < to; frame++) {
    if (frame > mostSeconds * framesPerSecond) return null;
    for (; ticks < (frame * ticksPerSecond) / framesPerSecond; ticks++) {
      credit +=
        (speed === "slow" ? 1 : speed * stepsPerSecond(step, outline, pace)) / ticksPerSecond;
      const phaseEnd = outline.phases.find(({ end }) => step < end)?.end ?? to;
      step = Math.min(step + Math.floor(credit), phaseEnd, to);
      credit %= 1;
    }
    const last = shots[shots.length - 1];
    const early = step < to && 1000 * last.frames < leastMilliseconds * framesPerSecond;
    if (last.step === step || early) last.frames++;
    else shots.push({ step, frames: 1 });
  }
  shots[shots.length - 1].frames += Math.round(held.last * framesPerSecond);
  return shots;
}

export const framesIn = (shots: Shot[]): number =>
  shots.reduce((sum, { frames }) => sum + frames, 0);
