import { signal } from "@preact/signals";

const depth = 500;

/** What a history is of: one run, or the two of a comparison. */
export interface Undoable<State> {
  /** The state as last asked for; null while there is none. */
  capture(): State | null;
  restore(state: State): Promise<unknown>;
}

/** Stands for one continuous action, such as a drag. Its changes are undone as one. */
export type Gesture = object;

/** States to go back and forward to. */
export class UndoHistory<State> {
  readonly past = signal<State[]>([]);
  readonly future = signal<State[]>([]);
  /** A lab's history outlasts its sessions, and each takes it over in turn. */
  subject: Undoable<State> | undefined;
  #gesture: Gesture | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  /** Call it before a change. The result takes the entry back, for a change that is refused. */
  record(gesture?: Gesture): () => void {
    const [past, future] = [this.past.peek(), this.future.peek()];
    const before = this.subject?.capture();
    if (!before || (gesture && gesture === this.#gesture)) return () => {};
    this.#gesture = gesture;
    this.past.value = [...past.slice(1 - depth), before];
    this.future.value = [];
    return () => {
      if (this.past.peek().at(-1) !== before) return;
      this.#gesture = undefined;
      this.past.value = past;
      this.future.value = future;
    };
  }

  undo(): void {
    this.#move(this.past, this.future);
  }

  redo(): void {
    this.#move(this.future, this.past);
  }

  clear(): void {
    this.past.value = [];
    this.future.value = [];
  }

  /** Quick presses take turns. */
  #move(from: typeof this.past, to: typeof this.past): void {
    this.#turn = this.#turn.then(() => {
      const [state, now] = [from.peek().at(-1), this.subject?.capture()];
      if (!state || !now) return undefined;
      this.#gesture = undefined;
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), now];
      return this.subject?.restore(state);
    });
  }
}
