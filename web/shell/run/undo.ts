import { signal } from "@preact/signals";

const depth = 100;
const gestureMilliseconds = 700;

/** States to go back and forward to. A quick series of like changes, such as a drag, counts as one. */
export class UndoHistory<State> {
  readonly past = signal<State[]>([]);
  readonly future = signal<State[]>([]);
  #last: { gesture?: string; time: number } = { time: 0 };

  record(before: State, gesture?: string, time = performance.now()): void {
    const goesOn =
      gesture !== undefined &&
      gesture === this.#last.gesture &&
      time - this.#last.time < gestureMilliseconds;
    this.#last = { gesture, time };
    if (!goesOn) this.past.value = [...this.past.peek().slice(1 - depth), before];
    this.future.value = [];
  }

  undo(now: State): State | undefined {
    return this.#move(now, this.past, this.future);
  }

  redo(now: State): State | undefined {
    return this.#move(now, this.future, this.past);
  }

  clear(): void {
    this.past.value = [];
    this.future.value = [];
  }

  #move(now: State, from: typeof this.past, to: typeof this.past): State | undefined {
    const state = from.peek().at(-1);
    if (state === undefined) return undefined;
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), now];
    this.#last = { time: 0 };
    return state;
  }
}
