// An online Kohonen map as a careful JavaScript programmer would write it: flat typed arrays, no
// allocation in the loop, a search that gives up on a unit early, and a Gaussian that is factored
// by row and column and cut off where single precision could not see it.
import type { Contender } from "./task.ts";

const negligible = 2 ** -24;

/** The squared distance from the row at `x` to the unit at `w`, or any number above `bound`. */
function distance(
  data: Float64Array,
  x: number,
  weights: Float64Array,
  w: number,
  size: number,
  bound: number,
): number {
  let sum = 0;
  let j = 0;
  for (; j + 4 <= size && sum <= bound; j += 4) {
    const a = data[x + j] - weights[w + j];
    const b = data[x + j + 1] - weights[w + j + 1];
    const c = data[x + j + 2] - weights[w + j + 2];
    const d = data[x + j + 3] - weights[w + j + 3];
    sum += a * a + b * b + (c * c + d * d);
  }
  if (sum > bound) return sum;
  for (; j < size; j++) {
    const a = data[x + j] - weights[w + j];
    sum += a * a;
  }
  return sum;
}

function search(data: Float64Array, x: number, weights: Float64Array, size: number, guess: number) {
  let winner = guess;
  let least = distance(data, x, weights, guess * size, size, Infinity);
  for (let unit = 0, w = 0; w < weights.length; unit++, w += size) {
    const squared = distance(data, x, weights, w, size, least);
    if (squared < least) {
      least = squared;
      winner = unit;
    }
  }
  return winner;
}

function pull(
  data: Float64Array,
  x: number,
  weights: Float64Array,
  w: number,
  size: number,
  share: number,
): void {
  let j = 0;
  for (; j + 4 <= size; j += 4) {
    weights[w + j] += share * (data[x + j] - weights[w + j]);
    weights[w + j + 1] += share * (data[x + j + 1] - weights[w + j + 1]);
    weights[w + j + 2] += share * (data[x + j + 2] - weights[w + j + 2]);
    weights[w + j + 3] += share * (data[x + j + 3] - weights[w + j + 3]);
  }
  for (; j < size; j++) weights[w + j] += share * (data[x + j] - weights[w + j]);
}

/** Fills in exp(-d^2 / 2r^2) from one call of exp, and returns the last d that matters. */
function fillGaussian(gaussian: Float64Array, radius: number): number {
  const q = Math.exp(-0.5 / (radius * radius));
  let d = 0;
  for (let h = 1, ratio = q; d < gaussian.length && h > negligible; h *= ratio, ratio *= q * q) {
    gaussian[d++] = h;
  }
  return d - 1;
}

export const somOnline: Contender = ({ settings, matrices: { inputs, start } }) => {
  const { rows, columns, epochs, rate, radius, finalRadius } = settings;
  const [count, size] = [inputs.length, inputs[0].length];
  const data = Float64Array.from(inputs.flat());
  const first = Float64Array.from(start.flat());
  const gaussian = new Float64Array(Math.max(rows, columns));

  function learn(weights: Float64Array, x: number, guess: number, progress: number): number {
    const winner = search(data, x, weights, size, guess);
    const reach = fillGaussian(gaussian, radius * (finalRadius / radius) ** progress);
    const row = Math.floor(winner / columns);
    const column = winner % columns;
    const right = Math.min(columns - 1, column + reach);
    for (let r = Math.max(0, row - reach); r <= Math.min(rows - 1, row + reach); r++) {
      const along = rate * (1 - progress) * gaussian[Math.abs(r - row)];
      for (let c = Math.max(0, column - reach); c <= right; c++) {
        const share = along * gaussian[Math.abs(c - column)];
        if (share > negligible) pull(data, x, weights, (r * columns + c) * size, size, share);
      }
    }
    return winner;
  }

  return () => {
    const weights = first.slice();
    const winners = new Int32Array(count);
    for (let k = 0; k < epochs * count; k++) {
      const i = k % count;
      winners[i] = learn(weights, i * size, winners[i], k / (epochs * count));
    }
    return () => weights;
  };
};
