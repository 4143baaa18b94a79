import { signal } from "@preact/signals";
import { type Lab, presentationOf } from "../lab.ts";
import { stepsPerSecond } from "./pace.ts";
import type { Runner } from "./runner.ts";

/** A multiple of the scene's pace, or one step a second. */
export type Speed = number | "slow";

/** The clock of Play. Time decides how many steps run, never what they compute. */
export class Playback {
  readonly playing = signal(false);
  readonly speed = signal<Speed>(1);
  /** How long marks should take to glide to the current frame; 0 when steps come too fast. */
  glide = 0;

  readonly #runner: Runner;
  readonly #lab: Lab;
  #request = 0;
  #time = 0;
  #hidden = false;
  /** The part of a step that time has paid for. */
  #credit = 0;

  constructor(runner: Runner, lab: Lab) {
    this.#runner = runner;
    this.#lab = lab;
  }

  play(): void {
    if (this.playing.peek()) return;
    const ended = this.#runner.shown.peek()?.frame.status !== "running";
    const restarts = ended && this.#runner.target.peek() === null;
    if (restarts) this.#runner.seek(0);
    this.playing.value = true;
    this.#runner.resting = false;
    this.#credit = restarts ? 0 : 0.8;
    this.#schedule();
  }

  /** Play stands still while the run is out of sight. */
  setHidden(hidden: boolean): void {
    this.#hidden = hidden;
    this.#schedule();
  }

  #schedule(): void {
    cancelAnimationFrame(this.#request);
    this.#time = performance.now();
    if (this.playing.peek() && !this.#hidden) this.#request = requestAnimationFrame(this.#tick);
  }

  toggle(): void {
    if (this.playing.peek()) this.pause();
    else this.play();
  }

  pause(): void {
    if (!this.playing.peek()) return;
    cancelAnimationFrame(this.#request);
    this.playing.value = false;
    this.#runner.resting = true;
    if (!this.#runner.opening.peek()) this.#runner.halt();
    this.#runner.wake();
  }

  readonly #tick = (now: number): void => {
    this.#request = requestAnimationFrame(this.#tick);
    const shown = this.#runner.shown.peek();
    if (!shown || this.#runner.target.peek() !== null) return;
    if (shown.frame.status !== "running") {
      this.pause();
      return;
    }
    const { step } = shown.frame;
    const speed = this.speed.peek();
    const { pace } = presentationOf(this.#lab, shown.scene);
    const outline = this.#runner.outline.peek();
    const rate = speed === "slow" ? 1 : speed * stepsPerSecond(step, outline, pace);
    // A hidden tab or a slow engine is not made up for.
    this.#credit += (rate * Math.max(1, Math.min(now - this.#time, 100))) / 1000;
    this.#time = now;
    if (this.#credit < 1) return;
    const phaseEnd = outline.phases.find(({ end }) => step < end)?.end ?? Infinity;
    const next =
      speed === Infinity ? Infinity : Math.min(step + Math.floor(this.#credit), phaseEnd);
    this.#credit = this.#credit % 1 || 0;
    this.glide = rate < 12 ? Math.min(450, 900 / rate) : 0;
    this.#runner.seek(next);
  };
}
