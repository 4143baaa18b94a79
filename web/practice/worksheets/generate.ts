import { drawExercise, type Engine, type Exercise, type Kind, largestSeed } from "../exercise.ts";

export interface Drawn {
  kind: Kind;
  seed: number;
  exercise: Exercise;
}

/** The exercises of consecutive numbers, leaving out any that repeats an earlier one. */
async function drawDifferent(
  kind: Kind,
  first: number,
  count: number,
  engine: Engine,
): Promise<Drawn[]> {
  const drawn = new Map<string, Drawn>();
  for (let seed = first; drawn.size < count; seed = (seed % largestSeed) + 1) {
    const exercise = await drawExercise(kind, seed, engine);
    const numbers = JSON.stringify([exercise.given, exercise.task]);
    if (!drawn.has(numbers)) drawn.set(numbers, { kind, seed, exercise });
  }
  return [...drawn.values()];
}

/** `count` worksheets with one exercise of each kind. No two have an exercise in common. */
export async function drawSheets(
  kinds: Kind[],
  first: number,
  count: number,
  engine: Engine,
): Promise<Drawn[][]> {
  const columns = await Promise.all(kinds.map((kind) => drawDifferent(kind, first, count, engine)));
  return (columns[0] ?? []).map((_, sheet) => columns.map((column) => column[sheet]));
}
