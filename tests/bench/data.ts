// Seeded synthetic data. Every contender gets the same numbers.
import { randomLcg, randomNormal } from "d3-random";

export type Rows = number[][];

export function table(rows: number, columns: number, cell: (i: number, j: number) => number): Rows {
  return Array.from({ length: rows }, (_, i) =>
    Array.from({ length: columns }, (_, j) => cell(i, j)),
  );
}

export function uniform(rows: number, columns: number): Rows {
  return table(rows, columns, randomLcg(1));
}

/**
 * Three dozen Gaussian groups with means in the unit cube, in random order. With a deviation of 0.1
 * they run into each other in a few columns, and overlap in every single column of many.
 */
export function clustered(rows: number, columns: number): Rows {
  const random = randomLcg(2);
  const noise = randomNormal.source(random)(0, 0.1);
  const means = table(36, columns, random);
  const groups = Array.from({ length: rows }, () => Math.floor(random() * means.length));
  return table(rows, columns, (i, j) => means[groups[i]][j] + noise());
}

/** A smooth target for each row. */
export function waves(inputs: Rows): Rows {
  const wave = (sum: number, x: number, j: number): number => sum + Math.sin(3 * x + j);
  return inputs.map((row) => [row.reduce(wave, 0)]);
}

export function bipolar(rows: number, columns: number): Rows {
  const random = randomLcg(3);
  return table(rows, columns, () => (random() < 0.5 ? -1 : 1));
}

/** The patterns with about a tenth of their bits flipped. */
export function noisy(patterns: Rows): Rows {
  const random = randomLcg(4);
  return patterns.map((pattern) => pattern.map((bit) => (random() < 0.1 ? -bit : bit)));
}
