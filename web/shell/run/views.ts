import { type Signal, signal } from "@preact/signals";
import type { ViewRequest } from "../../worker/protocol.ts";

/**
 * When a view is computed again: for each run, for each step, or for each step that the player
 * rests on and now and then in between.
 */
export type Refresh = "run" | "step" | "rest";

/** One view that something on screen wants from the engine. */
export class Subscription {
  readonly value: Signal<unknown> = signal(undefined);
  request: ViewRequest | null = null;
  refresh: Refresh = "step";
  stale = false;
}

/** The views on screen, and which of them to ask for with the next frame. */
export class Views extends Set<Subscription> {
  /** Takes the stale ones, after a new run or a new step has made some more of them stale. */
  take(change: "run" | "step" | "none", resting: boolean): Subscription[] {
    for (const view of this)
      view.stale ||= change === "run" || (change === "step" && view.refresh !== "run");
    const due = this.due(resting || change === "run");
    for (const view of due) view.stale = false;
    return due;
  }

  expire(): void {
    for (const view of this) view.stale = true;
  }

  due(resting: boolean): Subscription[] {
    return [...this].filter(
      (view) => view.request && view.stale && (resting || view.refresh !== "rest"),
    );
  }
}
