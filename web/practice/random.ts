import { times } from "../data/arrays.ts";

/**
 * Seeded draws in integer arithmetic (SplitMix32). Links and printed sheets name an exercise by its
 * seed, so the sequence must never change.
 */
export class SeededRandom {
  #state: number;

  constructor(seed: number) {
    this.#state = seed | 0;
  }

  /** From `low` to `high`, both included. */
  integer(low: number, high: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return low + (((bits ^ (bits >>> 15)) >>> 0) % (high - low + 1));
  }

  pick<T>(options: readonly T[]): T {
    return options[this.integer(0, options.length - 1)];
  }

  /** `count` of the options, each at most once, in a random order. */
  sample<T>(options: readonly T[], count: number): T[] {
    const left = [...options];
    return times(count, () => left.splice(this.integer(0, left.length - 1), 1)[0]);
  }
}
